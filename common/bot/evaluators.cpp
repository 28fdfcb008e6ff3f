#include "common/bot/evaluators.hpp"

#include <algorithm>

#include "common/bot/expert.hpp"
#include "common/bot/finder.hpp"

namespace tenwide::bot {

void SurvivalEvaluator::evaluate(const Position& position, bool /*hold*/, std::span<const Landing> landings,
                                 int reward, std::span<Evaluation> evaluations) {
  totals_.resize(landings.size());
  of_locks_.resize(landings.size());
  expert_scores(model_.shapes(), position.grid, landings, kExpertWeights, {totals_, of_locks_});
  for (std::size_t n = 0; n < landings.size(); ++n) {
    evaluations[n] = {reward + of_locks_[n], reward + totals_[n]};
  }
}

RaceEvaluator::RaceEvaluator(const ForwardModel& model) : SurvivalEvaluator(model), race_(model) {
  // A finished field is worth what the present one is, so that a line which just misses the goal is near it.
  const Grid& grid = model.start().grid;
  std::vector<Landing> landings;
  Reach(model.shapes(), grid, *model.piece(model.start(), false), Spins::Ignore).append_to(landings);
  std::vector<int> totals(landings.size());
  expert_scores(model.shapes(), grid, landings, kExpertWeights, {totals});
  if (!totals.empty()) finished_ = std::ranges::max(totals);
}

void RaceEvaluator::evaluate(const Position& position, bool hold, std::span<const Landing> landings,
                             int reward, std::span<Evaluation> evaluations) {
  constexpr int kPieceSaved = 1000;
  constexpr int kMostRowsAtOnce = 4;
  SurvivalEvaluator::evaluate(position, hold, landings, reward, evaluations);
  if (position.rows_to_goal > kMostRowsAtOnce) return;
  for (std::size_t n = 0; n < landings.size(); ++n) {
    if (race_.rows_to_goal_after(position, landings[n]) > 0) continue;
    evaluations[n] = {reward + kPieceSaved, reward + kPieceSaved + finished_};
  }
}

void AttackEvaluator::evaluate(const Position& position, bool hold, std::span<const Landing> landings,
                               int reward, std::span<Evaluation> evaluations) {
  evaluate_for_attack(model_.shapes(), position.grid, landings, weights_, outcomes_);
  const auto held = model_.held_after(position, hold);
  const int in_hand =
      (held == rules::Piece::T ? weights_.held_t : 0) + (held == rules::Piece::I ? weights_.held_i : 0);
  const int garbage = model_.garbage_left(position);
  for (std::size_t n = 0; n < landings.size(); ++n) {
    const int rows = outcomes_.cleared[n];
    const LockResult lock =
        rows == 0 ? LockResult{} : model_.lock_result(position, landings[n], rows, outcomes_.height[n] == 0);
    const bool chain = rows == 0 ? position.difficult_chain : lock.clear.difficult();
    const int height = outcomes_.height[n] + std::max(0, garbage - lock.attack);
    const int over_half = std::max(0, height - rules::kVisibleRows / 2);
    evaluations[n].reward = reward + value_of_lock(landings[n].piece, lock);
    evaluations[n].total = evaluations[n].reward + outcomes_.shape[n] + in_hand +
                           (chain ? weights_.back_to_back : 0) + weights_.height * height +
                           weights_.height_over_half * over_half * over_half;
  }
}

int AttackEvaluator::value_of_lock(rules::Piece piece, const LockResult& lock) const {
  const rules::Clear& clear = lock.clear;
  const int waste = piece == rules::Piece::T ? weights_.wasted_t : 0;
  if (clear.rows == 0) return waste;
  const auto by_rows = [&](const auto& table) {
    return table[std::min<std::size_t>(clear.rows, table.size()) - 1];
  };
  const int attack = weights_.attack * lock.attack;
  if (clear.spin == rules::Spin::Full) return attack + by_rows(weights_.spin_clear);
  if (clear.spin == rules::Spin::Mini) return attack + weights_.mini_clear;
  return attack + waste + by_rows(weights_.plain_clear);
}

void penalise_unsafe(const ForwardModel& model, const Position& position, bool hold,
                     std::span<const Landing> landings, std::span<Evaluation> evaluations) {
  constexpr int kPenalty = 1'000'000;
  constexpr int kTallestPiece = 4;
  if (position.grid.stack_height() + kTallestPiece + model.garbage_left(position) <= model.safe_height())
    return;
  for (std::size_t n = 0; n < landings.size(); ++n) {
    if (model.safe(position, {landings[n], hold})) continue;
    evaluations[n].reward -= kPenalty;
    evaluations[n].total -= kPenalty;
  }
}

}  // namespace tenwide::bot
