#include "server/web/metrics.hpp"

#include <prometheus/histogram.h>
#include <prometheus/metric_family.h>
#include <prometheus/text_serializer.h>

namespace tenwide::web {
namespace {

prometheus::MetricFamily family_of(const Metric& metric) {
  prometheus::MetricFamily family{.name = std::string(metric.name), .help = std::string(metric.help)};
  if (metric.histogram != nullptr) {
    family.type = prometheus::MetricType::Histogram;
    family.metric.push_back(metric.histogram->counts().Collect());
    return family;
  }
  const bool counter = metric.name.ends_with("_total");
  family.type = counter ? prometheus::MetricType::Counter : prometheus::MetricType::Gauge;
  for (const MetricSample& sample : metric.samples) {
    prometheus::ClientMetric& series = family.metric.emplace_back();
    for (const auto& [name, value] : sample.labels) series.label.push_back({name, value});
    (counter ? series.counter.value : series.gauge.value) = sample.value;
  }
  return family;
}

}  // namespace

Histogram::Histogram(const std::vector<double>& bounds)
    : counts_(std::make_shared<prometheus::Histogram>(bounds)) {}

void Histogram::observe(double value) {
  counts_->Observe(value);
}

std::string metrics_text(const std::vector<Metric>& metrics) {
  std::vector<prometheus::MetricFamily> families;
  families.reserve(metrics.size());
  for (const Metric& metric : metrics) families.push_back(family_of(metric));
  return prometheus::TextSerializer().Serialize(families);
}

}  // namespace tenwide::web
