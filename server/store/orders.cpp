#include "server/store/orders.hpp"

#include <fmt/format.h>

#include <chrono>
#include <thread>

#include "server/store/act.hpp"
#include "server/store/admin.hpp"
#include "server/store/postgres/node_orders.hpp"
#include "server/store/sqlite/file_orders.hpp"

namespace tenwide::store {
namespace {

constexpr std::chrono::milliseconds kOrderPatience{kOrderLifeMs - 2000};
constexpr std::chrono::milliseconds kAnswerPollPause{10};

/// Until the order has an answer or can have none.
void await_answer(Database& database, const PlacedOrder& order) {
  const auto deadline = std::chrono::steady_clock::now() + kOrderPatience;
  while (order.server_runs() && std::chrono::steady_clock::now() < deadline) {
    std::this_thread::sleep_for(kAnswerPollPause);
    if (!database.number("SELECT 1 FROM orders WHERE id = ? AND answer IS NULL", order.id)) return;
  }
}

}  // namespace

pb::Moderated collect_answer(Database& database, const PlacedOrder& order) {
  await_answer(database, order);
  Rows row = database.query("DELETE FROM orders WHERE id = ? RETURNING taken, answer", order.id);
  const bool found = row.next();
  pb::ServerMessage answer;
  if (!found || row.null(1) || !answer.ParseFromString(row.bytes(1))) {
    throw StoreError(StoreFault::Unusable,
                     fmt::format("{} {}; {}", order.server,
                                 order.server_runs() ? "did not answer" : "stopped before it answered",
                                 found && !row.flag(0) ? "nothing was done" : "it may have done as asked"));
  }
  if (answer.has_refusal()) throw StoreError(StoreFault::Missing, answer.refusal().text());
  return answer.moderated();
}

void answer_order(Database& database, const AnswerOrder& answer) {
  database.run("UPDATE orders SET answer = ? WHERE id = ?", Blob{answer.answer.SerializeAsString()},
               answer.id);
}

pb::Moderated give_order(const Location& location, const pb::Moderate& act, std::int64_t node) {
  checked_act(act);
  checked_reason(act.text());
  return location.shared() ? give_order_to_node(location.url, act, node)
                           : give_order_in_folder(location.folder, act);
}

}  // namespace tenwide::store
