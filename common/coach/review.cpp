#include "common/coach/review.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "common/bot/aim.hpp"
#include "common/bot/search.hpp"

namespace tenwide::coach {
namespace {

/// The board without the holes of its pending garbage, which no screen shows. They are put under the tallest
/// column, where they favour no placement.
rules::Board as_seen(rules::Board board) {
  const auto columns = bot::Grid::of(board.field).columns;
  const auto tallest = static_cast<int>(std::ranges::max_element(columns) - columns.begin());
  for (rules::Garbage& garbage : board.pending) garbage.hole = tallest;
  return board;
}

/// In the units of the aim's evaluator.
float cost_of_hole(const rules::Ruleset& ruleset) {
  return bot::aim_of(ruleset) == bot::Aim::Attack ? 800 : 4000;
}

/// The search can mend most holes within the previews, which a person cannot count on.
float charge_for(NewHole hole) {
  return hole == NewHole::Closed ? 0.75F : hole == NewHole::Open ? 0.4F : 0;
}

bot::Choice choice_of(const rules::Board& board, const rules::Placement& at, rules::Spin spin, bool hold) {
  return {bot::shapes_of(board.ruleset->mechanics).landing(at, spin), hold};
}

int value_of(const rules::Board& board, const bot::Choice& choice, std::int64_t nodes) {
  bot::RootMoves only;
  (choice.hold ? only.after_hold : only.direct).push_back(choice.at);
  return bot::search_as_master(board, only, {.nodes = nodes}).value;
}

}  // namespace

std::optional<double> Review::accuracy() const {
  if (pieces.empty()) return std::nullopt;
  double sum = 0;
  for (const JudgedPiece& piece : pieces) sum += 1 / (1 + 3.0 * piece.loss * std::sqrt(piece.loss));
  return 100 * sum / static_cast<double>(pieces.size());
}

Reviewer::Reviewer(const pb::Replay& replay, int seat, std::int64_t nodes)
    : reader_(replay, seat), nodes_(nodes) {}

bool Reviewer::step() {
  if (comparison_) {
    compare(*comparison_);
    return true;
  }
  auto piece = reader_.next();
  if (piece) begin(std::move(*piece));
  return piece.has_value();
}

void Reviewer::begin(replay::PlayedPiece piece) {
  review_.pieces.push_back({.height = static_cast<std::uint8_t>(piece.after.field.stack_height())});
  if (piece.after.ending == rules::Ending::Goal) return;
  rules::Board seen = as_seen(piece.before.board());
  bot::Move better = *bot::choose_move(bot::Level::Master, seen, {.nodes = nodes_ / 2});
  const bot::Choice played = choice_of(seen, piece.lock().placement, piece.lock().clear.spin, piece.held);
  const bot::Choice wanted = choice_of(seen, better.placement, better.spin, better.hold);
  if (bot::shapes_of(seen.ruleset->mechanics).same_cells(played.at, wanted.at) &&
      played.at.spin == wanted.at.spin)
    return;
  comparison_ = {std::move(piece), std::move(seen), played, std::move(better)};
}

// Each move gets a search of its own, since the first one soon drops the lines that it does not like.
void Reviewer::compare(Comparison& comparison) {
  auto& [piece, seen, played, better, value_of_better] = comparison;
  const bot::Choice wanted = choice_of(seen, better.placement, better.spin, better.hold);
  if (!value_of_better) {
    value_of_better = value_of(seen, wanted, nodes_ / 4);
    return;
  }
  const auto lost = static_cast<float>(*value_of_better - value_of(seen, played, nodes_ / 4));
  const float loss = std::clamp(
      lost / cost_of_hole(*seen.ruleset) + charge_for(new_hole(seen, played, wanted)), 0.F, kGreatestLoss);
  review_.pieces.back().loss = loss;
  if (loss >= kLeastMistake) {
    keep({piece.after.locks, loss, reason_for(seen, played, wanted), piece.before, piece.lock().placement,
          std::move(better)});
  }
  comparison_.reset();
}

void Reviewer::keep(Mistake mistake) {
  std::vector<Mistake>& kept = review_.mistakes;
  // One bad placement leads to others, and a stack near the top to little else. The first is the one to learn
  // from, unless its neighbour is clearly worse.
  constexpr int kNear = 2;
  constexpr int kNearInDanger = 15;
  constexpr int kHeightOfDanger = 13;
  const auto in_danger = [](const Mistake& one) {
    return one.before.board().field.stack_height() >= kHeightOfDanger;
  };
  const auto near = [&](const Mistake& earlier) { return mistake.piece - earlier.piece <= kNear; };
  for (const Mistake& earlier : kept) {
    if (mistake.piece - earlier.piece <= kNearInDanger && in_danger(earlier) && in_danger(mistake)) return;
    if (near(earlier) && mistake.loss < earlier.loss + kLeastMistake) return;
  }
  std::erase_if(kept, near);
  const auto place =
      std::ranges::find_if(kept, [&](const Mistake& other) { return other.loss < mistake.loss; });
  kept.insert(place, std::move(mistake));
  if (kept.size() > kMostMistakes) kept.pop_back();
}

}  // namespace tenwide::coach
