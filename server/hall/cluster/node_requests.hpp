#pragma once

#include <functional>
#include <map>

#include "server/hall/cluster/hall_parts.hpp"

namespace tenwide::hall {

/// Questions to other nodes. Each gets its answer, or else null when its link breaks or it has waited too
/// long.
class NodeRequests {
 public:
  using OnAnswer = std::function<void(const pb::ToEntry*)>;

  explicit NodeRequests(const HallParts& hall) : hall_(hall) {}

  void ask(const store::NodeAddress& node, pb::ToHost request, OnAnswer on_answer);
  void answered(const pb::ToEntry& answer);
  void lost(store::NodeId node);

 private:
  struct NodeQuestion {
    store::NodeId node = 0;
    Millis deadline = 0;
    OnAnswer on_answer;
  };

  void give_up_if(const std::function<bool(const NodeQuestion&)>& chosen);

  const HallParts& hall_;
  std::map<std::uint64_t, NodeQuestion> open_;  ///< The oldest first.
  Timer timer_{hall_.context.timers, [this] {
                 give_up_if([&](const NodeQuestion& one) { return one.deadline <= hall_.context.now; });
               }};
};

}  // namespace tenwide::hall
