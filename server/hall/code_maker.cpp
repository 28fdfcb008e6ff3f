#include "server/hall/code_maker.hpp"

namespace tenwide::hall {
namespace {

constexpr Millis kPairingCodeLife = 10 * kMinute;
/// Each code costs a write to the disk.
constexpr Rate kNewCodeRate{.count = 10, .per = kMinute, .burst = 10};
constexpr std::size_t kMostUnstoredCodes = 1024;
constexpr std::string_view kCannotKeepCode = "the server cannot keep a code just now; try again soon";

}  // namespace

void CodeMaker::ask(Peer& peer, const pb::CodeRequest& request) {
  const text::Name& name = name_of(peer);
  if (!pb::CodeKind_IsValid(request.kind()))
    throw Refused(pb::Refusal::BAD_CODE, "this server does not make that kind of code");
  if (unstored_.size() >= kMostUnstoredCodes)
    throw Refused(pb::Refusal::STORAGE_UNAVAILABLE, std::string(kCannotKeepCode));
  if (!peer.new_codes.take(kNewCodeRate, context_.now))
    throw Refused(pb::Refusal::TOO_FAST, "more than 10 new codes a minute");

  const bool pairing = request.kind() == pb::CODE_PAIRING;
  store::MakeCode make{.request_id = ++context_.last_request_id,
                       .name = name,
                       .secret = peer.secret,
                       .kind = request.kind(),
                       .code = text::code_from_random(context_.host.random_bytes(
                           pairing ? text::kOneTimeCodeLength : text::kRecoveryCodeLength)),
                       .made_at = context_.host.unix_time()};
  Entry& entry = unstored_[make.request_id] = {.request = context_.defer()};
  entry.code.set_kind(make.kind);
  entry.code.set_code(make.code.text);
  if (pairing) {
    make.expires_at = make.made_at + kPairingCodeLife;
    entry.code.set_expires_in_ms(kPairingCodeLife);
  }
  context_.host.ask_store(std::move(make));
}

void CodeMaker::answered(const store::CodeMade& made) {
  const auto entry = unstored_.extract(made.request_id);
  if (entry.empty()) return;
  const OpenRequest& request = entry.mapped().request;
  switch (made.status) {
    case store::CodeMade::State::Unavailable:
      return context_.refuse(request, pb::Refusal::STORAGE_UNAVAILABLE, kCannotKeepCode);
    case store::CodeMade::State::NotHolder:
      return context_.refuse(request, pb::Refusal::NAME_TAKEN, "this device no longer has that name");
    case store::CodeMade::State::Made: break;
  }
  pb::ServerMessage message;
  *message.mutable_new_code() = entry.mapped().code;
  context_.answer(request, std::move(message));
}

}  // namespace tenwide::hall
