#include "common/rules/scoring.hpp"

#include <algorithm>
#include <array>

namespace tenwide::rules {
namespace {

/// A script's starting field can hold full rows, so a lock can clear more than a table lists.
template <typename T, std::size_t Size>
constexpr T entry_or_last(const std::array<T, Size>& table, int index) {
  return table[std::min(static_cast<std::size_t>(index), Size - 1)];
}

Reward base_reward(const Clear& clear) {
  constexpr std::array<Reward, 5> kPlain{{{0, 0}, {100, 0}, {300, 1}, {500, 2}, {800, 4}}};
  constexpr std::array<Reward, 3> kMini{{{100, 0}, {200, 0}, {400, 1}}};
  constexpr std::array<Reward, 4> kFull{{{400, 0}, {800, 2}, {1200, 4}, {1600, 6}}};
  if (clear.spin == Spin::Full) return entry_or_last(kFull, clear.rows);
  if (clear.spin == Spin::Mini) return entry_or_last(kMini, clear.rows);
  return entry_or_last(kPlain, clear.rows);
}

}  // namespace

Reward classic_reward(const Clear& clear) {
  return {clear.rows, entry_or_last(std::array{0, 0, 1, 2, 4}, clear.rows)};
}

Reward modern_reward(const Clear& clear) {
  constexpr std::array kComboAttack{0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5};
  constexpr std::array kPerfectPoints{0, 800, 1200, 1800, 2000};
  Reward reward = base_reward(clear);
  if (clear.back_to_back) {
    reward.points += reward.points / 2;
    reward.attack += 1;
  }
  reward.points += 50 * clear.combo;
  reward.attack += entry_or_last(kComboAttack, clear.combo);
  if (clear.perfect) {
    reward.points += clear.back_to_back && clear.rows >= 4 ? 3200 : entry_or_last(kPerfectPoints, clear.rows);
    reward.attack += 10;
  }
  return reward;
}

Spin spin_of(const Field& field, const Placement& at, int turn_test) {
  if (at.piece != Piece::T || turn_test == 0) return Spin::None;
  // Clockwise from the top left, so the T in state n points between corners n and n + 1.
  constexpr std::array<Point, 4> kCorners{{{-1, 1}, {1, 1}, {1, -1}, {-1, -1}}};
  const auto filled = [&](int n) {
    return field.blocked(at.pivot + kCorners[static_cast<std::size_t>((at.turns + n) % 4)]) ? 1 : 0;
  };
  const int front = filled(0) + filled(1);
  if (front + filled(2) + filled(3) < 3) return Spin::None;
  return front == 2 || turn_test == 5 ? Spin::Full : Spin::Mini;
}

}  // namespace tenwide::rules
