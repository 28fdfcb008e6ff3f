#include "client/session/code_requests.hpp"

namespace tenwide::client {

void CodeRequests::ask(pb::CodeKind kind) {
  model_.new_code.reset();
  wanted_ = kind;
  send();
}

void CodeRequests::send() {
  id_ = 0;
  if (!wanted_ || !connection_.online()) return;
  if (!model_.server_has(pb::FEATURE_CODES)) {
    wanted_.reset();
    return refusals_.add(pb::ClientMessage::kCode, pb::Refusal::SERVER_TOO_OLD, kNoCodes);
  }
  pb::ClientMessage request;
  request.mutable_code()->set_kind(*wanted_);
  id_ = connection_.send(request);
}

void CodeRequests::on_message(const pb::ServerMessage& message) {
  if (!wanted_ || id_ == 0 || message.request_id() != id_) return;
  const pb::CodeKind kind = *wanted_;
  wanted_.reset();
  if (!message.has_new_code()) return;
  const pb::NewCode& made = message.new_code();
  const auto code = text::parse_code(made.code());
  // A pairing code goes into a link, where a recovery code must never be.
  if (!code || code->one_time() != (kind == pb::CODE_PAIRING))
    return connection_.protocol_error("a code that is not of the kind asked for");
  model_.new_code = {.code = *code};
  if (kind == pb::CODE_PAIRING) {
    model_.new_code->expires_at = connection_.now() + made.expires_in_ms();
  } else {
    model_.welcome->set_has_recovery_code(true);
  }
}

}  // namespace tenwide::client
