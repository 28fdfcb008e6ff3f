#pragma once

#include <filesystem>
#include <memory>

#include "server/store/database.hpp"

/// Opening a database: whose it is, which version, and whether it is whole. These throw StoreError, and
/// change nothing in a file that they refuse.
namespace tenwide::store {

/// Makes the file if there is none, reads all of it to find damage, and brings it up to this version.
std::unique_ptr<Database> open_for_server(const std::filesystem::path& file);

/// Takes only a file that exists and is of this version.
std::unique_ptr<Database> open_for_operator(const std::filesystem::path& file);

/// Reads every page.
void check_pages(Database& database);

}  // namespace tenwide::store
