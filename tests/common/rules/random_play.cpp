#include "tests/common/rules/random_play.hpp"

#include <algorithm>
#include <optional>

#include "common/bot/bot.hpp"
#include "common/bot/finder.hpp"
#include "common/bot/keys.hpp"

namespace tenwide::test {
namespace {

/// The keys for a spin that clears a row, if the falling piece has one.
std::optional<bot::Move> clearing_spin(const rules::Board& board) {
  const bot::Shapes& shapes = bot::shapes_of(board.ruleset->mechanics);
  if (!shapes.can_spin(board.falling->piece)) return std::nullopt;
  const bot::Grid grid = bot::Grid::of(board.field);
  std::vector<bot::Landing> landings;
  bot::Reach(shapes, grid, *board.falling, board.turn_test, bot::Spins::Distinguish).append_to(landings);
  for (const bot::Landing& landing : landings) {
    if (landing.spin == rules::Spin::None) continue;
    rules::Field field = board.field;
    for (const rules::Point cell : board.ruleset->rotation().cells(shapes.placement(landing))) {
      field.set(cell, rules::Cell::Garbage);
    }
    if (field.clear_full_rows() == 0) continue;
    if (auto move = find_keys(board, false, landing)) return move;
  }
  return std::nullopt;
}

/// It keeps a T in hold until there is a spin for it.
std::vector<rules::Action> good_keys(const rules::Board& board) {
  if (const auto spin = clearing_spin(board)) return spin->actions;
  // The master takes longer, but knows how to keep a chain of difficult clears going.
  if (board.difficult_chain) return bot::choose_move(bot::Level::Master, board, {.nodes = 200})->actions;
  if (const auto swapped = bot::after_hold(board)) {
    if (board.falling->piece == rules::Piece::T || clearing_spin(*swapped)) return {rules::Action::Hold};
  }
  return bot::choose_move(bot::Level::Expert, board)->actions;
}

}  // namespace

std::vector<rules::Event> events_of(std::uint16_t step, const rules::Board& board) {
  const int kind = step % 16;
  const int rest = step / 16;
  const Millis time = board.time + rest % (kind < 12 ? 100 : 1500);
  if (kind == 15) {
    return {{time, rules::Garbage{1 + rest % 3, rest / 4 % rules::kWidth, time + rules::kGarbageDelay}}};
  }
  if (kind >= 12) return {{time, rules::kActions[rest / 4 % rules::kActions.size()]}};
  rules::Game ahead(board);
  ahead.advance_to(time);
  std::vector<rules::Event> events;
  if (!ahead.board().falling) return events;
  for (const rules::Action action : good_keys(ahead.board())) events.push_back({time, action});
  return events;
}

void Coverage::add(rules::Game game, const std::vector<std::uint16_t>& steps) {
  std::vector<rules::Clear> all;
  for (const std::uint16_t step : steps) {
    for (const rules::Event& event : events_of(step, game.board())) play_event(game, event);
    const auto& lock = game.board().last_lock;
    if (lock && lock->clear.rows > 0) all.push_back(lock->clear);
  }
  const auto any = [&](auto holds_for) { return std::ranges::any_of(all, holds_for) ? 1 : 0; };
  const rules::Board& board = game.board();
  ++games;
  clears += all.empty() ? 0 : 1;
  spins += any([](const rules::Clear& clear) { return clear.spin != rules::Spin::None; });
  combos += any([](const rules::Clear& clear) { return clear.combo > 0; });
  back_to_backs += any([](const rules::Clear& clear) { return clear.back_to_back; });
  garbage_risen += board.risen > 0 ? 1 : 0;
  garbage_cancelled += board.cancelled > 0 ? 1 : 0;
  holds += board.held ? 1 : 0;
  endings += board.over() ? 1 : 0;
}

}  // namespace tenwide::test
