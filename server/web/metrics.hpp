#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace prometheus {
class Histogram;
}

namespace tenwide::web {

inline constexpr std::string_view kMetricsType = "text/plain; version=0.0.4; charset=utf-8";

/// Any thread may use it.
class Histogram {
 public:
  /// The buckets' upper bounds, in rising order.
  explicit Histogram(const std::vector<double>& bounds);

  void observe(double value);
  [[nodiscard]] const prometheus::Histogram& counts() const { return *counts_; }

 private:
  std::shared_ptr<prometheus::Histogram> counts_;
};

struct MetricSample {
  std::vector<std::pair<std::string, std::string>> labels;
  double value = 0;
};

/// It has samples or a histogram. With samples, it is a counter if its name ends in _total, and else a gauge.
struct Metric {
  std::string_view name;
  std::string_view help;
  std::vector<MetricSample> samples;
  const Histogram* histogram = nullptr;
};

/// In Prometheus's text format.
std::string metrics_text(const std::vector<Metric>& metrics);

}  // namespace tenwide::web
