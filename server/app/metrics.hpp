#pragma once

#include <vector>

#include "server/hall/hall.hpp"
#include "server/net/traffic.hpp"
#include "server/web/metrics.hpp"

namespace tenwide::app {

/// What /metrics shows. `lateness` is how far behind its deadline the hall last was.
std::vector<web::Metric> metrics_of(const hall::Metrics& hall, const net::Traffic& traffic, Millis lateness);

}  // namespace tenwide::app
