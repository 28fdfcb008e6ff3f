#pragma once

#include <exception>
#include <functional>
#include <memory>

#include "common/base/millis.hpp"
#include "common/base/timer_queue.hpp"

namespace tenwide::net {

/// The event loop: one thread for all sockets, timers and signals.
class Loop {
 public:
  /// Defined in asio.hpp, for the few files that need Asio itself.
  struct AsioState;

  Loop();
  Loop(const Loop&) = delete;
  Loop& operator=(const Loop&) = delete;
  ~Loop();

  /// Returns after `stop`. It passes on a handler's exception, and can then be called again with nothing
  /// lost.
  void run();
  void stop();
  /// Runs `work` on the loop, after the sockets have had a turn. Any thread may call it.
  void post(std::function<void()> work);
  /// Has `run` throw this. Any thread may call it.
  void raise(const std::exception_ptr& fault);
  /// Does `work` now. If it throws, passes the exception to `raise` and returns false, so the caller can go
  /// on.
  bool attempt(const std::function<void()>& work);
  /// From now on, runs `handle` on the loop for each such signal.
  void on_signal(int number, std::function<void()> handle);

  /// Steady, and counted from the loop's construction.
  [[nodiscard]] Millis now() const;
  /// Its timers fire on the loop, by the clock of `now`.
  TimerQueue& timers() { return timers_; }
  AsioState& asio_state() { return *asio_; }

 private:
  void arm_system_timer();
  void fire_timers();

  /// Before Asio's state, whose unfinished handlers may own timers.
  TimerQueue timers_{[this] { arm_system_timer(); }};
  std::unique_ptr<AsioState> asio_;
};

}  // namespace tenwide::net
