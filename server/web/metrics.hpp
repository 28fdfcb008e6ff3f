#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tenwide::web {

inline constexpr std::string_view kMetricsType = "text/plain; version=0.0.4; charset=utf-8";

/// A counter if its name ends in _total, and otherwise a gauge.
struct Metric {
  std::string_view name;
  std::string_view help;
  double value = 0;
};

/// In Prometheus's text format.
std::string metrics_text(const std::vector<Metric>& metrics);

}  // namespace tenwide::web
