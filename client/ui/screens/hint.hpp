#pragma once

#include <memory>
#include <optional>

#include "client/ui/services.hpp"
#include "common/bot/bot.hpp"

namespace tenwide::ui {

/// The master bot's choice for one piece, worked out in the background.
class Hint {
 public:
  void request(HintFinder& finder, const rules::Board& board);
  /// Returns whether an answer has just come.
  bool arrived();
  /// Nothing once the piece that it was asked for has gone, or has been swapped against its advice.
  [[nodiscard]] std::optional<bot::Move> for_board(const rules::Board& board) const;

 private:
  std::unique_ptr<Job<std::optional<bot::Move>>> search_;
  std::optional<bot::Move> move_;
  int locks_ = 0;
  bool hold_used_ = false;
};

}  // namespace tenwide::ui
