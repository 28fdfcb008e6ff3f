#include "client/play/controllable.hpp"

namespace tenwide::client {

const rules::Board* HandlingPreview::board_at(Millis when) {
  game_.advance_to(when - start_);
  if (board().over()) {
    ++seed_.low;
    start_ = when;
    game_ = rules::Game(board().ruleset, seed_);
  }
  return &board();
}

void HandlingPreview::act(rules::Action action, Millis when, rules::Keying /*keying*/) {
  board_at(when);
  game_.apply(action);
}

}  // namespace tenwide::client
