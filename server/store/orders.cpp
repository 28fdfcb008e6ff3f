#include "server/store/orders.hpp"

#include <fmt/format.h>

#include <chrono>
#include <cstdlib>
#include <thread>

#include "server/store/act.hpp"
#include "server/store/admin.hpp"
#include "server/store/folder_lock.hpp"
#include "server/store/options.hpp"
#include "server/store/players.hpp"
#include "server/store/presence.hpp"
#include "server/store/schema.hpp"

namespace tenwide::store {
namespace {

constexpr std::chrono::milliseconds kOrderPatience{kOrderLifeMs - 2000};
constexpr std::chrono::milliseconds kAnswerPollPause{10};
/// The server cannot write while a command waits to empty the write-ahead log.
constexpr int kLogEmptyingWaitMs = 50;

struct OrderState {
  bool taken = false;
  std::optional<pb::ServerMessage> answer;
};

/// An answer may hold addresses, so its pages are overwritten, which the usual setting does not do.
void wipe_order(Database& database, RowId order) {
  database.sqlite().exec("PRAGMA secure_delete = ON");
  database.run("DELETE FROM orders WHERE id = ?", order);
  database.sqlite().exec("PRAGMA secure_delete = FAST");
}

/// The pages as they were are still in the write-ahead log. If a reader is in the way, they stay until the
/// log is written over.
void empty_write_ahead_log(Database& database) {
  database.sqlite().setBusyTimeout(kLogEmptyingWaitMs);
  database.sqlite().tryExec("PRAGMA wal_checkpoint(PASSIVE); PRAGMA wal_checkpoint(TRUNCATE)");
}

std::optional<OrderState> state_of_order(Database& database, RowId order) {
  Rows row = database.query("SELECT taken, answer FROM orders WHERE id = ?", order);
  if (!row.next()) return std::nullopt;
  OrderState state{row.integer(0) != 0};
  if (!row.null(1) && !state.answer.emplace().ParseFromString(row.bytes(1))) state.answer.reset();
  return state;
}

/// Until the order has an answer or can have none.
void await_answer(Database& database, RowId order, const std::function<bool()>& server_runs) {
  const auto deadline = std::chrono::steady_clock::now() + kOrderPatience;
  while (server_runs() && std::chrono::steady_clock::now() < deadline) {
    std::this_thread::sleep_for(kAnswerPollPause);
    const auto state = state_of_order(database, order);
    if (!state || state->answer) return;
  }
}

std::optional<OrderState> withdraw_order(Database& database, RowId order) {
  SQLite::Transaction transaction = database.begin_writing();
  auto state = state_of_order(database, order);
  wipe_order(database, order);
  transaction.commit();
  return state;
}

}  // namespace

std::vector<Order> take_orders(Database& database, RowId earlier, std::int64_t now) {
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

  SQLite::Transaction transaction = database.begin_writing();
  for (const RowId order : stale) wipe_order(database, order);
  // Its command may have withdrawn it since it was read.
  std::erase_if(fresh, [&](const Order& order) {
    return database.run("UPDATE orders SET taken = 1 WHERE id = ? AND taken = 0", order.id) == 0;
  });
  transaction.commit();
  return fresh;
}

void answer_order(Database& database, const AnswerOrder& answer) {
  database.run("UPDATE orders SET answer = ? WHERE id = ?", Blob{answer.answer.SerializeAsString()},
               answer.id);
}

pb::Moderated give_order(const std::filesystem::path& folder, const pb::Moderate& act) {
  checked_act(act);
  checked_reason(act.text());
  const auto database = open_for_admin(folder / kDatabaseName);
  return translate_errors(database->file(), [&] {
    const auto server = running_server(folder);
    if (!server) {
      if (needs_migration(*database)) FolderLock(folder, kOlderServerAdvice);
      throw StoreError(StoreFault::Missing,
                       fmt::format("no server is running on the folder {}", shown(folder)));
    }
    const auto server_runs = [&] { return running_server(folder) == server; };
    const RowId order = database->insert("INSERT INTO orders (at_ms, act, taken) VALUES (?, ?, 0)",
                                         present_time(), Blob{act.SerializeAsString()});
    await_answer(*database, order, server_runs);
    const auto state = withdraw_order(*database, order);
    if (act.act() == pb::Moderate::LIST_ONLINE) empty_write_ahead_log(*database);
    if (!state || !state->answer) {
      throw StoreError(
          StoreFault::Unusable,
          fmt::format("the server on the folder {} {}; {}", shown(folder),
                      server_runs() ? "did not answer" : "stopped before it answered",
                      state && !state->taken ? "nothing was done" : "it may have done as asked"));
    }
    if (state->answer->has_refusal()) throw StoreError(StoreFault::Missing, state->answer->refusal().text());
    return state->answer->moderated();
  });
}

}  // namespace tenwide::store
