#include "server/store/admin_change.hpp"

#include <fmt/format.h>

#include <optional>

#include "common/text/unicode.hpp"
#include "server/store/folder_lock.hpp"
#include "server/store/options.hpp"
#include "server/store/players.hpp"
#include "server/store/results.hpp"
#include "server/store/schema.hpp"

namespace tenwide::store {

void apply_admin_change(const std::filesystem::path& folder, std::string_view command,
                        std::string_view subject, const std::function<void(Database&)>& change) {
  const auto database = open_for_admin(folder / kDatabaseName);
  translate_errors(database->file(), [&] {
    SQLite::Transaction transaction = database->begin_writing();
    std::optional<FolderLock> lock;
    if (needs_migration(*database)) {
      lock.emplace(folder, "it is of an older version, so restart it first");
      migrate(*database);
    }
    change(*database);
    database->run("INSERT INTO amendments (at_ms, command, subject) VALUES (?, ?, ?)", present_time(),
                  command, subject);
    transaction.commit();
  });
}

RowId finished_game(Database& database, const std::string& game_id) {
  if (const auto game = game_by_id(database, game_id)) return *game;
  throw StoreError(StoreFault::Missing,
                   fmt::format("no finished game has the id {}", text::printable(game_id)));
}

}  // namespace tenwide::store
