#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace tenwide::store {

struct Transferred {
  std::int64_t players = 0;
  std::int64_t games = 0;
  std::int64_t unfinished_games = 0;
  std::int64_t rows = 0;  ///< In all tables. Each was read back and compared.
};

/// Copies the SQLite database of a folder, on which no server may be running, into a PostgreSQL one that has
/// no players. `certificate` is PEM text, or empty. It does all of this or nothing, and throws StoreError.
Transferred transfer(const std::filesystem::path& folder, const std::string& url,
                     const std::string& certificate);

}  // namespace tenwide::store
