#include "server/store/database.hpp"

#include <fmt/format.h>
#include <sqlite3.h>

#include "common/text/unicode.hpp"

namespace tenwide::store {

Database::Database(const std::filesystem::path& file, int lock_wait_ms)
    // A relative path that starts with "file:" would be read as a URI.
    : file_(file),
      sqlite_(std::filesystem::absolute(file).c_str(), SQLite::OPEN_READWRITE | SQLite::OPEN_NOMUTEX,
              lock_wait_ms) {}

SQLite::Statement& Database::prepared(const char* sql) {
  return statements_.try_emplace(sql, sqlite_, sql).first->second;
}

std::string shown(const std::filesystem::path& path) {
  return text::printable(path.string(), 400);
}

void throw_damaged(const std::filesystem::path& file, std::string_view sign) {
  throw StoreError(
      Fault::Damaged,
      fmt::format("the database {} is damaged ({}); restore a backup, or move it away to start anew",
                  shown(file), text::printable(sign)));
}

void throw_explained(const std::filesystem::path& file, const SQLite::Exception& error) {
  const int code = error.getErrorCode() & 0xFF;
  if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB) throw_damaged(file, error.what());
  throw StoreError(Fault::Unusable, fmt::format("cannot use the database {}: {}", shown(file), error.what()));
}

}  // namespace tenwide::store
