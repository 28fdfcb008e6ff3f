// What check.js compares fumen with.
//   tenwide_replay_pieces FILE   prints a line for each piece: its seat, the field from the floor up, and its
//   cells tenwide_replay_pieces        prints a replay whose stack and last piece reach above a page

#include "common/replay/pieces.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

#include "common/files/files.hpp"
#include "common/replay/file.hpp"
#include "common/replay/playback.hpp"
#include "common/wire/values.hpp"
#include "tests/support/modes.hpp"

namespace tenwide {
namespace {

constexpr int kPageRows = 23;

void print_pieces(const pb::Replay& record) {
  for (int seat = 0; seat < record.seats_size(); ++seat) {
    replay::PieceReader reader(record, seat);
    while (const auto piece = reader.next()) {
      const rules::Board& board = piece->before.board();
      std::string line = fmt::format("{} :", seat);
      for (int y = 0; y < board.field.stack_height(); ++y) {
        for (int x = 0; x < rules::kWidth; ++x) line += letter_of(board.field.at({x, y}));
      }
      line += fmt::format(" {}", letter_of(piece->lock().placement.piece));
      for (const rules::Point cell : board.ruleset->rotation().cells(piece->lock().placement))
        line += fmt::format(" {},{}", cell.x, cell.y);
      fmt::print("{}\n", line);
    }
  }
}

/// Random keys under garbage. Nothing unless a piece locks beside a stack that is too tall for a page, and
/// another reaches above the page.
std::optional<pb::Replay> tall_game(rules::Seed seed) {
  using enum rules::Action;
  const rules::SharedRuleset mode = test::mode("marathon");
  pb::Replay record;
  pb::ReplaySeat& seat = *record.add_seats();
  rules::Game game(mode, seed);
  const rules::Board& board = game.board();
  replay::EventWriter writer;
  const auto play = [&](const rules::Event& event) {
    if (board.over()) return;
    writer.append(*seat.mutable_events(), event);
    rules::play_event(game, event);
  };
  int beside_tall_stack = 0;
  for (std::uint64_t piece = 0; !board.over(); ++piece) {
    const std::uint64_t dice = rules::draw(seed, rules::Stream::Garbage, piece);
    if (board.field.stack_height() > kPageRows) ++beside_tall_stack;
    if (piece % 4 == 3) play({0, rules::Garbage{3, static_cast<int>(dice % rules::kWidth), 0}});
    for (std::uint64_t move = 0; move < dice / 16 % 6; ++move) play({0, dice / 256 % 2 == 0 ? Left : Right});
    for (std::uint64_t turn = 0; turn < dice / 512 % 4; ++turn) play({0, Clockwise});
    play({0, Drop});
  }
  const rules::Cells last = mode->rotation().cells(board.last_lock->placement);
  if (beside_tall_stack < 2 || std::ranges::max(last, {}, &rules::Point::y).y < kPageRows)
    return std::nullopt;
  replay::set_ruleset(record, *mode);
  record.set_seed(wire::seed_to_bytes(seed));
  record.set_game_id(std::string(24, 'a'));
  *seat.mutable_standing() = wire::standing_of(board);
  seat.mutable_standing()->set_name("Tall");
  seat.mutable_standing()->set_place(1);
  return record;
}

int print_tall_game() {
  for (std::uint64_t seed = 0; seed < 1'000'000; ++seed) {
    if (const auto record = tall_game({seed, 0})) {
      const std::string file = replay::to_file(*record);
      return std::fwrite(file.data(), 1, file.size(), stdout) == file.size() ? 0 : 1;
    }
  }
  return 1;
}

}  // namespace
}  // namespace tenwide

int main(int count, char** arguments) try {
  using namespace tenwide;
  if (count < 2) return print_tall_game();
  print_pieces(replay::from_file(files::read_bytes(arguments[1], replay::kMaxFileBytes)).value());
  return 0;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
