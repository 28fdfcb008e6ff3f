#include "server/store/admin_change.hpp"

#include <fmt/format.h>

#include <optional>

#include "common/text/unicode.hpp"
#include "server/store/act_log.hpp"
#include "server/store/expiry.hpp"
#include "server/store/folder_lock.hpp"
#include "server/store/options.hpp"
#include "server/store/players.hpp"
#include "server/store/results.hpp"
#include "server/store/schema.hpp"

namespace tenwide::store {

void as_operator(const std::filesystem::path& folder, std::int64_t now,
                 const std::function<void(Database&)>& work) {
  const auto database = open_for_admin(folder / kDatabaseName);
  translate_errors(database->file(), [&] {
    SQLite::Transaction transaction = database->begin_writing();
    std::optional<FolderLock> lock;
    if (needs_migration(*database)) {
      lock.emplace(folder, kOlderServerAdvice);
      migrate(*database);
    }
    expire(*database, now);
    work(*database);
    transaction.commit();
  });
}

void apply_admin_change(const std::filesystem::path& folder, std::string_view command,
                        std::string_view subject, const std::function<void(Database&)>& change) {
  const std::int64_t now = present_time();
  as_operator(folder, now, [&](Database& database) {
    change(database);
    log_act(database, {now, std::string(command), std::string(subject)});
  });
}

Player holder_of(Database& database, const text::Name& name) {
  const auto player = player_by_key(database, name.key);
  if (player && !player->secret_hash.empty()) return *player;
  throw StoreError(StoreFault::Missing, fmt::format("nobody holds the name {}", name.shown));
}

RowId finished_game(Database& database, const std::string& game_id) {
  if (const auto game = game_by_id(database, game_id)) return *game;
  throw StoreError(StoreFault::Missing,
                   fmt::format("no finished game has the id {}", text::printable(game_id)));
}

}  // namespace tenwide::store
