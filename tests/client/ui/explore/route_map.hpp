#pragma once

#include <functional>
#include <map>
#include <optional>
#include <vector>

namespace tenwide::explore {

/// Which moves have led from which states to which, and how often. States and moves are numbers.
class RouteMap {
 public:
  struct Leg {
    int move = 0;
    int to = 0;
  };

  void note_try(int from, int move);
  /// A try may lead through several states.
  void note_arrival(int from, int move, int to);
  [[nodiscard]] int tries(int from, int move) const;

  /// The route to the state for which the length of the route plus its `cost` is least. A move that seldom
  /// has the outcome wanted counts as long. The route is empty if that state is `from`.
  [[nodiscard]] std::vector<Leg> best_route(int from, const std::function<double(int)>& cost) const;

 private:
  struct Outcomes {
    int tries = 0;
    std::map<int, int> arrivals;
  };

  std::vector<std::map<int, Outcomes>> moves_;  // By state.
};

}  // namespace tenwide::explore
