#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "server/store/database.hpp"
#include "server/store/health.hpp"
#include "server/store/options.hpp"
#include "server/store/requests.hpp"

namespace tenwide::store {

/// What a server's store does unasked: it follows the moderation log, takes the operator's orders, and ends
/// what has run out. It never throws, but tells `health`, and tries again later.
class Watch {
 public:
  Watch(Database& database, const Options& options, HealthMonitor& health)
      : database_(database), options_(options), health_(health) {}

  /// What is in the database by now is not news. This one throws.
  void start();

  [[nodiscard]] std::int64_t now() const;

  void record_link(std::string link);
  /// Writes only if something is due.
  void keep_up();

  std::optional<AdminChanges> take_changes();
  /// After any change.
  std::optional<CommunityState> take_community();
  std::vector<Order> take_orders();

 private:
  Database& database_;
  const Options& options_;
  HealthMonitor& health_;
  RowId last_change_ = 0;
  RowId earlier_orders_ = 0;
  bool community_changed_ = false;
  std::int64_t next_upkeep_ = 0;
  std::optional<std::string> unrecorded_link_;
};

}  // namespace tenwide::store
