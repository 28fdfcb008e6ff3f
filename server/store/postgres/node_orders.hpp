#pragma once

#include <string>
#include <vector>

#include "server/store/database.hpp"
#include "server/store/requests.hpp"

/// Orders for the nodes of a cluster. Each row is for one node.
namespace tenwide::store {

/// A `node` of 0 is any.
pb::Moderated give_order_to_node(const std::string& url, const pb::Moderate& act, NodeId node);

/// Marks them as taken, so that none is carried out twice.
std::vector<Order> take_orders_for_node(Database& database, NodeId node);

}  // namespace tenwide::store
