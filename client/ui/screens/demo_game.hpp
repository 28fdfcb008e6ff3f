#pragma once

#include <optional>

#include "client/ui/services.hpp"
#include "common/rules/game.hpp"

namespace tenwide::ui {

/// A bot's game, moved on slowly enough that drawing it costs next to nothing.
class DemoGame {
 public:
  explicit DemoGame(System& system) : system_(system) { start(); }

  [[nodiscard]] const rules::Board& board() const { return game_->board(); }
  /// Brings the next piece over its place, or drops it.
  void step();

 private:
  void start();

  System& system_;
  std::optional<rules::Game> game_;
  bool positioned_ = false;
};

}  // namespace tenwide::ui
