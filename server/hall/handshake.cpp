#include "server/hall/handshake.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "common/wire/frame.hpp"
#include "server/hall/rights.hpp"

namespace tenwide::hall {
namespace {

constexpr std::size_t kShortestSecret = 16;
constexpr std::size_t kLongestSecret = 64;
constexpr std::size_t kMostOpenClaims = 50'000;

[[noreturn]] void refuse_for_storage() {
  refuse_and_close(pb::Refusal::STORAGE_UNAVAILABLE,
                   "the server cannot check names just now; try again soon");
}

[[noreturn]] void refuse_for_guesses() {
  refuse_and_close(pb::Refusal::TOO_MANY_GUESSES,
                   "too many wrong codes have been tried, so this one was not; try again in a minute");
}

rules::ModeId rated_mode(const Context& context) {
  const auto mode = context.modes.rated();
  return mode ? (*mode)->id : rules::ModeId{};
}

void take_name(Peer& peer, const std::string& name, const std::string& secret) {
  peer.name = text::parse_name(name);
  if (!peer.name) refuse_and_close(pb::Refusal::BAD_NAME, text::kNameRule);
  if (secret.size() < kShortestSecret || secret.size() > kLongestSecret) {
    refuse_and_close(pb::Refusal::BAD_SECRET, "a name needs a secret of 16 to 64 bytes");
  }
  peer.secret = secret;
}

void take_other_names(Peer& peer, const pb::Hello& hello) {
  constexpr std::size_t kMost = 33;
  for (const std::string& typed : hello.other_names()) {
    const auto name = text::parse_name(typed);
    if (!name || (peer.name && peer.name->key == name->key)) continue;
    if (peer.other_keys.size() < kMost && std::ranges::count(peer.other_keys, name->key) == 0)
      peer.other_keys.push_back(name->key);
  }
}

constexpr auto kFeatureFlags = std::to_array<std::pair<pb::Feature, bool Peer::*>>({
    {pb::FEATURE_RULESETS, &Peer::takes_rulesets},
    {pb::FEATURE_CODES, &Peer::takes_codes},
    {pb::FEATURE_ROOM_RULES, &Peer::takes_room_rules},
    {pb::FEATURE_PROFILES, &Peer::takes_profiles},
    {pb::FEATURE_MODERATION, &Peer::takes_moderation},
    {pb::FEATURE_SEASONS, &Peer::takes_seasons},
    {pb::FEATURE_BOARD_CHANGES, &Peer::takes_board_changes},
});

}  // namespace

void take_traits(Peer& peer, const pb::Hello& hello) {
  peer.bot = hello.bot();
  for (const auto& [feature, flag] : kFeatureFlags)
    peer.*flag = std::ranges::count(hello.features(), feature) > 0;
  peer.trail = std::min(hello.trail_ms(), wire::kLongestTrail);
}

pb::Hello traits_of(const Peer& peer) {
  pb::Hello hello;
  hello.set_bot(peer.bot);
  for (const auto& [feature, flag] : kFeatureFlags) {
    if (peer.*flag) hello.add_features(feature);
  }
  hello.set_trail_ms(peer.trail);
  return hello;
}

void Handshake::greet(Peer& peer, const pb::Hello& hello) {
  if (hello.protocol_version() == 0 || hello.protocol_version() > wire::kProtocolVersion) {
    refuse_and_close(pb::Refusal::UNSUPPORTED_VERSION,
                     fmt::format("this server speaks protocol version {}, not version {}",
                                 wire::kProtocolVersion, hello.protocol_version()));
  }
  if (const store::Sanction* const ban = address_ban(context_, peer.origin.ip)) throw address_refusal(*ban);
  take_traits(peer, hello);
  if (hello.name().empty() && !hello.has_use_code()) {
    if (context_.settings.is_private) throw invitation_required();
    peer.state = state::Idle{};
    return;
  }
  if (const auto& refusal = peer.origin.name_refusal) refuse_and_close(refusal->code, refusal->text);
  if (claims_.size() >= kMostOpenClaims) refuse_for_storage();
  if (hello.has_use_code()) return try_code(peer, hello);
  take_name(peer, hello.name(), hello.secret());
  if (context_.limits.trusts_other_names) take_other_names(peer, hello);

  // Charged now and refunded later, or many claims at once would all find the bucket full.
  OpenClaim& claim = open_claim(peer);
  const bool open = !context_.settings.is_private;
  claim.charged =
      open && !peer.origin.loopback && new_names_[claim.address].take(new_name_rate(), context_.now);
  context_.host.ask_store(store::Claim{.request_id = context_.last_request_id,
                                       .name = *peer.name,
                                       .secret = peer.secret,
                                       .may_be_new = (open && peer.origin.loopback) || claim.charged,
                                       .rated_mode = rated_mode(context_)});
}

void Handshake::try_code(Peer& peer, const pb::Hello& hello) {
  if (!hello.name().empty())
    refuse_and_close(pb::Refusal::MALFORMED, "with a code, the name belongs in use_code");
  const auto code = text::parse_code(hello.use_code().code());
  if (!code) refuse_and_close(pb::Refusal::BAD_CODE, text::kCodeRule);
  if (!hello.use_code().name().empty()) take_name(peer, hello.use_code().name(), hello.secret());
  const bool may_try = guesses_.take(peer.origin.address, *code, context_.now);
  if (!may_try && !peer.name) refuse_for_guesses();

  OpenClaim& claim = open_claim(peer);
  claim.code = code;
  claim.charged = may_try;
  const store::GivenCode given{*code, context_.host.unix_time()};
  if (!peer.name) return context_.host.ask_store(store::FindCodeOwner{context_.last_request_id, given});
  // A device that has the name already needs no code, so it gets in whatever others have guessed.
  context_.host.ask_store(store::Claim{.request_id = context_.last_request_id,
                                       .name = *peer.name,
                                       .secret = peer.secret,
                                       .may_be_new = false,
                                       .code = may_try ? std::optional(given) : std::nullopt,
                                       .rated_mode = rated_mode(context_)});
}

Handshake::OpenClaim& Handshake::open_claim(Peer& peer) {
  peer.state = state::Claiming{};
  return claims_[++context_.last_request_id] = {.peer = peer.id, .address = peer.origin.address};
}

std::optional<Handshake::OpenClaim> Handshake::take_answer(const store::Claimed& claimed) {
  auto entry = claims_.extract(claimed.request_id);
  if (entry.empty()) return std::nullopt;
  const OpenClaim& claim = entry.mapped();
  if (claim.charged && claim.code && (claimed.old_invitation || !proves_nothing(claimed)))
    guesses_.give_back(claim.address, *claim.code);
  if (claim.charged && !claim.code && claimed.status != store::Claimed::Status::New)
    new_names_[claim.address].give_back(new_name_rate());
  return std::move(entry.mapped());
}

void Handshake::admit(Peer& peer, const OpenClaim& claim, const store::Claimed& claimed) {
  using Status = store::Claimed::Status;
  if (claim.code && proves_nothing(claimed)) {
    if (!claim.charged) refuse_for_guesses();
    refuse_and_close(
        pb::Refusal::BAD_CODE,
        fmt::format("that code is wrong{}, or has {}", peer.name ? " for the name " + peer.name->shown : "",
                    claim.code->one_time() ? "been used or has expired" : "been replaced"));
  }
  if (context_.settings.is_private && proves_nothing(claimed)) throw invitation_required();
  switch (claimed.status) {
    case Status::Taken:
      refuse_and_close(pb::Refusal::NAME_TAKEN,
                       fmt::format("the name {} belongs to someone else on this server", peer.name->shown));
    case Status::Banned:
      // The reason is for the name's owner, not for whoever types the name.
      throw sanction(pb::Refusal::BANNED,
                     fmt::format("the name {} is banned from this server", peer.name->shown),
                     claimed.proved ? claimed.ban : store::Sanction{.until_ms = claimed.ban.until_ms});
    case Status::NewRefused:
      refuse_and_close(pb::Refusal::TOO_MANY_NAMES,
                       "too many new names have come from your address; try again later");
    case Status::Unavailable: refuse_for_storage();
    case Status::New:
    case Status::Known: break;
  }
  if (peer.name) peer.name->shown = claimed.shown;
  peer.rating = claimed.rating;
  peer.state = state::Idle{};
  if (peer.name) log_address(peer);
}

/// Neither the secret nor any code was right. A private server does not even say that a name is banned then.
bool Handshake::proves_nothing(const store::Claimed& claimed) const {
  using enum store::Claimed::Status;
  if (claimed.invited) return false;
  return claimed.status == Taken || claimed.status == NewRefused ||
         (claimed.status == Banned && !claimed.proved && context_.settings.is_private);
}

/// Once an hour, so that reconnecting cannot fill the log.
void Handshake::log_address(const Peer& peer) {
  if (context_.now - logged_since_ >= kHour) {
    logged_.clear();
    logged_since_ = context_.now;
  }
  const auto [line, is_new] =
      logged_.insert(fmt::format("{}: connected as {}", peer.origin.address, peer.name->shown));
  if (is_new) context_.host.log(*line);
}

void Handshake::sweep() {
  std::erase_if(new_names_,
                [&](const auto& entry) { return entry.second.full(new_name_rate(), context_.now); });
  guesses_.sweep(context_.now);
}

Rate Handshake::new_name_rate() const {
  return {
      .count = context_.limits.new_names_per_hour, .per = kHour, .burst = context_.limits.new_names_per_hour};
}

}  // namespace tenwide::hall
