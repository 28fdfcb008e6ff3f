#include "client/ui/screens/hint.hpp"

namespace tenwide::ui {

void Hint::ask(const rules::Board& board) {
  if (search_.valid()) return;
  move_.reset();
  locks_ = board.locks;
  hold_used_ = board.hold_used;
  search_ = std::async(std::launch::async, [board] { return bot::choose_move(bot::Level::Master, board); });
}

bool Hint::arrived() {
  if (!search_.valid() || search_.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
    return false;
  move_ = search_.get();
  return true;
}

std::optional<bot::Move> Hint::for_board(const rules::Board& board) const {
  if (!move_ || board.locks != locks_) return std::nullopt;
  return board.hold_used == hold_used_ || move_->hold ? move_ : std::nullopt;
}

}  // namespace tenwide::ui
