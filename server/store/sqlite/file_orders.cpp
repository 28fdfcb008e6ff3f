#include "server/store/sqlite/file_orders.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "server/store/options.hpp"
#include "server/store/orders.hpp"
#include "server/store/players.hpp"
#include "server/store/sqlite/folder_lock.hpp"
#include "server/store/sqlite/presence.hpp"
#include "server/store/sqlite/schema.hpp"

namespace tenwide::store {
namespace {

/// The server cannot write while a command waits to empty the write-ahead log.
constexpr int kLogEmptyingWaitMs = 50;
/// An answer may hold addresses, so its pages are overwritten, which the usual setting does not do.
constexpr const char* kOverwriteDeletions = "PRAGMA secure_delete = ON";

/// The pages as they were are still in the write-ahead log. If a reader is in the way, they stay until the
/// log is written over.
void empty_write_ahead_log(FileDatabase& database) {
  database.set_lock_wait(kLogEmptyingWaitMs);
  database.sqlite().tryExec("PRAGMA wal_checkpoint(PASSIVE); PRAGMA wal_checkpoint(TRUNCATE)");
}

}  // namespace

pb::Moderated give_order_in_folder(const std::filesystem::path& folder, const pb::Moderate& act) {
  const auto database = open_file_for_admin(folder / kDatabaseName);
  return translate_errors(*database, [&] {
    const auto server = running_server(folder);
    if (!server) {
      if (needs_migration(*database)) FolderLock(folder, kOlderServerAdvice);
      throw StoreError(StoreFault::Missing,
                       fmt::format("no server is running on the folder {}", shown(folder)));
    }
    database->script(kOverwriteDeletions);
    const RowId order =
        database->insert("INSERT INTO orders (at_ms, act, taken) VALUES (?, ?, 0) RETURNING id",
                         present_time(), Blob{act.SerializeAsString()});
    pb::Moderated answer = collect_answer(*database, {order, "the server on the folder " + shown(folder),
                                                      [&] { return running_server(folder) == server; }});
    if (act.act() == pb::Moderate::LIST_ONLINE) empty_write_ahead_log(*database);
    return answer;
  });
}

std::vector<Order> take_orders_in_file(FileDatabase& database, RowId earlier, std::int64_t now) {
  std::vector<Order> fresh;
  std::vector<RowId> stale;
  for (Rows rows = database.query("SELECT id, at_ms, taken, act FROM orders ORDER BY id"); rows.next();) {
    Order order{rows.integer(0)};
    if (order.id <= earlier || std::abs(now - rows.integer(1)) >= kOrderLifeMs ||
        !order.act.ParseFromString(rows.bytes(3))) {
      stale.push_back(order.id);
    } else if (rows.integer(2) == 0) {
      fresh.push_back(std::move(order));
    }
  }
  if (fresh.empty() && stale.empty()) return {};

  Transaction transaction = database.begin_writing();
  database.script(kOverwriteDeletions);
  for (const RowId order : stale) database.run("DELETE FROM orders WHERE id = ?", order);
  database.script("PRAGMA secure_delete = FAST");
  // Its command may have withdrawn it since it was read.
  std::erase_if(fresh, [&](const Order& order) {
    return database.change("UPDATE orders SET taken = 1 WHERE id = ? AND taken = 0", order.id) == 0;
  });
  transaction.commit();
  return fresh;
}

}  // namespace tenwide::store
