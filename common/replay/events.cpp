#include "common/replay/events.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "common/wire/frame.hpp"

namespace tenwide::replay {
namespace {

/// By rules::Action. A code never changes, whatever number the protocol gives the action.
constexpr std::array<std::uint64_t, rules::kActions.size()> kActionCodes{1, 2, 3, 4, 5, 6, 7, 11};
constexpr std::uint64_t kGarbageCode = 8;
constexpr std::uint64_t kResignedCode = 9;
constexpr std::uint64_t kSurvivedCode = 10;
constexpr std::uint64_t kKeyingNoteCode = 15;
constexpr std::uint64_t kCodes = 16;
constexpr std::uint64_t kLatestTime = std::numeric_limits<std::uint32_t>::max();
/// Keeps the cost of a crafted file in line with its size. No real queue comes near it.
constexpr std::size_t kLongestQueue = 10'000;

std::optional<std::uint64_t> take_number(std::string_view& bytes, std::uint64_t most) {
  const auto number = wire::take_varint(bytes);
  return number && *number <= most ? number : std::nullopt;
}

Expected<rules::Event> take_event(std::string_view& bytes, Millis last_time) {
  const auto head = take_number(bytes, kLatestTime * kCodes);
  if (!head) return altered("an event cannot be read");
  const Millis time = last_time + static_cast<Millis>(*head / kCodes);
  const std::uint64_t code = *head % kCodes;
  if (const auto found = std::ranges::find(kActionCodes, code); found != kActionCodes.end()) {
    return rules::Event{time, rules::kActions[found - kActionCodes.begin()]};
  }
  if (code == kResignedCode) return rules::Event{time, rules::Ending::Resigned};
  if (code == kSurvivedCode) return rules::Event{time, rules::Ending::Survived};
  if (code != kGarbageCode) return altered("an event is of no known kind");
  const auto rows = take_number(bytes, rules::kMostGarbageRows);
  const auto hole = take_number(bytes, rules::kWidth - 1);
  const auto due = take_number(bytes, kLatestTime);
  if (!rows || !hole || !due) return altered("an event cannot be read");
  return rules::Event{time, rules::Garbage{.rows = static_cast<int>(*rows),
                                           .hole = static_cast<int>(*hole),
                                           .due = static_cast<Millis>(*due)}};
}

}  // namespace

bool has_flip(std::string_view events) {
  while (const auto head = wire::take_varint(events)) {
    if (*head % kCodes == kActionCodes[static_cast<std::size_t>(rules::Action::Flip)]) return true;
    if (*head % kCodes != kGarbageCode) continue;
    for (int number = 0; number < 3; ++number) wire::take_varint(events);
  }
  return false;
}

void append_keying_note(std::string& out, rules::Keying keying) {
  wire::append_varint(out, static_cast<std::uint64_t>(keying) * kCodes + kKeyingNoteCode);
}

void move_notes_to_repeats(pb::ReplaySeat& seat) {
  std::string events;
  std::string repeats;
  auto keying = rules::Keying::Unknown;
  bool noted = false;
  bool told = true;
  std::string_view rest = seat.events();
  for (std::size_t index = 0; !rest.empty();) {
    std::string_view after = rest;
    if (const auto head = take_number(after, 3 * kCodes - 1); head && *head % kCodes == kKeyingNoteCode) {
      keying = static_cast<rules::Keying>(*head / kCodes);
      noted = true;
      rest = after;
      continue;
    }
    after = rest;
    const auto event = take_event(after, 0);
    if (!event) break;  // Whoever plays the events finds the damage.
    events += rest.substr(0, rest.size() - after.size());
    rest = after;
    if (const auto* action = std::get_if<rules::Action>(&event.value().what)) {
      told = told && keying != rules::Keying::Unknown;
      if (!rules::is_press(*action, keying)) {
        repeats.resize(index / 8 + 1);
        repeats.back() = static_cast<char>(repeats.back() | 1 << index % 8);
      }
    }
    ++index;
  }
  if (!noted) return;
  seat.set_events(events.append(rest));
  if (told) seat.set_repeats(repeats);
}

rules::Keying keying_of(const pb::ReplaySeat& seat, std::size_t event) {
  if (!seat.has_repeats()) return rules::Keying::Unknown;
  const std::string& bits = seat.repeats();
  const bool repeat = event / 8 < bits.size() && (bits[event / 8] >> event % 8 & 1) != 0;
  return repeat ? rules::Keying::Repeat : rules::Keying::Press;
}

void EventWriter::append(std::string& out, const rules::Event& event) {
  const auto head = static_cast<std::uint64_t>(event.time - last_time_) * kCodes;
  last_time_ = event.time;
  if (const auto* action = std::get_if<rules::Action>(&event.what)) {
    wire::append_varint(out, head + kActionCodes[static_cast<std::size_t>(*action)]);
  } else if (const auto* garbage = std::get_if<rules::Garbage>(&event.what)) {
    wire::append_varint(out, head + kGarbageCode);
    wire::append_varint(out, garbage->rows);
    wire::append_varint(out, garbage->hole);
    wire::append_varint(out, garbage->due);
  } else {
    const bool survived = std::get<rules::Ending>(event.what) == rules::Ending::Survived;
    wire::append_varint(out, head + (survived ? kSurvivedCode : kResignedCode));
  }
}

std::optional<ReplayError> EventReader::play_to(rules::Game& game, std::string_view events, Millis time,
                                                const Observer& observer) {
  for (std::string_view rest = events.substr(offset_); !rest.empty();) {
    const auto taken = take_event(rest, last_time_);
    if (!taken) return taken.error();
    const rules::Event& event = taken.value();
    if (event.time > time) break;
    game.advance_to(event.time);
    if (game.board().over()) return altered("there are events after the end of a game");
    if (game.board().pending.size() > kLongestQueue)
      return altered("it queues more garbage than a match can");
    if (observer) observer(event);
    rules::play_event(game, event);
    offset_ = events.size() - rest.size();
    ++events_read_;
    last_time_ = event.time;
  }
  game.advance_to(time);
  return std::nullopt;
}

std::optional<rules::Event> EventReader::take_before(std::string_view events, Millis time) {
  std::string_view rest = events.substr(offset_);
  if (rest.empty()) return std::nullopt;
  const auto taken = take_event(rest, last_time_);
  if (!taken || taken.value().time >= time) return std::nullopt;
  offset_ = events.size() - rest.size();
  ++events_read_;
  last_time_ = taken.value().time;
  return taken.value();
}

std::optional<rules::Event> EventReader::take_before(const pb::ReplaySeat& seat, Millis time) {
  auto event = take_before(seat.events(), time);
  if (event && std::holds_alternative<rules::Action>(event->what))
    event->keying = keying_of(seat, events_read_ - 1);
  return event;
}

}  // namespace tenwide::replay
