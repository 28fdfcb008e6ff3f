#include "server/net/reception.hpp"

#include <algorithm>
#include <array>

#include "common/wire/frame.hpp"
#include "common/wire/refusal.hpp"

namespace tenwide::net {
namespace {

constexpr std::array<std::string_view, 9> kHttpOpenings{"GET ",   "HEAD ",    "POST ",    "PUT ",  "DELETE ",
                                                        "PATCH ", "OPTIONS ", "CONNECT ", "TRACE "};

}  // namespace

void Reception::received(std::string_view bytes) {
  opening_ += bytes;
  const std::string_view opening = opening_;
  const auto opens = [&](std::string_view start) { return opening.starts_with(start); };
  const auto may_open = [&](std::string_view start) { return start.starts_with(opening); };

  if (opens(wire::kMagic)) {
    if (!link_.encrypted() && !reaches(services_.unencrypted, link_.caller())) {
      return refuse(pb::Refusal::TLS_REQUIRED, "this server takes the game protocol only over TLS");
    }
    hand_over(services_.game(link_), opening.substr(wire::kMagic.size()));
  } else if (std::ranges::any_of(kHttpOpenings, opens)) {
    hand_over(services_.http(link_), opening);
  } else if (!may_open(wire::kMagic) && std::ranges::none_of(kHttpOpenings, may_open)) {
    refuse(pb::Refusal::NOT_TENWIDE,
           "this is a Tenwide server, and that opened neither its protocol nor HTTP");
  }
}

void Reception::refuse(pb::Refusal::Code code, std::string_view text) {
  const Rebuff given = rebuff_.value_or(Rebuff{code, text});
  link_.write(wire::frame_of(wire::fatal_refusal(given.code, given.text)));
  link_.finish(given.code == pb::Refusal::SHUTTING_DOWN ? "" : given.text);
}

void Reception::hand_over(std::unique_ptr<Protocol> next, std::string_view bytes) {
  Protocol& protocol = *next;
  const std::unique_ptr<Protocol> self = link_.hand_over(std::move(next));
  if (rebuff_) return protocol.refuse(rebuff_->code, rebuff_->text);
  protocol.received(bytes);
}

}  // namespace tenwide::net
