#include "client/session/pending_requests.hpp"

namespace tenwide::client {

void PendingRequests::restart(bool server_has_ids) {
  ids_.clear();
  matcher_.reset();
  if (!server_has_ids) matcher_.emplace();
}

RequestId PendingRequests::add(pb::ClientMessage& request) {
  ids_.insert(++last_id_);
  if (matcher_) {
    matcher_->sent(last_id_, request.kind_case());
  } else {
    request.set_id(last_id_);
  }
  return last_id_;
}

bool PendingRequests::settle(pb::ServerMessage& message) {
  if (matcher_) {
    for (const RequestId earlier : matcher_->match(message)) ids_.erase(earlier);
  }
  ids_.erase(message.request_id());
  return message.request_id() <= last_id_;
}

}  // namespace tenwide::client
