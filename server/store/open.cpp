#include "server/store/open.hpp"

#include "server/store/options.hpp"
#include "server/store/postgres/shared_schema.hpp"
#include "server/store/sqlite/schema.hpp"

namespace tenwide::store {

std::unique_ptr<Database> open_for_reading(const Location& location) {
  if (location.shared()) return open_shared(location.url, SharedDatabase::Use::Command);
  return open_file_for_reading(location.folder / kDatabaseName);
}

std::unique_ptr<Database> open_for_admin(const Location& location) {
  if (location.shared()) return open_shared(location.url, SharedDatabase::Use::Command);
  return open_file_for_admin(location.folder / kDatabaseName);
}

}  // namespace tenwide::store
