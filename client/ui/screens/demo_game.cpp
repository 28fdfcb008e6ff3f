#include "client/ui/screens/demo_game.hpp"

#include <utility>

#include "common/bot/bot.hpp"

namespace tenwide::ui {
namespace {

/// The demo's starting field: a bot's first pieces, as if its full rows had each missed one cell.
rules::Field opening_stack(rules::Seed seed) {
  constexpr int kPieces = 22;
  rules::Game game(rules::SharedRuleset(), seed);
  rules::Field field;
  for (int piece = 0; piece < kPieces; ++piece) {
    const auto move = bot::choose_move(bot::Level::Expert, game.board());
    if (!move) break;
    const rules::Placement lifted = move->placement.moved({0, game.board().lines});
    for (const rules::Point cell : rules::kClassicRotation.cells(lifted)) {
      if (field.contains(cell)) field.set(cell, rules::cell_of(lifted.piece));
    }
    for (const rules::Action action : move->actions) game.apply(action);
  }
  for (int y = 0; y < field.height(); ++y) {
    if (field.row(y) == rules::kFullRow) field.set({(y / 2 * 7 + 2) % rules::kWidth, y}, rules::Cell::Empty);
  }
  return field;
}

}  // namespace

void DemoGame::step() {
  if (std::exchange(positioned_, false)) {
    game_->apply(rules::Action::Drop);
  } else if (const auto move = bot::choose_move(bot::Level::Expert, board())) {
    for (const rules::Action action : move->actions) {
      if (action != rules::Action::Drop) game_->apply(action);
    }
    positioned_ = true;
  } else {
    start();
  }
}

void DemoGame::start() {
  const rules::Seed seed = system_.random_seed();
  game_.emplace(rules::SharedRuleset(), rules::Dealer(rules::Dealing::Independent, seed),
                opening_stack(seed));
}

}  // namespace tenwide::ui
