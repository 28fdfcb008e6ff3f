#pragma once

#include <span>

#include "common/bot/attack.hpp"
#include "common/bot/position.hpp"

namespace tenwide::bot {

/// How good a line of play is so far.
struct Worth {
  int banked = 0;  ///< What its locks have earned, which the next lock builds on.
  int total = 0;   ///< That, and the promise of the position that it ends in.
};

/// A way of playing: what a search looks for.
class Style {
 public:
  virtual ~Style() = default;

  /// Judges landings of one piece, with or without a hold, in a line that has banked so much.
  /// `worths` is as long as `landings`.
  virtual void judge(const Position& position, bool hold, std::span<const Landing> landings, int banked,
                     std::span<Worth> worths) = 0;
};

/// The expert's judgement: keep the stack low and whole.
class SteadyStyle : public Style {
 public:
  explicit SteadyStyle(const Outlook& outlook) : outlook_(outlook) {}

  void judge(const Position& position, bool hold, std::span<const Landing> landings, int banked,
             std::span<Worth> worths) override;

 private:
  const Outlook& outlook_;
  std::vector<int> totals_;
  std::vector<int> of_locks_;
};

/// Quads, T-spins and back-to-back, while the stack is low enough to afford them.
class AttackStyle : public Style {
 public:
  AttackStyle(const Outlook& outlook, const AttackWeights& weights) : outlook_(outlook), weights_(weights) {}

  void judge(const Position& position, bool hold, std::span<const Landing> landings, int banked,
             std::span<Worth> worths) override;

 private:
  [[nodiscard]] int value_of_lock(rules::Piece piece, const Earned& earned) const;

  const Outlook& outlook_;
  const AttackWeights& weights_;
  Outcomes outcomes_;
};

/// Takes so much off each landing that may end the game that any other is preferred.
void penalise_unsafe(const Outlook& outlook, const Position& position, bool hold,
                     std::span<const Landing> landings, std::span<Worth> worths);

}  // namespace tenwide::bot
