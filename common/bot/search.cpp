#include "common/bot/search.hpp"

#include <algorithm>
#include <chrono>
#include <unordered_set>

#include "common/bot/aim.hpp"
#include "common/bot/finder.hpp"

namespace tenwide::bot {
namespace {

using Clock = std::chrono::steady_clock;

/// Bounds the memory, whatever the budget.
constexpr std::size_t kWidestBeam = 20'000;
/// On a busy machine a lock's time can pass before its search has run, and a beam of one would spoil the
/// whole plan. So one placement is evaluated for each such span of the budget, whatever the clock says: about
/// a tenth.
constexpr std::chrono::nanoseconds kTimeForLeastWork{600};
/// One part in so many of the time is left for finding the keys.
constexpr int kSharesKeptForKeys = 25;

class BeamSearch {
 public:
  BeamSearch(const ForwardModel& model, Evaluator& evaluator, const Budget& budget)
      : model_(model), evaluator_(evaluator), budget_(budget) {}

  BestLine run(const RootMoves& root_moves, int depth) {
    nodes_ = {{model_.start()}};
    branch(false, root_moves.direct);
    branch(true, root_moves.after_hold);
    BestLine best = best_line();
    for (int lock = 1; lock < depth; ++lock) {
      deepen(lock, depth - 1);
      if (leaves_.empty()) break;
      best = best_line();
    }
    return best;
  }

 private:
  struct Node {
    Position position;
    int reward = 0;
    std::optional<Choice> first;  ///< The choice that its line began with.
  };

  /// An evaluated choice. Few are followed, so its position is not made until then.
  struct Leaf {
    Evaluation evaluation;
    std::uint32_t node = 0;
    Choice choice;
  };

  /// A leaf's total above its index, inverted. No two are equal, so every standard library's heap gives them
  /// in one order: the best first, and the earlier of equals.
  static std::int64_t rank_of(const Leaf& leaf, std::uint32_t index) {
    return std::int64_t{leaf.evaluation.total} << 32 | ~index;
  }

  [[nodiscard]] BestLine best_line() const {
    const Leaf& best =
        *std::ranges::max_element(leaves_, {}, [](const Leaf& leaf) { return leaf.evaluation.total; });
    return {nodes_[best.node].first.value_or(best.choice), best.evaluation.total};
  }

  /// Follows the best leaves, until `share` of the budget's `shares` are spent.
  void deepen(int share, int shares) {
    std::swap(nodes_, earlier_nodes_);
    std::swap(leaves_, earlier_leaves_);
    nodes_.clear();
    leaves_.clear();
    seen_.clear();
    evaluated_ = 0;
    ranks_.resize(earlier_leaves_.size());
    for (std::uint32_t index = 0; index < ranks_.size(); ++index)
      ranks_[index] = rank_of(earlier_leaves_[index], index);
    std::ranges::make_heap(ranks_);
    while (!ranks_.empty() && nodes_.size() < kWidestBeam && (leaves_.empty() || !spent(share, shares))) {
      std::ranges::pop_heap(ranks_);
      follow(earlier_leaves_[~static_cast<std::uint32_t>(ranks_.back())]);
      ranks_.pop_back();
    }
  }

  [[nodiscard]] bool spent(int share, int shares) const {
    if (budget_.nodes > 0) return evaluated_ >= budget_.nodes / shares;
    if (evaluated_ < budget_.time / shares / kTimeForLeastWork) return false;
    return Clock::now() - started_ >= (budget_.time - budget_.time / kSharesKeptForKeys) / shares * share;
  }

  void follow(const Leaf& leaf) {
    const Node& parent = earlier_nodes_[leaf.node];
    const Position position = model_.after(parent.position, leaf.choice);
    // Another order of the same pieces often gets here too, and the better line came first.
    if (!seen_.insert(position.hash()).second) return;
    nodes_.push_back({position, leaf.evaluation.reward, parent.first.value_or(leaf.choice)});
    for (const bool hold : {false, true}) {
      const auto piece = model_.piece(position, hold);
      if (!piece || (hold && piece == model_.piece(position, false))) continue;
      landings_.clear();
      Reach(model_.shapes(), position.grid, *piece, Spins::Distinguish).append_to(landings_);
      branch(hold, landings_);
    }
  }

  /// Adds leaves to the latest node.
  void branch(bool hold, std::span<const Landing> landings) {
    if (landings.empty()) return;
    const Node& node = nodes_.back();
    evaluations_.resize(landings.size());
    evaluator_.evaluate(node.position, hold, landings, node.reward, evaluations_);
    penalise_unsafe(model_, node.position, hold, landings, evaluations_);
    evaluated_ += std::ssize(landings);
    for (std::size_t n = 0; n < landings.size(); ++n) {
      leaves_.push_back(
          {evaluations_[n], static_cast<std::uint32_t>(nodes_.size() - 1), {landings[n], hold}});
    }
  }

  const ForwardModel& model_;
  Evaluator& evaluator_;
  Budget budget_;
  Clock::time_point started_ = budget_.nodes > 0 ? Clock::time_point() : Clock::now();
  std::int64_t evaluated_ = 0;  // For the latest lock.
  std::vector<Node> nodes_;
  std::vector<Node> earlier_nodes_;
  std::vector<Leaf> leaves_;
  std::vector<Leaf> earlier_leaves_;
  std::vector<std::int64_t> ranks_;  // A heap of the earlier leaves that have not been followed.
  std::unordered_set<std::uint64_t> seen_;
  std::vector<Landing> landings_;
  std::vector<Evaluation> evaluations_;
};

}  // namespace

BestLine search(const ForwardModel& model, const RootMoves& root_moves, Evaluator& evaluator, int depth,
                const Budget& budget) {
  return BeamSearch(model, evaluator, budget).run(root_moves, depth);
}

BestLine search_as_master(const rules::Board& board, const RootMoves& root_moves, const Budget& budget) {
  const ForwardModel model(board);
  const auto run = [&](auto evaluator) {
    return search(model, root_moves, evaluator, model.depth(), budget);
  };
  if (aim_of(*board.ruleset) == Aim::Attack) return run(AttackEvaluator(model, kAttackWeights));
  return model.start().rows_to_goal ? run(RaceEvaluator(model)) : run(SurvivalEvaluator(model));
}

}  // namespace tenwide::bot
