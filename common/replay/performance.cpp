#include "common/replay/performance.hpp"

#include <algorithm>
#include <bit>

#include "common/replay/pieces.hpp"
#include "common/replay/playback.hpp"

namespace tenwide::replay {

rules::KeyCounter count_keys(const pb::ReplaySeat& seat, rules::Game game, Millis time) {
  rules::KeyCounter keys(game.board());
  EventReader reader;
  while (const auto event = reader.take_before(seat, time + 1)) rules::play_event(game, *event, keys);
  keys.advance_to(game, time);
  return keys;
}

Performance performance_of(const pb::Replay& replay, int seat) {
  PieceReader pieces(replay, seat);
  const Millis time = replay.seats(seat).standing().time_ms();
  const auto keys = count_keys(replay.seats(seat), pieces.game(), time).counts();
  rules::Tally tally;
  while (const auto piece = pieces.next()) tally.count_garbage(piece->after);
  const rules::Board& board = pieces.game().board();
  return {time, board.locks, board.attack(), tally.garbage_cleared(), keys};
}

int steps_to_goal(const rules::Board& board) {
  const rules::Ruleset& ruleset = *board.ruleset;
  if (ruleset.goal.starting_rows)
    return std::max(ruleset.starting_rows - std::popcount(board.starting_rows), 0);
  return ruleset.goal.lines > 0 ? std::min(board.lines, ruleset.goal.lines) : board.lines;
}

std::vector<Millis> split_times(const pb::Replay& replay) {
  std::vector<Millis> times{0};
  PieceReader pieces(replay, 0);
  while (const auto piece = pieces.next())
    times.resize(static_cast<std::size_t>(steps_to_goal(piece->after)) + 1, piece->after.time);
  return times;
}

}  // namespace tenwide::replay
