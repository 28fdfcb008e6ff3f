#include "server/store/database.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sqlite3.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "common/base/file_descriptor.hpp"
#include "common/text/unicode.hpp"
#include "server/store/options.hpp"

namespace tenwide::store {

std::vector<RowId> first_column(Rows rows) {
  std::vector<RowId> ids;
  while (rows.next()) ids.push_back(rows.integer(0));
  return ids;
}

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

std::optional<std::string> lack_of_space(const std::filesystem::path& file) {
  // A trial meets quotas and a lack of inodes too, which the count of free blocks does not show.
  constexpr off_t kTrialBytes = 256 << 10;
  std::error_code ignored;
  std::string trial = std::filesystem::weakly_canonical(file, ignored).string() + ".XXXXXX";
  const FileDescriptor descriptor(::mkostemp(trial.data(), O_CLOEXEC));
  int error = errno;
  if (descriptor) {
    ::unlink(trial.c_str());
    error = ::posix_fallocate(descriptor.get(), 0, kTrialBytes);
  }
  if (error != ENOSPC && error != EDQUOT) return std::nullopt;
  return fmt::format("its disk is full ({})", std::generic_category().message(error));
}

std::string cause_of(const std::filesystem::path& file, const std::exception& error) {
  const auto* const from_sqlite = dynamic_cast<const SQLite::Exception*>(&error);
  const int code = from_sqlite != nullptr ? from_sqlite->getErrorCode() & 0xFF : SQLITE_OK;
  if (code != SQLITE_IOERR && code != SQLITE_CANTOPEN && code != SQLITE_FULL) return error.what();
  if (::access(file.c_str(), W_OK) != 0 && errno == EROFS) {
    return "its disk is read-only; copy the whole folder to another disk, and use the copy";
  }
  return lack_of_space(file).value_or(error.what());
}

void throw_damaged(const std::filesystem::path& file, std::string_view sign) {
  const bool live = file.filename() == kDatabaseName;
  throw StoreError(StoreFault::Damaged,
                   fmt::format("the database {} is damaged ({}){}", shown(file), text::printable(sign),
                               live ? "; restore a backup, or move it away to start anew" : ""));
}

void throw_translated(const std::filesystem::path& file, const SQLite::Exception& error) {
  const int code = error.getErrorCode() & 0xFF;
  if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB) throw_damaged(file, error.what());
  throw StoreError(StoreFault::Unusable,
                   fmt::format("cannot use the database {}: {}", shown(file), cause_of(file, error)));
}

}  // namespace tenwide::store
