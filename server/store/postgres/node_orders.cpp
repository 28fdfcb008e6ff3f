#include "server/store/postgres/node_orders.hpp"

#include <fmt/format.h>

#include "server/store/orders.hpp"
#include "server/store/postgres/shared_schema.hpp"

namespace tenwide::store {

pb::Moderated give_order_to_node(const std::string& url, const pb::Moderate& act, NodeId node) {
  const auto database = open_shared(url, SharedDatabase::Use::Command);
  return translate_errors(*database, [&] {
    // Of those that were heard from last, since one that has just died is still listed.
    Rows chosen = database->query(
        "SELECT id, address FROM live_nodes WHERE ? IN (0, id) ORDER BY lease_until - lease DESC LIMIT 1",
        node);
    if (!chosen.next())
      throw StoreError(StoreFault::Missing,
                       fmt::format("no node is running on the database {}", database->name()));
    // Left by commands that were killed.
    database->run("DELETE FROM orders WHERE at < now() - ? * interval '1 ms'", kOrderLifeMs);
    const RowId order = database->insert("INSERT INTO orders (node, act) VALUES (?, ?) RETURNING id",
                                         chosen.integer(0), Blob{act.SerializeAsString()});
    const auto runs = [&] {
      return database->number("SELECT 1 FROM live_nodes WHERE id = ?", chosen.integer(0)).has_value();
    };
    return collect_answer(*database, {order, "the node " + chosen.bytes(1), runs});
  });
}

std::vector<Order> take_orders_for_node(Database& database, NodeId node) {
  std::vector<Order> orders;
  Rows rows = database.query(
      "UPDATE orders SET taken = TRUE WHERE node = ? AND NOT taken AND at > now() - ? * interval '1 ms'"
      " RETURNING id, act",
      node, kOrderLifeMs);
  while (rows.next()) {
    Order order{rows.integer(0)};
    if (order.act.ParseFromString(rows.bytes(1))) orders.push_back(std::move(order));
  }
  return orders;
}

}  // namespace tenwide::store
