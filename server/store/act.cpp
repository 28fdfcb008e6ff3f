#include "server/store/act.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "common/base/ascii.hpp"
#include "common/text/format.hpp"
#include "common/text/unicode.hpp"

namespace tenwide::store {
namespace {

using ActCommand = std::pair<pb::Moderate::Act, std::string_view>;

constexpr auto kActCommands = std::to_array<ActCommand>({
    {pb::Moderate::SAY, "say"},
    {pb::Moderate::KICK, "kick"},
    {pb::Moderate::MUTE, "mute"},
    {pb::Moderate::UNMUTE, "unmute"},
    {pb::Moderate::BAN, "ban"},
    {pb::Moderate::UNBAN, "unban"},
    {pb::Moderate::BAN_ADDRESS, "ban-address"},
    {pb::Moderate::UNBAN_ADDRESS, "unban-address"},
    {pb::Moderate::CLOSE_ROOM, "close-room"},
    {pb::Moderate::APPROVE, "approve"},
    {pb::Moderate::REMOVE_GAME, "remove-game"},
    {pb::Moderate::RESTORE_GAME, "restore-game"},
    {pb::Moderate::DISMISS, "dismiss"},
    {pb::Moderate::CHAT_OFF, "chat-off"},
    {pb::Moderate::CHAT_ON, "chat-on"},
    {pb::Moderate::DRAIN, "drain"},
});

[[noreturn]] void throw_invalid(const std::string& why) {
  throw StoreError(StoreFault::Invalid, why);
}

ip::IpRange checked_range(std::string_view typed) {
  const auto range = ip::parse_range(text::trimmed(typed));
  if (!range) throw_invalid(fmt::format("\"{}\" is no address: {}", text::printable(typed), ip::kRangeRule));
  return *range;
}

std::int64_t checked_report_id(std::string_view typed) {
  const std::string digits = text::trimmed(typed);
  const char* const end = digits.data() + digits.size();
  std::int64_t id = 0;
  const auto parsed = std::from_chars(digits.data(), end, id);
  if (parsed.ec != std::errc{} || parsed.ptr != end || id <= 0)
    throw_invalid(fmt::format("\"{}\" is not the number of a report", text::printable(typed)));
  return id;
}

std::int64_t checked_term(const pb::Moderate& asked) {
  const auto within = [&](std::int64_t longest, const char* rule) {
    if (std::cmp_greater(asked.for_ms(), longest)) throw_invalid(rule);
    return static_cast<std::int64_t>(asked.for_ms());
  };
  switch (asked.act()) {
    case pb::Moderate::MUTE:
    case pb::Moderate::BAN:
    case pb::Moderate::BAN_ADDRESS:
      return within(kLongestTermMs, "a ban or a mute lasts at most 3650 days, or else has no end");
    case pb::Moderate::DRAIN: return within(kMsPerDay, "a drain lasts at most a day");
    default: return 0;
  }
}

[[noreturn]] void throw_bad_reason() {
  throw_invalid(
      fmt::format("a reason or a message is one line of at most {} characters, with no control ones",
                  text::kLongestMessage));
}

std::string visible_reason(std::string_view typed) {
  auto tidy = text::tidy_message(typed);
  if (!tidy) throw_bad_reason();
  return *std::move(tidy);
}

bool is_live(pb::Moderate::Act kind) {
  return kind == pb::Moderate::SAY || kind == pb::Moderate::KICK || kind == pb::Moderate::CLOSE_ROOM ||
         kind == pb::Moderate::DRAIN;
}

/// An address is longer than a name may be.
std::string filter_from(std::string_view typed) {
  if (const auto name = text::parse_name(typed)) return name->key;
  std::string filter = text::printable(text::trimmed(typed));
  std::ranges::transform(filter, filter.begin(), ascii_lower);
  return filter;
}

void take_subject(Act& act, const std::string& typed) {
  switch (act.kind) {
    case pb::Moderate::KICK:
    case pb::Moderate::MUTE:
    case pb::Moderate::UNMUTE:
    case pb::Moderate::BAN:
    case pb::Moderate::UNBAN:
    case pb::Moderate::CLOSE_ROOM:
      act.name = checked_name(typed);
      act.subject = act.name.key;
      return;
    case pb::Moderate::BAN_ADDRESS:
    case pb::Moderate::UNBAN_ADDRESS:
      act.range = checked_range(typed);
      act.subject = act.range.text();
      return;
    case pb::Moderate::APPROVE:
    case pb::Moderate::REMOVE_GAME:
    case pb::Moderate::RESTORE_GAME: act.subject = tidy_game_id(typed); return;
    case pb::Moderate::DISMISS:
      act.report = checked_report_id(typed);
      act.subject = std::to_string(act.report);
      return;
    default:
      if (is_list(act.kind)) act.subject = filter_from(typed);
  }
}

}  // namespace

Act checked_act(const pb::Moderate& asked) {
  Act act{.kind = asked.act(), .offset = asked.offset()};
  if (!is_list(act.kind) && command_of(act.kind).empty()) throw_invalid("this server knows no such act");
  take_subject(act, asked.subject());
  // The hall has taken the text of a live act already, which must not then escape the log.
  act.reason = is_live(act.kind) ? visible_reason(asked.text()) : checked_reason(asked.text());
  if (act.kind == pb::Moderate::SAY && act.reason.empty()) throw_invalid("there is nothing to say");
  act.for_ms = checked_term(asked);
  return act;
}

text::Name checked_name(std::string_view typed) {
  const auto name = text::parse_name(typed);
  if (!name) throw_invalid(fmt::format("\"{}\" is not a name: {}", text::printable(typed), text::kNameRule));
  return *name;
}

std::string checked_reason(std::string_view typed) {
  const auto is_control = [](unsigned char byte) { return byte < ' ' || byte == 0x7F; };
  if (std::ranges::any_of(typed, is_control)) throw_bad_reason();
  return visible_reason(typed);
}

std::string tidy_game_id(std::string_view typed) {
  const std::string trimmed = text::trimmed(typed);
  const auto bytes = text::from_hex(trimmed);
  return bytes ? text::to_hex(*bytes) : trimmed;
}

bool is_list(pb::Moderate::Act kind) {
  return kind >= pb::Moderate::LIST_ONLINE && kind <= pb::Moderate::LIST_ACTS;
}

std::string command_of(pb::Moderate::Act kind) {
  const auto found = std::ranges::find(kActCommands, kind, &ActCommand::first);
  return found == kActCommands.end() ? "" : std::string(found->second);
}

pb::Moderate::Act act_of(std::string_view command) {
  const auto found = std::ranges::find(kActCommands, command, &ActCommand::second);
  return found == kActCommands.end() ? pb::Moderate::NONE : found->first;
}

}  // namespace tenwide::store
