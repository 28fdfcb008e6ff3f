#pragma once

#include <chrono>
#include <memory>
#include <string>

#include "common/bot/bot.hpp"

namespace tenwide::cli {

/// Whatever chooses the moves.
class MoveChooser {
 public:
  virtual ~MoveChooser() = default;

  /// Shows it the board that `think` will be asked about. Returns whether it has only now begun to search
  /// there, and so has a use for more time.
  virtual bool prepare(const rules::Board& /*board*/) { return false; }
  /// The board has a falling piece. An engine may throw EngineError, or choose a place that the piece has
  /// already fallen past.
  virtual bot::Move think(const rules::Board& board) = 0;
  virtual void game_over() {}
};

class BuiltInChooser : public MoveChooser {
 public:
  BuiltInChooser(bot::Level level, bot::Budget budget) : level_(level), budget_(budget) {}

  bot::Move think(const rules::Board& board) override { return *choose_move(level_, board, budget_); }

 private:
  bot::Level level_;
  bot::Budget budget_;
};

struct EngineOptions {
  std::string command;
  rules::Dealing dealing;
  std::chrono::seconds timeout;       ///< For each answer.
  std::chrono::milliseconds warm_up;  ///< The least time that it gets to think about a position.
};

/// Starts an outside bot that speaks TBP, and waits until it is ready. Throws EngineError.
std::unique_ptr<MoveChooser> start_engine(const EngineOptions& options);

}  // namespace tenwide::cli
