#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <vector>

#include "server/app/recent_peak.hpp"
#include "server/hall/hall.hpp"
#include "server/net/loop.hpp"
#include "server/net/traffic.hpp"
#include "server/web/metrics.hpp"

namespace tenwide::app {

/// What the server's other parts know at the time of a scrape.
struct Readings {
  hall::Metrics hall;
  net::Traffic traffic;
  std::map<pb::Refusal::Code, std::uint64_t> refusals_before_hall;
  std::filesystem::path data;
  std::optional<std::int64_t> certificate_expires_at;
  bool last_reload_complete = true;
};

/// Keeps the measurements that build up between scrapes, and makes what /metrics shows.
class Monitor {
 public:
  Monitor(net::Loop& loop, const hall::Hall& hall);

  /// Sampling wakes an idle server, so it is left off where nobody may read the result.
  void sample_lateness(bool on);
  /// Any thread may call it.
  void committed(std::chrono::duration<double> time) { commits_.observe(time.count()); }

  [[nodiscard]] std::vector<web::Metric> metrics(const Readings& readings) const;

 private:
  void sample();

  net::Loop& loop_;
  const hall::Hall& hall_;
  std::int64_t started_at_;
  web::Histogram lateness_;
  web::Histogram commits_;
  RecentPeak worst_lateness_;
  Millis sample_due_ = 0;
  Timer timer_;
};

}  // namespace tenwide::app
