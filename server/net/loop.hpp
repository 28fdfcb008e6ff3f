#pragma once

#include <exception>
#include <functional>
#include <memory>
#include <optional>

#include "common/base/millis.hpp"

namespace tenwide::net {

/// The one thread that serves the sockets and the hall, and its one timer.
class Loop {
 public:
  /// Defined in asio.hpp, for the few files that need Asio itself.
  struct Context;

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
  /// Does `work` now. An exception from it is raised, so that the caller goes on. Returns false then.
  bool attempt(const std::function<void()>& work);
  /// From now on, runs `handle` on the loop for each such signal.
  void on_signal(int number, std::function<void()> handle);

  /// Steady, and counted from the loop's making.
  [[nodiscard]] Millis now() const;
  Context& context() { return *context_; }

 private:
  friend class Alarm;
  void wind_timer();
  void ring_alarms();

  std::unique_ptr<Context> context_;
};

/// A place in the loop's queue of deadlines. It never rings after it is cancelled or destroyed.
class Alarm {
 public:
  Alarm(Loop& loop, std::function<void()> ring) : loop_(loop), ring_(std::move(ring)) {}
  Alarm(const Alarm&) = delete;
  Alarm& operator=(const Alarm&) = delete;
  ~Alarm() { cancel(); }

  void set(Millis at);
  void set_in(Millis delay) { set(loop_.now() + delay); }
  void cancel();
  [[nodiscard]] std::optional<Millis> at() const { return at_; }

 private:
  friend class Loop;

  Loop& loop_;
  std::function<void()> ring_;
  std::optional<Millis> at_;
};

}  // namespace tenwide::net
