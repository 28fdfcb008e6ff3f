#include "common/replay/pieces.hpp"

#include "common/replay/playback.hpp"

namespace tenwide::replay {

PieceReader::PieceReader(const pb::Replay& replay, int seat)
    : seat_(std::make_shared<const pb::ReplaySeat>(replay.seats(seat))),
      game_(opening_game(replay, seat).value()) {}

std::optional<PlayedPiece> PieceReader::next() {
  PlayedPiece piece{.before = game_, .after = game_.board()};
  const rules::Board& board = game_.board();
  while (board.locks == piece.before.board().locks) {
    const auto timer = game_.next_timer();
    if (!timer) return std::nullopt;
    piece.held = board.hold_used;
    // A timer fires before an event of the same time.
    if (const auto event = reader_.take_before(*seat_, *timer)) {
      rules::play_event(game_, *event);
      piece.events.push_back(*event);
    } else {
      game_.advance_to(*timer);
    }
  }
  piece.after = board;
  return piece;
}

}  // namespace tenwide::replay
