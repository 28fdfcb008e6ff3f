#pragma once

#include <span>

#include "common/bot/attack.hpp"
#include "common/bot/position.hpp"

namespace tenwide::bot {

/// How good a line of play is so far.
struct Evaluation {
  int reward = 0;  ///< The sum of the rewards for its locks.
  int total = 0;   ///< That, plus the value of the position that it ends in.
};

/// Scores landings for a search, and so sets its way of playing.
class Evaluator {
 public:
  virtual ~Evaluator() = default;

  /// Evaluates landings of one piece, with or without a hold, in a line whose reward so far is `reward`.
  /// `evaluations` is as long as `landings`.
  virtual void evaluate(const Position& position, bool hold, std::span<const Landing> landings, int reward,
                        std::span<Evaluation> evaluations) = 0;
};

/// The expert's scores, which favour a low stack with no holes.
class SurvivalEvaluator : public Evaluator {
 public:
  explicit SurvivalEvaluator(const ForwardModel& model) : model_(model) {}

  void evaluate(const Position& position, bool hold, std::span<const Landing> landings, int reward,
                std::span<Evaluation> evaluations) override;

 private:
  const ForwardModel& model_;
  std::vector<int> totals_;
  std::vector<int> of_locks_;
};

/// The same until the goal is in reach, and then the fewest pieces to it, whatever they leave behind.
class RaceEvaluator : public SurvivalEvaluator {
 public:
  explicit RaceEvaluator(const ForwardModel& model);

  void evaluate(const Position& position, bool hold, std::span<const Landing> landings, int reward,
                std::span<Evaluation> evaluations) override;

 private:
  const ForwardModel& race_;
  int finished_ = 0;  // The value of a finished game's field.
};

/// Quads, T-spins and back-to-back, while the stack is low enough to afford them.
class AttackEvaluator : public Evaluator {
 public:
  AttackEvaluator(const ForwardModel& model, const AttackWeights& weights)
      : model_(model), weights_(weights) {}

  void evaluate(const Position& position, bool hold, std::span<const Landing> landings, int reward,
                std::span<Evaluation> evaluations) override;

 private:
  [[nodiscard]] int value_of_lock(rules::Piece piece, const LockResult& lock) const;

  const ForwardModel& model_;
  const AttackWeights& weights_;
  Outcomes outcomes_;
};

/// Takes so much off each landing that may end the game that any other is preferred.
void penalise_unsafe(const ForwardModel& model, const Position& position, bool hold,
                     std::span<const Landing> landings, std::span<Evaluation> evaluations);

}  // namespace tenwide::bot
