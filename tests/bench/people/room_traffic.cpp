#include <fmt/format.h>

#include <algorithm>

#include "tests/bench/people/benchmarks.hpp"
#include "tests/bench/people/crowd.hpp"
#include "tests/support/raw_socket.hpp"

namespace tenwide::bench {

BenchResults measure_room_traffic(std::int64_t players, std::int64_t seconds) {
  const test::TempFolder data;
  const auto server = start_server(data.path());
  Crowd crowd({server->port()});
  std::vector<Pastime> pastimes;
  for (std::int64_t number = 1; number <= players; ++number)
    pastimes.push_back({.name = fmt::format("person {}", number), .mode = "versus", .room = "room"});
  crowd.add(pastimes);
  crowd.get_ready();
  crowd.run_until(&Person::playing);

  const auto kib_each = [&] {
    return test::metric(server->port(), "tenwide_sent_bytes_total") / 1024 / static_cast<double>(players);
  };
  const double at_start = kib_each();
  double busiest = 0;
  double garbage_rows = 0;
  double pieces = 0;
  double before = at_start;
  for (std::int64_t second = 0; second < seconds; ++second) {
    const PeopleCounters seen = crowd.measure(1);
    garbage_rows += seen.garbage_rows;
    pieces += static_cast<double>(seen.preview_times.size());
    const double now = kib_each();
    busiest = std::max(busiest, now - std::exchange(before, now));
  }
  const auto duration = static_cast<double>(seconds);
  return {{"kib_per_second_per_player", "People in one room: sent to each with TLS, KiB a second",
           (kib_each() - at_start) / duration},
          {"busiest_kib_per_second_per_player", "  in the busiest second", busiest},
          {"pieces_per_second", "  pieces a second, each", pieces / duration / static_cast<double>(players)},
          {"garbage_rows", "  rows of garbage that rose", garbage_rows}};
}

}  // namespace tenwide::bench
