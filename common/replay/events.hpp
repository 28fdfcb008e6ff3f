#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "common/replay/error.hpp"
#include "common/rules/match.hpp"
#include "proto/replay.pb.h"

/// One seat's events as bytes, in the form that proto/replay.proto describes.
namespace tenwide::replay {

/// Release 1.0 has no code for a flip.
bool has_flip(std::string_view events);

/// A game under way is stored as one run of bytes, so there a note among the events gives the keying of the
/// actions after it. That is Unknown at first. No replay holds such notes.
void append_keying_note(std::string& out, rules::Keying keying);
/// Takes the notes out of a seat's events, and sets its `repeats` if every action told.
void move_notes_to_repeats(pb::ReplaySeat& seat);
/// That of the seat's event with this number, from 0.
rules::Keying keying_of(const pb::ReplaySeat& seat, std::size_t event);

class EventWriter {
 public:
  /// To go on from earlier bytes, give the time of their last event.
  explicit EventWriter(Millis last_time = 0) : last_time_(last_time) {}

  void append(std::string& out, const rules::Event& event);
  [[nodiscard]] Millis last_time() const { return last_time_; }

 private:
  Millis last_time_;
};

/// Its place in the bytes is a plain value, so a copy of it marks a moment to come back to.
class EventReader {
 public:
  /// Called once the game has been advanced to an event's time, just before the event is played.
  using Observer = std::function<void(const rules::Event&)>;

  /// Plays the events up to and including `time`, then advances the game to it. Pass the same bytes each
  /// time. Returns an error if they are damaged.
  [[nodiscard]] std::optional<ReplayError> play_to(rules::Game& game, std::string_view events, Millis time,
                                                   const Observer& observer = {});

  /// The next event, unless it is damaged or comes at or after `time`.
  std::optional<rules::Event> take_before(std::string_view events, Millis time);
  /// The same, with the keying of an action.
  std::optional<rules::Event> take_before(const pb::ReplaySeat& seat, Millis time);

  [[nodiscard]] std::size_t offset() const { return offset_; }
  [[nodiscard]] Millis last_time() const { return last_time_; }

 private:
  std::size_t offset_ = 0;
  std::size_t events_read_ = 0;
  Millis last_time_ = 0;
};

}  // namespace tenwide::replay
