#include "server/web/metrics.hpp"

#include <prometheus/metric_family.h>
#include <prometheus/text_serializer.h>

namespace tenwide::web {

std::string metrics_text(const std::vector<Metric>& metrics) {
  std::vector<prometheus::MetricFamily> families;
  for (const Metric& metric : metrics) {
    prometheus::MetricFamily& family = families.emplace_back();
    family.name = metric.name;
    family.help = metric.help;
    prometheus::ClientMetric& sample = family.metric.emplace_back();
    const bool counter = metric.name.ends_with("_total");
    family.type = counter ? prometheus::MetricType::Counter : prometheus::MetricType::Gauge;
    (counter ? sample.counter.value : sample.gauge.value) = metric.value;
  }
  return prometheus::TextSerializer().Serialize(families);
}

}  // namespace tenwide::web
