#include "server/net/loop.hpp"

#include <boost/asio/post.hpp>
#include <thread>
#include <utility>

#include "server/net/asio.hpp"

namespace tenwide::net {
namespace {

/// Waking up, with caches gone cold, costs more than serving a message. So a busy loop serves all that has
/// come in one round, and then sleeps out the rest of it. A quiet one answers at once.
constexpr std::chrono::milliseconds kRound{8};
constexpr std::chrono::milliseconds kCountingTime{250};
constexpr std::size_t kHandlersWhenBusy = 250;

void await_signal(asio::signal_set& signals, std::function<void()> handle) {
  signals.async_wait([&signals, handle = std::move(handle)](const ErrorCode& error, int) {
    if (error) return;
    await_signal(signals, handle);
    handle();
  });
}

}  // namespace

Loop::Loop() : asio_(std::make_unique<AsioState>()) {
  // Work that never ends, so that nothing but `stop` stops the loop, even between two runs.
  asio_->io.get_executor().on_work_started();
}

Loop::~Loop() = default;

void Loop::run() {
  using Clock = AsioState::Clock;
  asio::io_context& io = asio_->io;
  bool busy = false;
  std::size_t handled = 0;
  for (auto counted_until = Clock::now(); !io.stopped();) {
    handled += io.run_one();
    const auto start = Clock::now();
    if (busy) {
      handled += io.poll();
      std::this_thread::sleep_until(start + kRound);
    }
    if (start < counted_until) continue;
    busy = std::exchange(handled, 0) >= kHandlersWhenBusy;
    counted_until = start + kCountingTime;
  }
}

void Loop::stop() {
  asio_->io.stop();
}

void Loop::post(std::function<void()> work) {
  asio::post(asio_->io, std::move(work));
}

void Loop::raise(const std::exception_ptr& fault) {
  post([fault] { std::rethrow_exception(fault); });
}

bool Loop::attempt(const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (...) {
    raise(std::current_exception());
    return false;
  }
}

void Loop::on_signal(int number, std::function<void()> handle) {
  await_signal(asio_->signals.emplace_back(asio_->io, number), std::move(handle));
}

Millis Loop::now() const {
  return std::chrono::duration_cast<std::chrono::milliseconds>(AsioState::Clock::now() - asio_->start)
      .count();
}

void Loop::arm_system_timer() {
  const std::optional<Millis> first = timers_.next();
  // Waking early costs less than moving the system timer whenever a timer is put off.
  if (!first || (asio_->timer_at && *asio_->timer_at <= *first)) return;
  asio_->timer_at = first;
  asio_->timer.expires_at(asio_->start + std::chrono::milliseconds(*first));
  asio_->timer.async_wait([this](const ErrorCode& error) {
    if (!error) fire_timers();
  });
}

void Loop::fire_timers() {
  constexpr int kBatch = 128;
  const Millis time = now();
  bool more = true;
  for (int count = 0; count < kBatch && more; ++count) attempt([&] { more = timers_.fire_next(time); });
  asio_->timer_at.reset();
  arm_system_timer();
}

}  // namespace tenwide::net
