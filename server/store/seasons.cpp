#include "server/store/seasons.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/wire/seasons.hpp"
#include "server/store/admin_change.hpp"
#include "server/store/open.hpp"
#include "server/store/players.hpp"
#include "server/store/season_admin.hpp"

namespace tenwide::store {

Rows season_at(Database& database, std::int64_t time) {
  return database.query("SELECT id FROM seasons WHERE started_at_ms <= ? ORDER BY id DESC LIMIT 1", time);
}

std::optional<RowId> season_of(Database& database, const TopQuery& query) {
  if (query.season.empty()) return std::nullopt;
  return database.number("SELECT id FROM seasons WHERE key = ?", wire::season_key(query.season)).value_or(0);
}

std::vector<pb::Season> all_seasons(Database& database) {
  std::vector<pb::Season> seasons;
  std::int64_t end = 0;
  for (Rows rows = database.query("SELECT name, started_at_ms FROM seasons ORDER BY id DESC"); rows.next();) {
    pb::Season& season = seasons.emplace_back();
    season.set_name(rows.bytes(0));
    season.set_started_at_ms(rows.integer(1));
    season.set_ended_at_ms(end);
    end = season.started_at_ms();
  }
  return seasons;
}

std::string start_season(const Location& location, const text::Name& name, std::optional<std::int64_t> at) {
  std::string ended;
  apply_admin_change(location, "season", name.shown, [&](Database& database) {
    const std::vector<pb::Season> earlier = all_seasons(database);
    if (const pb::Season* same = wire::find_season(earlier, name.shown))
      throw StoreError(StoreFault::Unusable,
                       fmt::format("there is already a season called {}", same->name()));
    if (earlier.size() >= wire::kMostSeasons)
      throw StoreError(StoreFault::Unusable,
                       fmt::format("a server can have only {} seasons", wire::kMostSeasons));
    // The clock is read under the lock, so that every game that is stored already finished before this.
    std::int64_t start = at.value_or(present_time() + 1);
    if (!earlier.empty()) {
      ended = earlier.front().name();
      start = std::max(start, earlier.front().started_at_ms() + 1);
    }
    database.run("INSERT INTO seasons (key, name, started_at_ms) VALUES (?, ?, ?)", name.key, name.shown,
                 start);
  });
  return ended;
}

std::vector<pb::Season> seasons_in(const Location& location) {
  const auto database = open_for_reading(location);
  return translate_errors(*database, [&] { return all_seasons(*database); });
}

}  // namespace tenwide::store
