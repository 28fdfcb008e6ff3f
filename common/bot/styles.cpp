#include "common/bot/styles.hpp"

#include <algorithm>

#include "common/bot/expert.hpp"

namespace tenwide::bot {

void SteadyStyle::judge(const Position& position, bool /*hold*/, std::span<const Landing> landings,
                        int banked, std::span<Worth> worths) {
  totals_.resize(landings.size());
  of_locks_.resize(landings.size());
  expert_scores(outlook_.shapes(), position.grid, landings, kExpertWeights, {totals_, of_locks_});
  for (std::size_t n = 0; n < landings.size(); ++n) {
    worths[n] = {banked + of_locks_[n], banked + totals_[n]};
  }
}

void AttackStyle::judge(const Position& position, bool hold, std::span<const Landing> landings, int banked,
                        std::span<Worth> worths) {
  judge_for_attack(outlook_.shapes(), position.grid, landings, weights_, outcomes_);
  const auto held = outlook_.held_after(position, hold);
  const int in_hand =
      (held == rules::Piece::T ? weights_.held_t : 0) + (held == rules::Piece::I ? weights_.held_i : 0);
  const int garbage = outlook_.garbage_left(position);
  for (std::size_t n = 0; n < landings.size(); ++n) {
    const int rows = outcomes_.cleared[n];
    const Earned earned =
        rows == 0 ? Earned{} : outlook_.earned(position, landings[n], rows, outcomes_.height[n] == 0);
    const bool chain = rows == 0 ? position.difficult_chain : earned.clear.difficult();
    const int height = outcomes_.height[n] + std::max(0, garbage - earned.attack);
    const int over_half = std::max(0, height - rules::kVisibleRows / 2);
    worths[n].banked = banked + value_of_lock(landings[n].piece, earned);
    worths[n].total = worths[n].banked + outcomes_.shape[n] + in_hand + (chain ? weights_.back_to_back : 0) +
                      weights_.height * height + weights_.height_over_half * over_half * over_half;
  }
}

int AttackStyle::value_of_lock(rules::Piece piece, const Earned& earned) const {
  const rules::Clear& clear = earned.clear;
  const int waste = piece == rules::Piece::T ? weights_.wasted_t : 0;
  if (clear.rows == 0) return waste;
  const auto by_rows = [&](const auto& table) {
    return table[std::min<std::size_t>(clear.rows, table.size()) - 1];
  };
  const int attack = weights_.attack * earned.attack;
  if (clear.spin == rules::Spin::Full) return attack + by_rows(weights_.spin_clear);
  if (clear.spin == rules::Spin::Mini) return attack + weights_.mini_clear;
  return attack + waste + by_rows(weights_.plain_clear);
}

void penalise_unsafe(const Outlook& outlook, const Position& position, bool hold,
                     std::span<const Landing> landings, std::span<Worth> worths) {
  constexpr int kPenalty = 1'000'000;
  constexpr int kTallestPiece = 4;
  if (position.grid.stack_height() + kTallestPiece + outlook.garbage_left(position) <= outlook.room()) return;
  for (std::size_t n = 0; n < landings.size(); ++n) {
    if (outlook.safe(position, {landings[n], hold})) continue;
    worths[n].banked -= kPenalty;
    worths[n].total -= kPenalty;
  }
}

}  // namespace tenwide::bot
