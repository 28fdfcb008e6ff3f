#pragma once

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

#include "tests/bench/people/crowd.hpp"
#include "tests/support/raw_socket.hpp"

namespace tenwide::bench {

struct PeopleTurn : PeopleCounters {
  double player_seconds = 0;
  double server_writes = 0;
  double sent_bytes = 0;
  double server_share = 0;  ///< Of a core.
  double driver_share = 0;
  double micros_each = 0;  ///< Of the server's CPU, for one player and one second.

  [[nodiscard]] double pieces() const { return static_cast<double>(preview_times.size()); }
  [[nodiscard]] double on_time_share() const {
    const auto on_time =
        std::ranges::count_if(preview_times, [](Micros time) { return time <= kOnTimeLimit; });
    return static_cast<double>(on_time) / std::max(1.0, pieces());
  }
};

/// A new server, with people who play on it.
class BusyServer {
 public:
  struct Options {
    std::string program = test::program("tenwide-server");
    test::Arguments arguments;
    bool websocket = false;
    bool release_one = false;  ///< The people play as its clients did.
  };

  explicit BusyServer(const Options& options)
      : server_(start_server(data_.path(), options.program, options.arguments)),
        idle_kib_(resident_kib_of(server_->pid())),
        crowd_({server_->port(), options.websocket, options.release_one}) {}

  [[nodiscard]] double kib_each() const {
    return (resident_kib_of(server_->pid()) - idle_kib_) / static_cast<double>(players_);
  }

  /// Half play each mode, and one in ten has a spectator.
  void grow_to(std::int64_t players) {
    std::vector<Pastime> pastimes;
    for (; players_ < players; ++players_) {
      const std::string name = fmt::format("person {}", players_);
      pastimes.push_back({.name = name,
                          .mode = (players_ + players_ / 10) % 2 == 0 ? "marathon" : "sprint",
                          .times_acks = players_ % 19 == 0});
      if (players_ % 10 == 0) pastimes.push_back({.watched = name});
    }
    crowd_.add(pastimes);
    crowd_.run(kSettlingSeconds);
  }

  PeopleTurn measure(double seconds) {
    const auto metric = [&](const char* name) { return test::metric(server_->port(), name); };
    const double writes = metric("tenwide_socket_writes_total");
    const double bytes = metric("tenwide_sent_bytes_total");
    // Reading those has held the crowd up.
    crowd_.run(0.2);
    const double server_cpu = cpu_seconds_of(server_->pid());
    const double driver_cpu = cpu_seconds_of(::getpid());
    PeopleTurn turn{crowd_.measure(seconds)};
    turn.server_share = (cpu_seconds_of(server_->pid()) - server_cpu) / seconds;
    turn.driver_share = (cpu_seconds_of(::getpid()) - driver_cpu) / seconds;
    turn.micros_each = turn.server_share * 1e6 / static_cast<double>(players_);
    turn.player_seconds = seconds * static_cast<double>(players_);
    const double share_measured = seconds / (seconds + 0.2);
    turn.server_writes = (metric("tenwide_socket_writes_total") - writes) * share_measured;
    turn.sent_bytes = (metric("tenwide_sent_bytes_total") - bytes) * share_measured;
    return turn;
  }

 private:
  /// Past a sprint's countdown, and long enough for every player to be out of step with the others.
  static constexpr double kSettlingSeconds = 3;

  test::TempFolder data_;
  std::unique_ptr<test::ServerProcess> server_;
  double idle_kib_;
  Crowd crowd_;
  std::int64_t players_ = 0;
};

}  // namespace tenwide::bench
