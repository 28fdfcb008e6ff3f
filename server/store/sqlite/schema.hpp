#pragma once

#include <filesystem>
#include <memory>

#include "server/store/sqlite/file_database.hpp"

/// Opening a database: whose it is, which version, and whether it is whole. These throw StoreError, and
/// change nothing in a file that they refuse.
namespace tenwide::store {

/// Makes the file if there is none, reads all of it to find damage, and brings it up to this version.
std::unique_ptr<FileDatabase> open_file_for_server(const std::filesystem::path& file);

/// These two take only a file that exists, of this version or an older one, and do not migrate it.
/// One that is opened for reading is left as it is, and can be read on a full disk.
std::unique_ptr<FileDatabase> open_file_for_reading(const std::filesystem::path& file);
std::unique_ptr<FileDatabase> open_file_for_admin(const std::filesystem::path& file);

bool needs_migration(FileDatabase& database);
/// Call it in a transaction, with the folder locked.
void migrate(FileDatabase& database);
inline constexpr std::string_view kOlderServerAdvice = "it is of an older version, so restart it first";

/// Reads every page and every game under way, as a server does when it starts.
void check_integrity(FileDatabase& database);

}  // namespace tenwide::store
