#pragma once

#include <cstddef>
#include <exception>
#include <optional>

#include "server/store/database.hpp"
#include "server/store/options.hpp"
#include "server/store/requests.hpp"

namespace tenwide::store {

/// Whether the database can be written. A disk that is nearly full takes small writes and refuses large ones,
/// so a failure ends only with a write as large as the one that failed.
class HealthMonitor {
 public:
  /// Both must outlive it.
  HealthMonitor(Database& database, const Options& options) : database_(database), options_(options) {}

  [[nodiscard]] bool failing() const { return failed_bytes_.has_value(); }

  void failed(const std::exception& error, std::size_t bytes = 0);
  void wrote(std::size_t bytes);
  /// While failing, tries a write that leaves nothing behind. It waits for no lock.
  void probe();

  /// The state, if it differs from the one last taken.
  std::optional<Health> take_change();

 private:
  Database& database_;
  const Options& options_;
  std::optional<std::size_t> failed_bytes_;
  bool reported_failing_ = false;
};

}  // namespace tenwide::store
