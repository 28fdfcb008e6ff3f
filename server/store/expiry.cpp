#include "server/store/expiry.hpp"

#include "server/store/reports.hpp"
#include "server/store/sanctions.hpp"

namespace tenwide::store {

std::optional<std::int64_t> next_expiry(Database& database) {
  return database.number(
      "SELECT min(at_ms) FROM (SELECT min(until_ms) AS at_ms FROM sanctions WHERE until_ms > 0"
      " UNION ALL SELECT min(expires_at_ms) + ? FROM invitations"
      " UNION ALL SELECT min(removed_at_ms) + ? FROM removed_games"
      " UNION ALL SELECT min(at_ms) + ? FROM reports"
      " UNION ALL SELECT min(at_ms) + ? FROM amendments) ends",
      kLogKeptMs, kRemovalKeptMs, kReportKeptMs, kLogKeptMs);
}

void expire(Database& database, std::int64_t now) {
  end_sanctions(database, now);
  drop_reports_until(database, now - kReportKeptMs);
  database.run("DELETE FROM invitations WHERE expires_at_ms <= ?", now - kLogKeptMs);
  database.run("DELETE FROM removed_games WHERE removed_at_ms <= ?", now - kRemovalKeptMs);
  database.run("DELETE FROM amendments WHERE at_ms <= ?", now - kLogKeptMs);
}

}  // namespace tenwide::store
