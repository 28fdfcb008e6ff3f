#include "server/hall/cluster/node_requests.hpp"

#include <utility>
#include <vector>

namespace tenwide::hall {

void NodeRequests::ask(const store::NodeAddress& node, pb::ToHost request, OnAnswer on_answer) {
  constexpr Millis kPatience = 3 * kSecond;
  request.set_id(++hall_.context.last_request_id);
  open_[request.id()] = {node.id, hall_.context.now + kPatience, std::move(on_answer)};
  timer_.set_if_idle(hall_.context.now + kPatience);
  hall_.host.send_to_host(node, request);
}

void NodeRequests::answered(const pb::ToEntry& answer) {
  if (const auto question = open_.extract(answer.id())) question.mapped().on_answer(&answer);
}

void NodeRequests::lost(store::NodeId node) {
  give_up_if([&](const NodeQuestion& one) { return one.node == node; });
}

void NodeRequests::give_up_if(const std::function<bool(const NodeQuestion&)>& chosen) {
  std::vector<OnAnswer> given_up;
  for (auto next = open_.begin(); next != open_.end();) {
    const auto question = next++;
    if (chosen(question->second)) given_up.push_back(std::move(open_.extract(question).mapped().on_answer));
  }
  if (!open_.empty()) timer_.set(open_.begin()->second.deadline);
  for (const OnAnswer& on_answer : given_up) on_answer(nullptr);
}

}  // namespace tenwide::hall
