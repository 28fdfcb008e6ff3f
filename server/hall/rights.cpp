#include "server/hall/rights.hpp"

#include "common/text/format.hpp"

namespace tenwide::hall {
namespace {

bool chat_is_off(const Context& context) {
  return !context.settings.chat || context.community.chat_off;
}

const store::Sanction* mute_of(const Context& context, const text::Name& name) {
  const auto found = context.community.mutes.find(name.key);
  const bool muted =
      found != context.community.mutes.end() && found->second.in_force(context.host.unix_time());
  return muted ? &found->second : nullptr;
}

std::string with_terms(std::string_view text, const store::Sanction& terms) {
  std::string whole(text);
  if (terms.until_ms != 0) whole += " until " + text::iso_time(terms.until_ms);
  if (!terms.reason.empty()) whole += ": " + terms.reason;
  return whole;
}

}  // namespace

PeerRights rights_of(const Context& context, const Peer& peer) {
  return {.moderator = peer.name && context.community.moderators.contains(peer.name->key),
          .chat_off = chat_is_off(context),
          .muted = peer.name && mute_of(context, *peer.name) != nullptr};
}

pb::Rights rights_message(const PeerRights& rights) {
  pb::Rights message;
  message.set_moderator(rights.moderator);
  message.set_chat_off(rights.chat_off);
  message.set_muted(rights.muted);
  return message;
}

const store::Sanction* address_ban(const Context& context, const ip::IpAddress& address) {
  const auto* const ban = context.community.ban_around({address}, context.host.unix_time());
  return ban != nullptr ? &ban->second : nullptr;
}

Refused sanction(pb::Refusal::Code code, std::string_view text, const store::Sanction& terms) {
  return {code, with_terms(text, terms), Refused::Then::Close, terms};
}

Refused address_refusal(const store::Sanction& ban) {
  return sanction(pb::Refusal::BANNED, "your address is banned from this server", ban);
}

Refused invitation_required() {
  return fatal(pb::Refusal::INVITATION_REQUIRED,
               "this server is private: connect under a name that you have here, or ask its operator for an "
               "invitation; release 1.0 needs an update to use one, or to watch");
}

void require_may_chat(const Context& context, const text::Name& name) {
  if (chat_is_off(context)) throw Refused(pb::Refusal::CHAT_OFF, "chat is turned off on this server");
  if (const store::Sanction* const mute = mute_of(context, name))
    throw Refused(pb::Refusal::MUTED, with_terms("you are muted", *mute), Refused::Then::GoOn, *mute);
}

}  // namespace tenwide::hall
