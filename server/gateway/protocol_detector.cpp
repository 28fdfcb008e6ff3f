#include "server/gateway/protocol_detector.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "common/wire/frame.hpp"
#include "common/wire/refusal.hpp"
#include "server/gateway/refusal.hpp"

namespace tenwide::gateway {
namespace {

constexpr std::array<std::string_view, 9> kHttpOpenings{"GET ",   "HEAD ",    "POST ",    "PUT ",  "DELETE ",
                                                        "PATCH ", "OPTIONS ", "CONNECT ", "TRACE "};

}  // namespace

void ProtocolDetector::received(std::string_view bytes) {
  opening_ += bytes;
  const std::string_view opening = opening_;
  const auto opens = [&](std::string_view start) { return opening.starts_with(start); };
  const auto may_open = [&](std::string_view start) { return start.starts_with(opening); };

  if (opens(wire::kMagic)) {
    if (!transport_.encrypted() && !net::in_scope(protocols_.unencrypted, transport_.remote())) {
      return refuse(pb::Refusal::TLS_REQUIRED, "this server takes the game protocol only over TLS");
    }
    switch_protocol(protocols_.game(transport_), opening.substr(wire::kMagic.size()));
  } else if (std::ranges::any_of(kHttpOpenings, opens)) {
    switch_protocol(protocols_.http(transport_), opening);
  } else if (!may_open(wire::kMagic) && std::ranges::none_of(kHttpOpenings, may_open)) {
    refuse(pb::Refusal::NOT_TENWIDE,
           "this is a Tenwide server, and that opened neither its protocol nor HTTP");
  }
}

void ProtocolDetector::reject(const net::Rejection& rejection) {
  refuse(refusal_code(rejection.reason), rejection.text);
}

void ProtocolDetector::refuse(pb::Refusal::Code code, std::string_view text) {
  if (rejection_) {
    code = refusal_code(rejection_->reason);
    text = rejection_->text;
  }
  transport_.write(wire::frame_of(wire::fatal_refusal(code, text)));
  transport_.finish(code == pb::Refusal::SHUTTING_DOWN ? "" : text);
}

void ProtocolDetector::switch_protocol(std::unique_ptr<net::Protocol> next, std::string_view bytes) {
  net::Protocol& protocol = *next;
  const std::unique_ptr<net::Protocol> self = transport_.switch_protocol(std::move(next));
  if (rejection_) return protocol.reject(*rejection_);
  protocol.received(bytes);
}

}  // namespace tenwide::gateway
