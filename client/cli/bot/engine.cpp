#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <thread>
#include <utility>

#include "client/cli/bot/brain.hpp"
#include "client/cli/bot/engine_process.hpp"
#include "common/bot/keys.hpp"
#include "common/rules/game.hpp"
#include "common/text/unicode.hpp"

namespace tenwide::cli {
namespace {

using Json = nlohmann::json;

constexpr std::array<std::string_view, 4> kOrientations{"north", "east", "south", "west"};
constexpr std::array<std::string_view, 3> kSpinNames{"none", "mini", "full"};
constexpr std::size_t kMostSuggestionsTried = 100;
/// An engine that has only just begun to search may have no move yet.
constexpr int kMostEmptySuggestions = 5;

/// A move in TBP's terms: the piece's first state, turned about its pivot.
struct Suggested {
  rules::Placement at;
  rules::Spin spin = rules::Spin::None;
};

/// Null if it is missing, or if this is no object.
const Json& member(const Json& object, const char* key) {
  static const Json kMissing;
  const auto found = object.find(key);
  return found == object.end() ? kMissing : *found;
}

std::string word_at(const Json& object, const char* key) {
  const Json& value = member(object, key);
  return value.is_string() ? value.get<std::string>() : "";
}

int coordinate_at(const Json& location, const char* key) {
  constexpr double kFarOutside = 1000;
  const Json& value = member(location, key);
  const double number = value.is_number() ? value.get<double>() : kFarOutside;
  if (std::abs(number) >= kFarOutside || number != std::floor(number)) {
    throw EngineError(
        fmt::format("suggested an impossible move: its \"{}\" is not a place in the field", key));
  }
  return static_cast<int>(number);
}

template <std::size_t Size>
int one_of(const std::array<std::string_view, Size>& words, const Json& object, const char* key) {
  const std::string word = word_at(object, key);
  const auto found =
      std::ranges::find_if(words, [&](std::string_view each) { return rules::spells(word, each); });
  if (found == words.end()) throw EngineError(fmt::format("suggested a move with no valid \"{}\"", key));
  return static_cast<int>(found - words.begin());
}

Suggested read_suggested(const Json& move) {
  const Json& location = member(move, "location");
  const std::string type = word_at(location, "type");
  const auto piece = type.size() == 1 ? rules::piece_from_letter(type[0]) : std::nullopt;
  if (!piece) throw EngineError(R"(suggested a move with no valid "type" in its "location")");
  Suggested suggested{{*piece,
                       one_of(kOrientations, location, "orientation"),
                       {coordinate_at(location, "x"), coordinate_at(location, "y")}}};
  if (!member(move, "spin").is_null())
    suggested.spin = static_cast<rules::Spin>(one_of(kSpinNames, move, "spin"));
  return suggested;
}

template <typename PieceOrCell>
Json json_of(PieceOrCell what) {
  return std::string(1, letter_of(what));
}

Json play_message(const rules::Placement& at, rules::Spin spin) {
  const Json location{{"type", json_of(at.piece)},
                      {"orientation", kOrientations[at.turns]},
                      {"x", at.pivot.x},
                      {"y", at.pivot.y}};
  return {{"type", "play"}, {"move", {{"location", location}, {"spin", kSpinNames[static_cast<int>(spin)]}}}};
}

/// Nothing if it lies outside the field.
std::optional<bot::Landing> landing_of(const rules::Placement& at, const bot::Shapes& shapes) {
  rules::Cells cells = rules::kModernRotation.cells({at.piece, 0, {}});
  for (rules::Point& cell : cells) {
    for (int turn = 0; turn < at.turns; ++turn) cell = {cell.y, -cell.x};
    cell = cell + at.pivot;
  }
  if (!rules::Field(shapes.mechanics().height).fits(cells)) return std::nullopt;
  return shapes.landing(at.piece, cells);
}

/// An engine may count spins otherwise than our rules do, so any way into its cells is better than none.
std::optional<bot::Move> keys_for(const rules::Board& board, const Suggested& suggested) {
  auto target = landing_of(suggested.at, bot::shapes_of(board.mode));
  if (!target) return std::nullopt;
  const bool hold = target->piece != board.falling->piece;
  target->spin = suggested.spin;
  auto move = find_keys(board, hold, *target);
  for (const rules::Spin other : {rules::Spin::Full, rules::Spin::Mini, rules::Spin::None}) {
    target->spin = other;
    if (!move && other != suggested.spin) move = find_keys(board, hold, *target);
  }
  return move;
}

/// All that TBP tells an engine of a board.
struct EngineView {
  rules::Field field;
  std::vector<rules::Piece> queue;
  std::optional<rules::Piece> held;
  int streak;
  bool difficult_chain;

  explicit EngineView(const rules::Board& board)
      : field(board.field), held(board.held), streak(board.streak), difficult_chain(board.difficult_chain) {
    if (board.falling) queue.push_back(board.falling->piece);
    for (const rules::Piece piece : board.next) queue.push_back(piece);
  }

