#include "common/bot/search.hpp"

#include <algorithm>
#include <chrono>
#include <unordered_set>

#include "common/bot/finder.hpp"

namespace tenwide::bot {
namespace {

using Clock = std::chrono::steady_clock;

/// Bounds the memory, whatever the budget.
constexpr std::size_t kWidestBeam = 20'000;
/// On a busy machine a lock's time can pass before its search has run, and a beam of one would spoil the
/// whole plan. So one placement is judged for each such span of the budget, whatever the clock says: about a
/// tenth.
constexpr std::chrono::nanoseconds kTimeForLeastWork{600};
/// One part in so many of the time is left for finding the keys.
constexpr int kSharesKeptForKeys = 25;

class BeamSearch {
 public:
  BeamSearch(const Outlook& outlook, Style& style, const Budget& budget)
      : outlook_(outlook), style_(style), budget_(budget) {}

  Choice run(const Openings& openings, int depth) {
    nodes_ = {{outlook_.start()}};
    branch(false, openings.direct);
    branch(true, openings.after_hold);
    Choice best = best_first_choice();
    for (int lock = 1; lock < depth; ++lock) {
      deepen(lock, depth - 1);
      if (leaves_.empty()) break;
      best = best_first_choice();
    }
    return best;
  }

 private:
  struct Node {
    Position position;
    int banked = 0;
    std::optional<Choice> first;  ///< The choice that its line began with.
  };

  /// A judged choice. Few are followed, so its position is not made until then.
  struct Leaf {
    Worth worth;
    std::uint32_t node = 0;
    Choice choice;
  };

  [[nodiscard]] Choice best_first_choice() const {
    const Leaf& best =
        *std::ranges::max_element(leaves_, {}, [](const Leaf& leaf) { return leaf.worth.total; });
    return nodes_[best.node].first.value_or(best.choice);
  }

  /// Follows the best leaves, until `share` of the budget's `shares` are spent.
  void deepen(int share, int shares) {
    std::swap(nodes_, earlier_nodes_);
    std::swap(leaves_, earlier_leaves_);
    nodes_.clear();
    leaves_.clear();
    seen_.clear();
    judged_ = 0;
    const auto by_total = [](const Leaf& leaf) { return leaf.worth.total; };
    std::ranges::make_heap(earlier_leaves_, {}, by_total);
    while (!earlier_leaves_.empty() && nodes_.size() < kWidestBeam &&
           (leaves_.empty() || !spent(share, shares))) {
      std::ranges::pop_heap(earlier_leaves_, {}, by_total);
      follow(earlier_leaves_.back());
      earlier_leaves_.pop_back();
    }
  }

  [[nodiscard]] bool spent(int share, int shares) const {
    if (budget_.nodes > 0) return judged_ >= budget_.nodes / shares;
    if (judged_ < budget_.time / shares / kTimeForLeastWork) return false;
    return Clock::now() - started_ >= (budget_.time - budget_.time / kSharesKeptForKeys) / shares * share;
  }

  void follow(const Leaf& leaf) {
    const Node& parent = earlier_nodes_[leaf.node];
    const Position position = outlook_.after(parent.position, leaf.choice);
    // Another order of the same pieces often gets here too, and the better line came first.
    if (!seen_.insert(position.hash()).second) return;
    nodes_.push_back({position, leaf.worth.banked, parent.first.value_or(leaf.choice)});
    for (const bool hold : {false, true}) {
      const auto piece = outlook_.piece(position, hold);
      if (!piece || (hold && piece == outlook_.piece(position, false))) continue;
      landings_.clear();
      Reach(outlook_.shapes(), position.grid, *piece, Spins::Distinguish).append_to(landings_);
      branch(hold, landings_);
    }
  }

  /// Adds leaves to the latest node.
  void branch(bool hold, std::span<const Landing> landings) {
    if (landings.empty()) return;
    const Node& node = nodes_.back();
    worths_.resize(landings.size());
    style_.judge(node.position, hold, landings, node.banked, worths_);
    penalise_unsafe(outlook_, node.position, hold, landings, worths_);
    judged_ += std::ssize(landings);
    for (std::size_t n = 0; n < landings.size(); ++n) {
      leaves_.push_back({worths_[n], static_cast<std::uint32_t>(nodes_.size() - 1), {landings[n], hold}});
    }
  }

  const Outlook& outlook_;
  Style& style_;
  Budget budget_;
  Clock::time_point started_ = budget_.nodes > 0 ? Clock::time_point() : Clock::now();
  std::int64_t judged_ = 0;  // For the latest lock.
  std::vector<Node> nodes_;
  std::vector<Node> earlier_nodes_;
  std::vector<Leaf> leaves_;
  std::vector<Leaf> earlier_leaves_;
  std::unordered_set<std::uint64_t> seen_;
  std::vector<Landing> landings_;
  std::vector<Worth> worths_;
};

}  // namespace

Choice search(const Outlook& outlook, const Openings& openings, Style& style, int depth,
              const Budget& budget) {
  return BeamSearch(outlook, style, budget).run(openings, depth);
}

}  // namespace tenwide::bot
