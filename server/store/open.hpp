#pragma once

#include <memory>

#include "server/store/database.hpp"
#include "server/store/location.hpp"

/// Opens a database of either engine for a command. It must exist, and is not migrated. These throw
/// StoreError.
namespace tenwide::store {

/// An SQLite file may be of an older version.
std::unique_ptr<Database> open_for_reading(const Location& location);
std::unique_ptr<Database> open_for_admin(const Location& location);

}  // namespace tenwide::store
