#pragma once

#include <cstdint>
#include <vector>

#include "server/store/database.hpp"
#include "server/store/requests.hpp"

/// The server's end of the table through which `give_order` reaches it.
namespace tenwide::store {

/// By then its command has given up, so an older order is never carried out.
inline constexpr std::int64_t kOrderLifeMs = 10'000;

/// Marks the new orders as taken before it returns them, so that none is carried out twice, and deletes the
/// stale ones. Those up to `earlier` were meant for an earlier server. It writes only if it must.
std::vector<Order> take_orders(Database& database, RowId earlier, std::int64_t now);

void answer_order(Database& database, const AnswerOrder& answer);

}  // namespace tenwide::store
