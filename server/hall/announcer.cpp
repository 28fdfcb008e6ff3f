#include "server/hall/announcer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "server/hall/rights.hpp"
#include "server/hall/room_chat.hpp"

namespace tenwide::hall {
namespace {

constexpr Millis kAnnouncementLife = 10 * kMinute;

pb::ServerMessage notice_of(pb::Notice::Kind kind, const std::string& text) {
  pb::ServerMessage message;
  message.mutable_notice()->set_kind(kind);
  message.mutable_notice()->set_text(text);
  return message;
}

}  // namespace

std::size_t Announcer::say(const std::string& name, const std::string& text) {
  latest_ = text;
  latest_until_ms_ = context_.host.unix_time() + kAnnouncementLife;
  pb::ServerMessage notice = notice_of(pb::Notice::SAID, text);
  notice.mutable_notice()->set_name(name);
  return tell_all(notice, text);
}

void Announcer::tell_motd() const {
  tell_all(notice_of(pb::Notice::MOTD, context_.settings.motd), context_.settings.motd);
}

void Announcer::tell_drain() const {
  const pb::ServerMessage notice = drain_notice();
  tell_all(notice, notice.notice().text());
}

void Announcer::tell_drain(const Peer& peer) const {
  if (context_.drain_ends_at && !context_.handing_over && peer.takes_moderation)
    context_.send(peer.id, drain_notice());
}

void Announcer::tell_rights() const {
  for (auto& [id, peer] : context_.peers) {
    if (!peer.takes_moderation || !peer.welcomed() || peer.guest) continue;
    const PeerRights rights = rights_of(context_, peer);
    if (std::exchange(peer.told_rights, rights) == rights) continue;
    pb::ServerMessage message;
    *message.mutable_rights() = rights_message(rights);
    context_.send(id, message);
  }
}

std::optional<std::string> Announcer::latest() const {
  return context_.host.unix_time() < latest_until_ms_ ? std::optional(latest_) : std::nullopt;
}

pb::ServerMessage Announcer::drain_notice() const {
  const Millis left = std::max<Millis>(0, *context_.drain_ends_at - context_.now);
  pb::ServerMessage notice =
      notice_of(pb::Notice::DRAINING,
                fmt::format("The server stops within {} seconds. Matches may finish, but nothing new starts.",
                            left / kSecond));
  notice.mutable_notice()->set_in_ms(left);
  return notice;
}

std::size_t Announcer::tell_all(const pb::ServerMessage& notice, const std::string& as_chat) const {
  const Frames frames = frames_of(notice);
  const Frames chat = frames_of(chat_message(context_.settings.server_name, as_chat));
  std::size_t told = 0;
  for (const auto& [id, peer] : context_.peers) {
    // A guest hears a notice from its own node, which cannot tell whether it is in a room.
    if (peer.takes_moderation ? !peer.welcomed() || peer.guest : peer.room() == nullptr || as_chat.empty())
      continue;
    context_.host.send(id, peer.takes_moderation ? frames : chat, Slot::MustArrive);
    ++told;
  }
  return told;
}

}  // namespace tenwide::hall
