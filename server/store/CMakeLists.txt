find_package(SQLiteCpp REQUIRED)
find_package(SQLite3 3.35 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenSSL REQUIRED)

tenwide_library(tenwide_store
  SOURCES admin.cpp admin_change.cpp audit.cpp backup.cpp claims.cpp codes.cpp database.cpp flags.cpp
          folder_lock.cpp glicko.cpp held_names.cpp secrets.cpp bests.cpp history.cpp profile.cpp tallies.cpp top_pages.cpp
          health.cpp journal.cpp journal_v1.cpp players.cpp ratings.cpp replays.cpp results.cpp retention.cpp review.cpp
          schema.cpp scores.cpp store.cpp summary.cpp worker.cpp
          rating_lists.cpp season_ratings.cpp season_scores.cpp seasons.cpp
          access.cpp act.cpp act_log.cpp approval.cpp community.cpp expiry.cpp moderation.cpp orders.cpp presence.cpp
          removed_games.cpp reports.cpp sanctions.cpp watch.cpp
          copy_file.cpp erase.cpp erasures.cpp export.cpp export_json.cpp traces.cpp
  PUBLIC tenwide_files tenwide_ip tenwide_replay tenwide_text Threads::Threads
  PRIVATE SQLiteCpp SQLite::SQLite3 OpenSSL::Crypto fmt::fmt tenwide_wire_json nlohmann_json::nlohmann_json)
