#include "common/wire/refusal.hpp"

namespace tenwide::wire {

pb::ServerMessage fatal_refusal(pb::Refusal::Code code, std::string_view text) {
  pb::ServerMessage message = refusal_of(pb::ClientMessage::KIND_NOT_SET, code, text);
  message.mutable_refusal()->set_fatal(true);
  return message;
}

pb::ServerMessage refusal_of(pb::ClientMessage::KindCase request, pb::Refusal::Code code,
                             std::string_view text) {
  pb::ServerMessage message;
  pb::Refusal& refusal = *message.mutable_refusal();
  refusal.set_code(code);
  refusal.set_text(std::string(text));
  refusal.set_request(request);
  return message;
}

}  // namespace tenwide::wire
