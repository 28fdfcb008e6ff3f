#include "server/hall/room_chat.hpp"

#include <utility>

#include "common/text/unicode.hpp"
#include "server/hall/rights.hpp"

namespace tenwide::hall {
namespace {

/// From everyone together, so that a full room cannot flood its members.
constexpr Rate kRoomChatRate{.count = 5, .per = kSecond, .burst = 10};

constexpr const char* kTooMuchChat = "too many chat messages; wait a moment";

}  // namespace

pb::ServerMessage chat_message(const std::string& name, const std::string& text) {
  pb::ServerMessage message;
  message.mutable_chat()->set_name(name);
  message.mutable_chat()->set_text(text);
  return message;
}

void chat_motd(const Context& context, Peer& peer) {
  if (peer.takes_moderation || context.settings.motd.empty() || std::exchange(peer.chatted_motd, true))
    return;
  context.send(peer.id, chat_message(context.settings.server_name, context.settings.motd));
}

void charge_for_chat(const Context& context, Peer& speaker) {
  const Rate rate{
      .count = context.limits.chats_per_minute, .per = kMinute, .burst = context.limits.chat_burst};
  if (!speaker.chats.take(rate, context.now)) throw Refused(pb::Refusal::TOO_FAST, kTooMuchChat);
}

pb::ServerMessage RoomChat::take(const Context& context, Peer& speaker, const pb::Say& say) {
  const text::Name& name = name_of(speaker);
  require_may_chat(context, name);
  const std::string said = text::tidy_message(say.text()).value_or("");
  if (said.empty()) throw Refused(pb::Refusal::BAD_CHAT, "a chat message is 1 to 200 characters");
  charge_for_chat(context, speaker);
  if (!allowance_.take(kRoomChatRate, context.now)) throw Refused(pb::Refusal::TOO_FAST, kTooMuchChat);
  return chat_message(name.shown, said);
}

}  // namespace tenwide::hall