  /// Whether `later` only shows more pieces.
  [[nodiscard]] bool leads_to(const EngineView& later) const {
    return field == later.field && held == later.held && streak == later.streak &&
           difficult_chain == later.difficult_chain &&
           std::ranges::mismatch(queue, later.queue).in1 == queue.end();
  }
};

Json start_message(const EngineView& view) {
  Json rows = Json::array();
  for (int y = 0; y < rules::kMaxRows; ++y) {
    Json& row = rows.emplace_back(Json::array());
    for (int x = 0; x < rules::kWidth; ++x) {
      const rules::Cell cell = y < view.field.height() ? view.field.at({x, y}) : rules::Cell::Empty;
      row.push_back(cell == rules::Cell::Empty ? Json() : json_of(cell));
    }
  }
  Json queue = Json::array();
  for (const rules::Piece piece : view.queue) queue.push_back(json_of(piece));
  return {{"type", "start"},
          {"hold", view.held ? json_of(*view.held) : Json()},
          {"queue", queue},
          {"combo", view.streak},
          {"back_to_back", view.difficult_chain},
          {"board", rows}};
}

class Engine : public Brain {
 public:
  explicit Engine(const EngineOptions& options)
      : process_(options.command, options.patience), warm_up_(options.warm_up) {
    process_.expect(R"("info" message)");
    receive("info");
    process_.expect(R"("ready" message)");
    send_bare("rules");
    receive("ready");
  }

  ~Engine() override { say_if_listening("quit"); }

  bot::Move think(const rules::Board& board) override {
    process_.expect("suggestion");
    EngineView view(board);
    // TBP cannot forbid a hold, but holding a piece for its twin changes nothing.
    const bool may_hold = rules::rules_of(board.mode).mechanics.hold && !board.hold_used;
    if (!may_hold) view.held = board.falling->piece;
    bring_up_to(view);
    bot::Move move = ask(board);
    believed_ = view_after(board, move);
    believed_->held = may_hold ? believed_->held : view.held;
    return move;
  }

  void game_over() override {
    if (std::exchange(believed_, std::nullopt)) say_if_listening("stop");
  }

 private:
  /// The engine knows of no garbage.
  static EngineView view_after(rules::Board board, const bot::Move& move) {
    board.pending.clear();
    rules::Game game(std::move(board));
    for (const rules::Action action : move.actions) game.apply(action);
    return EngineView(game.board());
  }

  void send(const Json& message) { process_.write_line(message.dump()); }
  void send_bare(std::string_view type) { send(Json::object({{"type", type}})); }

  /// A game that is over is not spoilt by an engine that has gone.
  void say_if_listening(std::string_view type) noexcept {
    try {
      process_.expect("end");
      send_bare(type);
    } catch (const std::exception&) {
      believed_.reset();
    }
  }

  /// Messages of other types are passed over, as TBP asks.
  Json receive(std::string_view type) {
    while (true) {
      const std::string line = process_.read_line();
      if (line.find_first_not_of(" \t\r") == std::string::npos) continue;
      Json message = Json::parse(line, nullptr, false);
      const std::string its_type = word_at(message, "type");
      if (its_type == type) return message;
      if (its_type.empty())
        throw EngineError("wrote a line that is not a TBP message: " + text::printable(line, 80));
      if (its_type == "error")
        throw EngineError("reported an error: " + text::printable(word_at(message, "reason")));
    }
  }

  /// TBP has no message for garbage, so any surprise means starting again.
  void bring_up_to(const EngineView& view) {
    if (believed_ && believed_->leads_to(view)) {
      for (std::size_t n = believed_->queue.size(); n < view.queue.size(); ++n) {
        send({{"type", "new_piece"}, {"piece", json_of(view.queue[n])}});
      }
      return;
    }
    if (believed_) send_bare("stop");
    send(start_message(view));
    std::this_thread::sleep_for(warm_up_);
  }

  /// Takes the first suggestion that can be played, and tells the engine so.
  bot::Move ask(const rules::Board& board) {
    for (int tries = 0; tries < kMostEmptySuggestions; ++tries) {
      if (tries > 0) std::this_thread::sleep_for(warm_up_);
      send_bare("suggest");
      const Json suggestion = receive("suggestion");
      const Json& moves = member(suggestion, "moves");
      if (!moves.is_array()) throw EngineError(R"(sent a suggestion with no list of "moves")");
      for (std::size_t n = 0; n < std::min(moves.size(), kMostSuggestionsTried); ++n) {
        const Suggested suggested = read_suggested(moves[n]);
        if (auto move = keys_for(board, suggested)) {
          send(play_message(suggested.at, move->spin));
          return *move;
        }
      }
      if (!moves.empty()) throw impossible(board, read_suggested(moves[0]).at);
    }
    throw EngineError("suggested no move, and so gives up");
  }

  static EngineError impossible(const rules::Board& board, const rules::Placement& at) {
    return EngineError(fmt::format(
        "suggested an impossible move: no keys lock {} facing {} at x {}, y {} (the piece in play is {})",
        letter_of(at.piece), kOrientations[at.turns], at.pivot.x, at.pivot.y,
        letter_of(board.falling->piece)));
  }

  EngineProcess process_;
  std::chrono::milliseconds warm_up_;
  std::optional<EngineView> believed_;  // The engine's position, while it has one.
};

}  // namespace

std::unique_ptr<Brain> start_engine(const EngineOptions& options) {
  return std::make_unique<Engine>(options);
}

}  // namespace tenwide::cli
