#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "server/store/requests.hpp"
#include "server/store/sqlite/file_database.hpp"

/// Orders for the one server on a folder.
namespace tenwide::store {

pb::Moderated give_order_in_folder(const std::filesystem::path& folder, const pb::Moderate& act);

/// Marks the new orders as taken before it returns them, so that none is carried out twice, and deletes the
/// stale ones. Those up to `earlier` were meant for an earlier server. It writes only if it must.
std::vector<Order> take_orders_in_file(FileDatabase& database, RowId earlier, std::int64_t now);

}  // namespace tenwide::store
