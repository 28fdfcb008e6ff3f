#include "server/app/metrics.hpp"

#include <unistd.h>

#include <ctime>
#include <fstream>

namespace tenwide::app {

std::vector<web::Metric> metrics_of(const hall::Metrics& hall, const net::Traffic& traffic, Millis lateness) {
  std::vector<web::Metric> metrics;
  const auto add = [&](std::string_view name, std::string_view help, auto value) {
    metrics.push_back({name, help, static_cast<double>(value)});
  };
  add("tenwide_connections", "Open connections of every kind.", traffic.connections);
  add("tenwide_peers", "Connections that speak the game protocol, browsers among them.", hall.peers);
  add("tenwide_games", "Solo games and matches under way.", hall.tables);
  add("tenwide_waiting_games", "Solo games that wait for their players to come back.", hall.waiting_games);
  add("tenwide_rooms", "Open rooms.", hall.rooms);
  add("tenwide_bots", "Bots that the server runs.", hall.bots);
  add("tenwide_unsaved_results", "Results that are not on disk yet.", hall.unsaved_results);
  add("tenwide_storage_failing", "1 while the database cannot be written.", hall.storage_failing);
  add("tenwide_queued_output_bytes", "Output that waits for slow peers.", traffic.queued_bytes);
  add("tenwide_timer_lateness_seconds", "How late the games' timer last was.",
      static_cast<double>(lateness) / 1000);
  add("tenwide_inputs_total", "Players' inputs.", hall.inputs);
  add("tenwide_games_started_total", "Solo games and matches started.", hall.games_started);
  add("tenwide_games_saved_total", "Results written to disk.", hall.games_saved);
  add("tenwide_refusals_total", "Messages that were refused.", hall.refusals);
  add("tenwide_connections_accepted_total", "Connections accepted.", traffic.accepted);
  add("tenwide_connections_refused_total", "Connections closed for a limit or a fault.", traffic.refused);
  add("tenwide_accept_failures_total", "Failures to accept, as for lack of descriptors.",
      traffic.accept_failures);
  add("tenwide_received_bytes_total", "Bytes read from sockets.", traffic.bytes_in);
  add("tenwide_sent_bytes_total", "Bytes written to sockets.", traffic.bytes_out);
  add("tenwide_socket_writes_total", "Writes to sockets.", traffic.writes);
  add("process_cpu_seconds_total", "Processor time of all threads.",
      static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
  long pages = 0;
  long resident_pages = 0;
  if (std::ifstream("/proc/self/statm") >> pages >> resident_pages) {
    add("process_resident_memory_bytes", "Resident memory.", resident_pages * ::sysconf(_SC_PAGESIZE));
  }
  return metrics;
}

}  // namespace tenwide::app
