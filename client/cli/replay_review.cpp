#include <fmt/format.h>

#include <cmath>
#include <memory>
#include <nlohmann/json.hpp>

#include "client/cli/command.hpp"
#include "client/cli/replay_file.hpp"
#include "common/coach/review.hpp"
#include "common/text/unicode.hpp"

namespace tenwide::cli {
namespace {

struct ReviewOptions : ReplayChoice {
  bool json = false;
};

double to_hundredths(double value) {
  return std::round(value * 100) / 100;
}

/// Such as "T in columns 4-6".
std::string place_text(const rules::Board& board, const rules::Placement& at) {
  const rules::Cells cells = board.ruleset->rotation().cells(at);
  const auto [left, right] = std::ranges::minmax(cells, {}, &rules::Point::x);
  const char letter = rules::letter_of(at.piece);
  return left.x == right.x ? fmt::format("{} in column {}", letter, left.x + 1)
                           : fmt::format("{} in columns {}-{}", letter, left.x + 1, right.x + 1);
}

nlohmann::ordered_json placement_json(const rules::Board& board, const rules::Placement& at) {
  auto cells = nlohmann::ordered_json::array();
  for (const rules::Point cell : board.ruleset->rotation().cells(at)) cells.push_back({cell.x, cell.y});
  return cells;
}

std::string keys_text(const bot::Move& move) {
  std::string keys;
  for (const rules::Action action : move.actions)
    keys += fmt::format("{}{}", keys.empty() ? "" : " ", name_of(action));
  return keys;
}

void print_review_json(const std::string& name, const coach::Review& review) {
  auto mistakes = nlohmann::ordered_json::array();
  for (const coach::Mistake& mistake : review.mistakes) {
    const rules::Board& board = mistake.before.board();
    mistakes.push_back({{"piece", mistake.piece},
                        {"loss", to_hundredths(mistake.loss)},
                        {"time_ms", board.time},
                        {"reason", name_of(mistake.reason)},
                        {"text", sentence_of(mistake.reason)},
                        {"played", placement_json(board, mistake.played)},
                        {"better", placement_json(board, mistake.better.placement)},
                        {"better_keys", keys_text(mistake.better)}});
  }
  const nlohmann::ordered_json whole{{"name", name},
                                     {"pieces", review.pieces.size()},
                                     {"accuracy", to_hundredths(review.accuracy().value_or(100))},
                                     {"mistakes", mistakes}};
  print(whole.dump() + "\n");
}

void print_review(const ReviewOptions& options) {
  const pb::Replay record = verified_replay(options);
  coach::Reviewer reviewer(record, options.seat);
  while (reviewer.step()) {
  }
  const coach::Review& review = reviewer.review();
  const std::string& name = record.seats(options.seat).standing().name();
  if (options.json) return print_review_json(name, review);
  if (review.pieces.empty()) return note("no piece was placed in this game");
  print(fmt::format("{}: accuracy {:.1f}%, pieces {}\n", text::printable(name, 40), *review.accuracy(),
                    review.pieces.size()));
  if (review.mistakes.empty()) return print("No mistakes were found.\n");
  std::vector<std::vector<std::string>> rows{{"Piece", "Loss", "Played", "Better", "Why"}};
  for (const coach::Mistake& mistake : review.mistakes) {
    const rules::Board& board = mistake.before.board();
    rows.push_back({std::to_string(mistake.piece), fmt::format("{:.1f}", mistake.loss),
                    place_text(board, mistake.played),
                    (mistake.better.hold ? "hold, " : "") + place_text(board, mistake.better.placement),
                    std::string(sentence_of(mistake.reason))});
  }
  print_table(rows, ">><<<");
}

}  // namespace

void add_replay_review(CLI::App& replay) {
  const auto options = std::make_shared<ReviewOptions>();
  CLI::App& command =
      add_command(replay, "review", "Find a replay's accuracy and its worst placements",
                  {"replay review best.twreplay", "replay review match.twreplay --seat 1 --json"});
  add_replay_file(command, *options);
  add_seat_option(command, *options);
  command.add_flag("--json", options->json, "Print an object");
  command.callback([options] { print_review(*options); });
}

}  // namespace tenwide::cli
