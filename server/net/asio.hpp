#pragma once

#include <boost/asio/basic_waitable_timer.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/signal_set.hpp>
#include <chrono>
#include <list>
#include <optional>

#include "server/net/loop.hpp"

/// Asio is slow to compile, so only server/net and server/web include this.
namespace tenwide::net {

namespace asio = boost::asio;
using ErrorCode = boost::system::error_code;
/// Named outright, because the default executor pays for type erasure on every operation.
using Executor = asio::io_context::executor_type;

struct Loop::AsioState {
  using Clock = std::chrono::steady_clock;

  Clock::time_point start = Clock::now();
  /// Other threads only post, so sockets need no locks.
  asio::io_context io{BOOST_ASIO_CONCURRENCY_HINT_UNSAFE_IO};
  asio::basic_waitable_timer<Clock, asio::wait_traits<Clock>, Executor> timer{io};
  std::optional<Millis> timer_at;
  std::list<asio::signal_set> signals;
};

}  // namespace tenwide::net
