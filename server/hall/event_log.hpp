#pragma once

#include <string>

#include "common/replay/events.hpp"
#include "server/store/requests.hpp"

namespace tenwide::hall {

/// One seat's events for the replay. Those that the store holds are let go, so a long game does not grow.
class EventLog {
 public:
  EventLog() = default;
  /// Goes on after `stored` bytes, whose last event was at `last_time`.
  EventLog(std::uint32_t stored, Millis last_time) : writer_(last_time), unstored_{.offset = stored} {}

  void append(const rules::Event& event) { writer_.append(unstored_.bytes, event); }

  [[nodiscard]] std::uint32_t size() const { return unstored_.offset + unstored_.bytes.size(); }
  [[nodiscard]] const store::EventSpan& unstored() const { return unstored_; }

  void stored_up_to(std::uint32_t end) {
    if (end <= unstored_.offset) return;
    unstored_ = {.offset = end, .bytes = unstored_.bytes.substr(end - unstored_.offset)};
  }

 private:
  replay::EventWriter writer_;
  store::EventSpan unstored_;
};

}  // namespace tenwide::hall
