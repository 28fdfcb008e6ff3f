#include "server/gateway/protocol_detector.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "common/base/ascii.hpp"
#include "common/wire/frame.hpp"
#include "common/wire/refusal.hpp"
#include "server/gateway/refusal.hpp"

namespace tenwide::gateway {
namespace {

enum class HttpLikeness : std::uint8_t { No, TooShortToTell, Yes };

/// An unknown method counts if a target follows it, so that it is refused in HTTP.
HttpLikeness http_likeness(std::string_view opening) {
  constexpr std::array<std::string_view, 9> kMethods{"GET",   "HEAD",    "POST",    "PUT",  "DELETE",
                                                     "PATCH", "OPTIONS", "CONNECT", "TRACE"};
  constexpr std::string_view kInToken = "abcdefghijklmnopqrstuvwxyz0123456789!#$%&'*+-.^_`|~";
  constexpr std::size_t kLongestMethod = 64;
  // RFC 9112 asks a server to skip an empty line before a request.
  if (opening == "\r") return HttpLikeness::TooShortToTell;
  if (opening.starts_with("\r\n")) opening.remove_prefix(2);

  const std::string_view method = opening.substr(0, opening.find(' '));
  const auto in_token = [&](char one) { return kInToken.find(ascii_lower(one)) != std::string_view::npos; };
  if (method.size() > kLongestMethod || opening.starts_with(' ') || !std::ranges::all_of(method, in_token)) {
    return HttpLikeness::No;
  }
  if (method.size() == opening.size()) {
    // Methods are in capitals by convention, so other text need not wait for its refusal.
    const bool lower_case = std::ranges::any_of(method, [](char one) { return one >= 'a' && one <= 'z'; });
    return lower_case ? HttpLikeness::No : HttpLikeness::TooShortToTell;
  }
  if (std::ranges::count(kMethods, method) > 0) return HttpLikeness::Yes;
  const std::string_view target = opening.substr(method.size() + 1);
  for (const std::string_view start : {"/", "*", "http"}) {
    if (equal_ignoring_case(target.substr(0, start.size()), start.substr(0, target.size()))) {
      return target.size() < start.size() ? HttpLikeness::TooShortToTell : HttpLikeness::Yes;
    }
  }
  return HttpLikeness::No;
}

}  // namespace

void ProtocolDetector::received(std::string_view bytes) {
  opening_ += bytes;
  const std::string_view opening = opening_;
  if (opening.starts_with(wire::kMagic)) {
    if (const auto refusal = protocols_.names.refusal_for({transport_.remote(), transport_.encrypted()})) {
      return refuse(refusal->code, refusal->text);
    }
    return switch_protocol(protocols_.game(transport_), opening.substr(wire::kMagic.size()));
  }
  const HttpLikeness http = http_likeness(opening);
  if (http == HttpLikeness::Yes) return switch_protocol(protocols_.http(transport_), opening);
  if (http == HttpLikeness::No && !wire::kMagic.starts_with(opening)) {
    refuse(pb::Refusal::NOT_TENWIDE,
           "this is a Tenwide server, and that opened neither its protocol nor HTTP");
  }
}

void ProtocolDetector::reject(const net::Rejection& rejection) {
  refuse(refusal_code(rejection.reason), rejection.text);
  // Browsers open spare connections. Chromium would later send a request on this one and take the refusal for
  // a broken answer, but it tries a new connection if its write fails.
  if (opening_.empty() && !rejection_) transport_.reset();
}

void ProtocolDetector::refuse(pb::Refusal::Code code, std::string_view text) {
  if (rejection_) {
    code = refusal_code(rejection_->reason);
    text = rejection_->text;
  }
  protocols_.refused(code);
  transport_.write(wire::frame_of(wire::fatal_refusal(code, text)));
  transport_.finish(code == pb::Refusal::SHUTTING_DOWN ? "" : text);
}

void ProtocolDetector::switch_protocol(std::unique_ptr<net::Protocol> next, std::string_view bytes) {
  net::Protocol& protocol = *next;
  const std::unique_ptr<net::Protocol> self = transport_.switch_protocol(std::move(next));
  if (rejection_) return protocol.reject_opening(bytes, *rejection_);
  protocol.received(bytes);
}

}  // namespace tenwide::gateway
