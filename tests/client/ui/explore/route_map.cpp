#include "tests/client/ui/explore/route_map.hpp"

#include <algorithm>
#include <limits>
#include <queue>

namespace tenwide::explore {

void RouteMap::note_try(int from, int move) {
  moves_.resize(std::max<std::size_t>(moves_.size(), from + 1));
  ++moves_[from][move].tries;
}

void RouteMap::note_arrival(int from, int move, int to) {
  moves_.resize(std::max<std::size_t>(moves_.size(), to + 1));
  if (to != from) ++moves_[from][move].arrivals[to];
}

int RouteMap::tries(int from, int move) const {
  if (from >= std::ssize(moves_)) return 0;
  const auto found = moves_[from].find(move);
  return found == moves_[from].end() ? 0 : found->second.tries;
}

std::vector<RouteMap::Leg> RouteMap::best_route(int from, const std::function<double(int)>& cost) const {
  if (from >= std::ssize(moves_)) return {};
  struct Reached {
    double length = std::numeric_limits<double>::infinity();
    int before = 0;
    int move = 0;
  };
  std::vector<Reached> reached(moves_.size());
  reached[from].length = 0;
  using Entry = std::pair<double, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  Entry best{std::numeric_limits<double>::infinity(), from};
  for (open.emplace(0, from); !open.empty() && open.top().first < best.first;) {
    const auto [length, state] = open.top();
    open.pop();
    if (length > reached[state].length) continue;
    best = std::min(best, Entry{length + cost(state), state});
    for (const auto& [move, outcomes] : moves_[state]) {
      for (const auto& [to, arrivals] : outcomes.arrivals) {
        const double odds = static_cast<double>(outcomes.tries) / arrivals;
        if (length + odds * odds >= reached[to].length) continue;
        reached[to] = {length + odds * odds, state, move};
        open.emplace(reached[to].length, to);
      }
    }
  }
  std::vector<Leg> route;
  for (int state = best.second; state != from; state = reached[state].before) {
    route.push_back({reached[state].move, state});
  }
  std::ranges::reverse(route);
  return route;
}

}  // namespace tenwide::explore
