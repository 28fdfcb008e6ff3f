#include "server/hall/handshake.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/wire/frame.hpp"

namespace tenwide::hall {
namespace {

constexpr std::size_t kShortestSecret = 16;
constexpr std::size_t kLongestSecret = 64;
constexpr std::size_t kMostOpenClaims = 50'000;

[[noreturn]] void refuse_for_storage() {
  refuse_and_close(pb::Refusal::STORAGE_UNAVAILABLE,
                   "the server cannot check names just now; try again soon");
}

}  // namespace

void Handshake::greet(Peer& peer, const pb::Hello& hello) {
  if (hello.protocol_version() == 0 || hello.protocol_version() > wire::kProtocolVersion) {
    refuse_and_close(pb::Refusal::UNSUPPORTED_VERSION,
                     fmt::format("this server speaks protocol version {}, not version {}",
                                 wire::kProtocolVersion, hello.protocol_version()));
  }
  peer.bot = hello.bot();
  peer.takes_rulesets = std::ranges::count(hello.features(), pb::FEATURE_RULESETS) > 0;
  peer.trail = std::min(hello.trail_ms(), wire::kLongestTrail);
  if (hello.name().empty()) {
    peer.state = state::Idle{};
    return;
  }
  if (const auto& refusal = peer.origin.name_refusal) refuse_and_close(refusal->code, refusal->text);
  peer.name = text::parse_name(hello.name());
  if (!peer.name) refuse_and_close(pb::Refusal::BAD_NAME, text::kNameRule);
  if (hello.secret().size() < kShortestSecret || hello.secret().size() > kLongestSecret) {
    refuse_and_close(pb::Refusal::BAD_SECRET, "a name needs a secret of 16 to 64 bytes");
  }
  if (claims_.size() >= kMostOpenClaims) refuse_for_storage();

  // Charged now and refunded later, or many claims at once would all find the bucket full.
  OpenClaim& claim = claims_[++context_.last_request_id] = {.peer = peer.id};
  if (!peer.origin.loopback && new_names_[peer.origin.address].take(new_name_rate(), context_.now)) {
    claim.charged_address = peer.origin.address;
  }
  peer.state = state::Claiming{};
  context_.host.ask_store(store::Claim{.request_id = context_.last_request_id,
                                       .name = *peer.name,
                                       .secret = hello.secret(),
                                       .may_be_new = peer.origin.loopback || claim.charged_address});
}

Peer* Handshake::take_answer(const store::Claimed& claimed) {
  const auto claim = claims_.extract(claimed.request_id);
  if (claim.empty()) return nullptr;
  if (const auto& address = claim.mapped().charged_address;
      address && claimed.status != store::Claimed::Status::New) {
    new_names_[*address].give_back(new_name_rate());
  }
  return context_.find_peer(claim.mapped().peer);
}

void Handshake::admit(Peer& peer, const store::Claimed& claimed) {
  using Status = store::Claimed::Status;
  switch (claimed.status) {
    case Status::Taken:
      refuse_and_close(pb::Refusal::NAME_TAKEN,
                       fmt::format("the name {} belongs to someone else on this server", peer.name->shown));
    case Status::Banned:
      refuse_and_close(pb::Refusal::BANNED,
                       fmt::format("the name {} is banned from this server", peer.name->shown));
    case Status::NewRefused:
      refuse_and_close(pb::Refusal::TOO_MANY_NAMES,
                       "too many new names have come from your address; try again later");
    case Status::Unavailable: refuse_for_storage();
    case Status::New:
    case Status::Known: peer.name->shown = claimed.shown; peer.state = state::Idle{};
  }
}

void Handshake::sweep() {
  std::erase_if(new_names_,
                [&](const auto& entry) { return entry.second.full(new_name_rate(), context_.now); });
}

Rate Handshake::new_name_rate() const {
  return {
      .count = context_.limits.new_names_per_hour, .per = kHour, .burst = context_.limits.new_names_per_hour};
}

}  // namespace tenwide::hall
