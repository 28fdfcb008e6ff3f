#include "client/ui/screens/hint.hpp"

#include <utility>

namespace tenwide::ui {

void Hint::request(HintFinder& finder, const rules::Board& board) {
  if (search_) return;
  move_.reset();
  locks_ = board.locks;
  hold_used_ = board.hold_used;
  search_ = finder.find(board);
}

bool Hint::arrived() {
  if (!search_) return false;
  auto found = search_->poll();
  if (!found) return false;
  move_ = std::move(*found);
  search_.reset();
  return true;
}

std::optional<bot::Move> Hint::for_board(const rules::Board& board) const {
  if (!move_ || board.locks != locks_) return std::nullopt;
  return board.hold_used == hold_used_ || move_->hold ? move_ : std::nullopt;
}

}  // namespace tenwide::ui
