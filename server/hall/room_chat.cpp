#include "server/hall/room_chat.hpp"

#include "common/text/unicode.hpp"

namespace tenwide::hall {
namespace {

constexpr std::size_t kLongestChat = 200;
/// From everyone together, so that a full room cannot flood its members.
constexpr Rate kRoomChatRate{.count = 5, .per = kSecond, .burst = 10};

}  // namespace

pb::ServerMessage RoomChat::take(const Context& context, Peer& speaker, const pb::Say& say) {
  std::u32string characters = text::decode(say.text()).value_or(U"");
  // Dropped rather than refused, since emoji are typed with invisible joiners and selectors.
  std::erase_if(characters, text::is_invisible);
  pb::ServerMessage message;
  message.mutable_chat()->set_name(name_of(speaker).shown);
  message.mutable_chat()->set_text(text::trimmed(text::encode(characters)));
  if (message.chat().text().empty() || characters.size() > kLongestChat) {
    throw Refused(pb::Refusal::BAD_CHAT, "a chat message is 1 to 200 characters");
  }
  const Rate rate{
      .count = context.limits.chats_per_minute, .per = kMinute, .burst = context.limits.chat_burst};
  if (!speaker.chats.take(rate, context.now) || !allowance_.take(kRoomChatRate, context.now)) {
    throw Refused(pb::Refusal::TOO_FAST, "too many chat messages; wait a moment");
  }
  return message;
}

}  // namespace tenwide::hall
