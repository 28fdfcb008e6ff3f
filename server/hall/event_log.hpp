#pragma once

#include <optional>
#include <string>

#include "common/replay/events.hpp"
#include "server/store/requests.hpp"

namespace tenwide::hall {

/// One seat's events for the replay. Those that the store holds are let go, so a long game does not grow.
class EventLog {
 public:
  EventLog() = default;
  /// Goes on after `stored` bytes, whose last event was at `last_time`.
  EventLog(std::uint32_t stored, Millis last_time)
      : writer_(last_time), unstored_{.offset = stored}, keying_(std::nullopt) {}

  void append(const rules::Event& event) {
    if (std::holds_alternative<rules::Action>(event.what) && keying_ != event.keying) {
      keying_ = event.keying;
      replay::append_keying_note(unstored_.bytes, event.keying);
    }
    writer_.append(unstored_.bytes, event);
  }

  [[nodiscard]] std::uint32_t size() const { return unstored_.offset + unstored_.bytes.size(); }
  [[nodiscard]] Millis last_time() const { return writer_.last_time(); }
  [[nodiscard]] const store::EventSpan& unstored() const { return unstored_; }

  void stored_up_to(std::uint32_t end) {
    if (end <= unstored_.offset) return;
    unstored_ = {.offset = end, .bytes = unstored_.bytes.substr(end - unstored_.offset)};
  }

 private:
  replay::EventWriter writer_;
  store::EventSpan unstored_;
  std::optional<rules::Keying> keying_ = rules::Keying::Unknown;  // As the latest note has it.
};

}  // namespace tenwide::hall
