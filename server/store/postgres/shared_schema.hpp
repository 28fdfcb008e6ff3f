#pragma once

#include <memory>
#include <string>

#include "server/store/postgres/shared_database.hpp"

namespace tenwide::store {

/// Connects to a database that has the schema of this version. Throws StoreError.
std::unique_ptr<SharedDatabase> open_shared(const std::string& url, SharedDatabase::Use use,
                                            std::int64_t node = 0);

/// Makes the schema, or brings it up to this version. Call it in a transaction that has locked everything.
void make_shared_schema(SharedDatabase& database);

}  // namespace tenwide::store
