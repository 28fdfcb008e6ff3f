find_package(SQLiteCpp REQUIRED)
find_package(SQLite3 3.35 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenSSL REQUIRED)
pkg_check_modules(libpq REQUIRED IMPORTED_TARGET libpq>=14)

tenwide_library(tenwide_store
  SOURCES access.cpp act.cpp act_log.cpp admin.cpp admin_change.cpp answerer.cpp approval.cpp audit.cpp batch.cpp bests.cpp
          claims.cpp codes.cpp community.cpp copy_file.cpp database.cpp erase.cpp erasures.cpp expiry.cpp export.cpp
          export_json.cpp flags.cpp glicko.cpp health.cpp held_names.cpp history.cpp moderation.cpp open.cpp orders.cpp
          players.cpp profile.cpp rating_lists.cpp ratings.cpp recorded.cpp removed_games.cpp replays.cpp reports.cpp
          results.cpp retention.cpp review.cpp sanctions.cpp scores.cpp season_ratings.cpp season_scores.cpp seasons.cpp
          secrets.cpp seen_names.cpp store.cpp summary.cpp tallies.cpp top_pages.cpp traces.cpp transfer.cpp watch.cpp
          worker.cpp
          sqlite/appended_journal.cpp sqlite/backup.cpp sqlite/file_database.cpp sqlite/file_orders.cpp
          sqlite/folder_lock.cpp sqlite/journal_v1.cpp sqlite/presence.cpp sqlite/rewrite.cpp sqlite/schema.cpp
          postgres/dialect.cpp postgres/holdings.cpp postgres/node_orders.cpp postgres/roster.cpp
          postgres/shared_database.cpp postgres/shared_journal.cpp postgres/shared_schema.cpp postgres/url.cpp
  PUBLIC tenwide_files tenwide_ip tenwide_replay tenwide_text Threads::Threads
  PRIVATE SQLiteCpp SQLite::SQLite3 PkgConfig::libpq OpenSSL::Crypto fmt::fmt tenwide_cluster_proto tenwide_wire_json
          nlohmann_json::nlohmann_json)
