#pragma once

#include "server/hall/announcer.hpp"
#include "server/hall/lobby.hpp"

namespace tenwide::hall {

/// Waits for what a stop would spoil, and then tells the host to stop. Games that can be paused do not hold
/// it up, because they are resumed after the next start.
class Drain {
 public:
  Drain(Context& context, Tables& tables, Lobby& lobby, Announcer& announcer)
      : context_(context), tables_(tables), lobby_(lobby), announcer_(announcer) {}

  /// A second call sets the time afresh.
  void begin(Millis longest);

 private:
  [[nodiscard]] bool must_wait() const;
  void check();

  Context& context_;
  Tables& tables_;
  Lobby& lobby_;
  Announcer& announcer_;
  Millis quiet_from_ = 0;
  Timer timer_{context_.timers, [this] { check(); }};
};

}  // namespace tenwide::hall
