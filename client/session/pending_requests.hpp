#pragma once

#include <optional>
#include <set>

#include "client/session/answer_matcher.hpp"
#include "client/session/request.hpp"

namespace tenwide::client {

/// The requests that the server has not answered yet. Whichever release the server is, an answer has its
/// request's id once it has been through `settle`.
class PendingRequests {
 public:
  /// A new link is up, and nothing that was sent over the last one will be answered.
  void restart(bool server_has_ids);
  /// Records a request that is about to be sent, and writes its id into it if the server takes ids.
  RequestId add(pb::ClientMessage& request);
  /// Ends the request that a message answers. Returns false if it claims to answer one that was never sent.
  [[nodiscard]] bool settle(pb::ServerMessage& message);

  [[nodiscard]] bool contains(RequestId id) const { return ids_.contains(id); }
  /// If not, a request with no answer of its own ends only when a later one is answered.
  [[nodiscard]] bool server_sends_done() const { return !matcher_; }

 private:
  RequestId last_id_ = 0;
  std::set<RequestId> ids_;
  std::optional<AnswerMatcher> matcher_;
};

}  // namespace tenwide::client
