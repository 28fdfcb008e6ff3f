#pragma once

#include <cstdint>
#include <future>
#include <optional>

#include "common/bot/bot.hpp"

namespace tenwide::ui {

/// The master bot's choice for one piece, worked out on another thread.
class Hint {
 public:
  void ask(const rules::Board& board);
  /// Returns whether an answer has just come.
  bool arrived();
  /// Nothing once the piece that it was asked for has gone, or has been swapped against its advice.
  [[nodiscard]] std::optional<bot::Move> for_board(const rules::Board& board) const;

 private:
  std::future<std::optional<bot::Move>> search_;
  std::optional<bot::Move> move_;
  int locks_ = 0;
  bool hold_used_ = false;
};

}  // namespace tenwide::ui
