#include "server/store/health.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "common/replay/file.hpp"

namespace tenwide::store {
namespace {

/// Even the smallest result changes a page in each of a dozen tables and indexes.
constexpr std::size_t kProbeMargin = std::size_t{128} << 10;

}  // namespace

void HealthMonitor::failed(const std::exception& error, std::size_t bytes) {
  if (!failing() && options_.log) {
    options_.log(fmt::format("the database {} is failing: {}", database_.name(), error.what()));
  }
  failed_bytes_ = std::max(failed_bytes_.value_or(0), std::min(bytes, replay::kMaxFileBytes));
}

void HealthMonitor::wrote(std::size_t bytes) {
  if (!failing() || bytes < *failed_bytes_) return;
  failed_bytes_.reset();
  if (options_.log) options_.log("the database can be written again");
}

void HealthMonitor::probe() {
  if (!failing()) return;
  const std::size_t bytes = *failed_bytes_ + kProbeMargin;
  try {
    database_.probe(bytes);
    wrote(bytes);
  } catch (const std::exception& error) {
    failed(error);
  }
}

std::optional<Health> HealthMonitor::take_change() {
  if (std::exchange(reported_failing_, failing()) == failing()) return std::nullopt;
  return Health{failing()};
}

}  // namespace tenwide::store
