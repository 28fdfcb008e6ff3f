#pragma once

#include "common/rules/game.hpp"

namespace tenwide::client {

/// A game that keys steer. Times are on the caller's clock; an earlier time than before counts as the latest.
class Controllable {
 public:
  virtual ~Controllable() = default;

  /// Plays on to `when`, and gives the board until the next call. Null if there is no game, or it cannot be
  /// steered for now.
  virtual const rules::Board* board_at(Millis when) = 0;
  virtual void act(rules::Action action, Millis when, rules::Keying keying) = 0;
  /// The player has looked away. A game that can be paused is.
  virtual void pause_if_allowed() = 0;
};

/// A game with no server and no end, to try the handling on: it starts again when it is over.
class HandlingPreview : public Controllable {
 public:
  HandlingPreview(const rules::SharedRuleset& ruleset, rules::Seed seed, Millis now)
      : game_(ruleset, seed), seed_(seed), start_(now) {}

  [[nodiscard]] const rules::Board& board() const { return game_.board(); }

  const rules::Board* board_at(Millis when) override;
  void act(rules::Action action, Millis when, rules::Keying keying) override;
  void pause_if_allowed() override {}

 private:
  rules::Game game_;
  rules::Seed seed_;
  Millis start_;
};

}  // namespace tenwide::client
