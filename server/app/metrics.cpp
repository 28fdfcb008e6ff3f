#include "server/app/metrics.hpp"

#include <unistd.h>

#include <algorithm>
#include <ctime>
#include <fstream>
#include <system_error>

#include "server/app/wall_clock.hpp"
#include "server/store/options.hpp"
#include "server/web/site.hpp"

namespace tenwide::app {
namespace {

using MetricList = std::vector<web::Metric>;

constexpr Millis kSampleInterval = 100;

std::vector<double> time_buckets() {
  return {0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10};
}

double in_seconds(Millis time) {
  return static_cast<double>(time) / kSecond;
}

void add_metric(MetricList& to, std::string_view name, std::string_view help, auto value) {
  to.push_back({name, help, {{.value = static_cast<double>(value)}}});
}

void add_by_mode(MetricList& to, std::string_view name, std::string_view help, const auto& counts) {
  web::Metric& metric = to.emplace_back(web::Metric{name, help});
  for (const auto& [mode, count] : counts)
    metric.samples.push_back({{{"mode", mode}}, static_cast<double>(count)});
}

void add_totals(MetricList& to, const hall::Metrics& hall, const net::Traffic& traffic) {
  add_metric(to, "tenwide_connections", "Open connections of every kind.", traffic.connections);
  add_metric(to, "tenwide_peers", "Connections that speak the game protocol, browsers among them.",
             hall.peers);
  add_metric(to, "tenwide_games", "Solo games and matches under way.", hall.tables);
  add_metric(to, "tenwide_waiting_games", "Solo games that wait for their players to come back.",
             hall.waiting_games);
  add_metric(to, "tenwide_rooms", "Open rooms.", hall.rooms);
  add_metric(to, "tenwide_bots", "Bots that the server runs.", hall.bots);
  add_metric(to, "tenwide_unsaved_results", "Results that are not on disk yet.", hall.unsaved_results);
  add_metric(to, "tenwide_storage_failing", "1 while the database cannot be written.", hall.storage_failing);
  add_metric(to, "tenwide_queued_output_bytes", "Output that waits for slow peers.", traffic.queued_bytes);
  add_metric(to, "tenwide_inputs_total", "Players' inputs.", hall.inputs);
  add_metric(to, "tenwide_games_started_total", "Solo games and matches started.", hall.games_started);
  add_metric(to, "tenwide_games_saved_total", "Results written to disk.", hall.games_saved);
  add_metric(to, "tenwide_refusals_total", "Messages that were refused.", hall.refusals);
  add_metric(to, "tenwide_connections_accepted_total", "Connections accepted.", traffic.accepted);
  add_metric(to, "tenwide_connections_refused_total", "Connections closed for a limit or a fault.",
             traffic.refused);
  add_metric(to, "tenwide_accept_failures_total", "Failures to accept, as for lack of descriptors.",
             traffic.accept_failures);
  add_metric(to, "tenwide_received_bytes_total", "Bytes read from sockets.", traffic.bytes_in);
  add_metric(to, "tenwide_sent_bytes_total", "Bytes written to sockets.", traffic.bytes_out);
  add_metric(to, "tenwide_socket_writes_total", "Writes to sockets.", traffic.writes);
}

/// Every code is there from the start, since Prometheus sees no increase in a series' first sample.
void add_refusals(MetricList& to, const Readings& readings) {
  web::Metric& metric = to.emplace_back(web::Metric{
      "tenwide_refusals_by_code_total", "Refused messages and connections, and HTTP requests past a limit."});
  for (int number = pb::Refusal::Code_MIN; number <= pb::Refusal::Code_MAX; ++number) {
    if (!pb::Refusal::Code_IsValid(number)) continue;
    const auto code = static_cast<pb::Refusal::Code>(number);
    std::uint64_t count = 0;
    for (const auto* counts : {&readings.hall.refusals_by_code, &readings.refusals_before_hall})
      count += counts->contains(code) ? counts->at(code) : 0;
    metric.samples.push_back({{{"code", pb::Refusal::Code_Name(code)}}, static_cast<double>(count)});
  }
}

std::uintmax_t database_bytes(const std::filesystem::path& data) {
  std::uintmax_t total = 0;
  for (const char* suffix : {"", "-wal"}) {
    std::error_code missing;
    const std::uintmax_t bytes =
        std::filesystem::file_size((data / store::kDatabaseName).concat(suffix), missing);
    if (!missing) total += bytes;
  }
  return total;
}

void add_cluster(MetricList& to, const hall::ClusterMetrics& cluster) {
  add_metric(to, "tenwide_cluster_nodes", "Live nodes, as this one last saw them.", cluster.nodes);
  add_metric(to, "tenwide_relayed_peers", "This node's peers whose room or game is on another node.",
             cluster.relayed);
  add_metric(to, "tenwide_guests", "Other nodes' peers whose room or game is on this one.", cluster.guests);
}

void add_disk(MetricList& to, const std::filesystem::path& data) {
  add_metric(to, "tenwide_database_size_bytes", "The database with its write-ahead log.",
             database_bytes(data));
  std::error_code unknown;
  const std::uintmax_t free = std::filesystem::space(data, unknown).available;
  if (!unknown) add_metric(to, "tenwide_disk_free_bytes", "Free space on the database's disk.", free);
}

void add_process(MetricList& to, std::int64_t started_at) {
  const char* const browser_game = web::has_browser_game(web::site_files()) ? "true" : "false";
  to.push_back({"tenwide_build_info",
                "Always 1. Its labels describe the program.",
                {{{{"version", TENWIDE_VERSION}, {"browser_game", browser_game}}, 1}}});
  add_metric(to, "process_start_time_seconds", "When the server started, since 1970.",
             in_seconds(started_at));
  add_metric(to, "process_cpu_seconds_total", "Processor time of all threads.",
             static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
  long pages = 0;
  long resident_pages = 0;
  if (std::ifstream("/proc/self/statm") >> pages >> resident_pages) {
    add_metric(to, "process_resident_memory_bytes", "Resident memory.",
               resident_pages * ::sysconf(_SC_PAGESIZE));
  }
}

}  // namespace

Monitor::Monitor(net::Loop& loop, const hall::Hall& hall)
    : loop_(loop),
      hall_(hall),
      started_at_(wall_clock_ms()),
      lateness_(time_buckets()),
      commits_(time_buckets()),
      timer_(loop.timers(), [this] { sample(); }) {}

void Monitor::sample_lateness(bool on) {
  if (!on) return timer_.cancel();
  if (timer_.time()) return;
  sample_due_ = loop_.now() + kSampleInterval;
  timer_.set(sample_due_);
}

void Monitor::sample() {
  const Millis now = loop_.now();
  // This timer shows a stall even while no game runs. The hall's shows a backlog, which is worked off in
  // slices.
  const Millis lateness = now - std::min(sample_due_, hall_.next_deadline().value_or(now));
  lateness_.observe(in_seconds(lateness));
  worst_lateness_.add(lateness, now);
  sample_lateness(true);
}

std::vector<web::Metric> Monitor::metrics(const Readings& readings) const {
  MetricList all;
  add_totals(all, readings.hall, readings.traffic);
  add_by_mode(all, "tenwide_games_by_mode", "Solo games and matches under way.",
              readings.hall.tables_by_mode);
  std::map<std::string, std::uint64_t> started = readings.hall.games_started_by_mode;
  for (const auto& [mode, count] : readings.hall.tables_by_mode) started.try_emplace(mode, 0);
  add_by_mode(all, "tenwide_games_started_by_mode_total", "Solo games and matches started.", started);
  add_refusals(all, readings);
  add_metric(all, "tenwide_timer_lateness_seconds",
             "The most that timers were late in the last one to two minutes.",
             in_seconds(worst_lateness_.value()));
  all.push_back({.name = "tenwide_loop_lateness_seconds",
                 .help = "How late the games' timers are, sampled ten times a second.",
                 .histogram = &lateness_});
  all.push_back({.name = "tenwide_commit_duration_seconds",
                 .help = "How long each write to the database took to reach the disk.",
                 .histogram = &commits_});
  add_metric(all, "tenwide_draining", "1 while the server finishes its games before it stops.",
             readings.hall.draining);
  add_metric(all, "tenwide_last_reload_successful",
             "0 if the last SIGHUP found a bad configuration or certificate.", readings.last_reload_complete);
  if (readings.certificate_expires_at) {
    add_metric(all, "tenwide_certificate_expiry_timestamp_seconds",
               "When the certificate runs out, since 1970.", in_seconds(*readings.certificate_expires_at));
  }
  readings.hall.cluster ? add_cluster(all, *readings.hall.cluster) : add_disk(all, readings.data);
  add_process(all, started_at_);
  return all;
}

}  // namespace tenwide::app
