#include "server/store/admin_change.hpp"

#include <fmt/format.h>

#include <optional>

#include "common/text/unicode.hpp"
#include "server/store/act_log.hpp"
#include "server/store/expiry.hpp"
#include "server/store/open.hpp"
#include "server/store/players.hpp"
#include "server/store/results.hpp"
#include "server/store/sqlite/folder_lock.hpp"
#include "server/store/sqlite/schema.hpp"

namespace tenwide::store {

void as_operator(const Location& location, std::int64_t now, const std::function<void(Database&)>& work) {
  const auto database = open_for_admin(location);
  translate_errors(*database, [&] {
    Transaction transaction = database->begin_writing();
    std::optional<FolderLock> lock;
    if (auto* const file = dynamic_cast<FileDatabase*>(database.get());
        file != nullptr && needs_migration(*file)) {
      lock.emplace(location.folder, kOlderServerAdvice);
      migrate(*file);
    }
    expire(*database, now);
    work(*database);
    transaction.commit();
  });
}

void apply_admin_change(const Location& location, std::string_view command, std::string_view subject,
                        const std::function<void(Database&)>& change) {
  const std::int64_t now = present_time();
  as_operator(location, now, [&](Database& database) {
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
