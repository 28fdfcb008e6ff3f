#include "server/store/sqlite/file_database.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sqlite3.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "common/base/file_descriptor.hpp"
#include "server/store/options.hpp"
#include "server/store/sqlite/appended_journal.hpp"

namespace tenwide::store {
namespace {

struct Binder {
  SQLite::Statement& to;
  int place;

  void operator()(bool flag) const { to.bind(place, flag ? 1 : 0); }
  void operator()(std::int64_t number) const { to.bind(place, number); }
  void operator()(double number) const { to.bind(place, number); }
  void operator()(std::string_view text) const { to.bind(place, std::string(text)); }
  void operator()(Blob blob) const {
    to.bind(place, blob.bytes.empty() ? "" : blob.bytes.data(), static_cast<int>(blob.bytes.size()));
  }
};

std::string advice_for(const std::filesystem::path& file) {
  return file.filename() == kDatabaseName ? "; restore a backup, or move it away to start anew" : "";
}

}  // namespace

FileDatabase::FileDatabase(const std::filesystem::path& file, int lock_wait_ms)
    // A relative path that starts with "file:" would be read as a URI.
    : file_(file),
      lock_wait_ms_(lock_wait_ms),
      sqlite_(std::filesystem::absolute(file).c_str(), SQLite::OPEN_READWRITE | SQLite::OPEN_NOMUTEX,
              lock_wait_ms) {}

void FileDatabase::set_lock_wait(int lock_wait_ms) {
  sqlite_.setBusyTimeout(lock_wait_ms_ = lock_wait_ms);
}

void FileDatabase::script(const std::string& sql) try {
  sqlite_.exec(sql);
} catch (const SQLite::Exception& error) {
  throw error_in(file_, error);
}

std::shared_ptr<ResultSet> FileDatabase::execute(const char* sql,
                                                 std::initializer_list<Parameter> parameters) {
  SQLite::Statement* statement = nullptr;
  try {
    statement = &statements_.try_emplace(sql, sqlite_, sql).first->second;
    for (int place = 1; const Parameter& parameter : parameters) {
      parameter.null ? statement->bind(place) : std::visit(Binder{*statement, place}, parameter.value);
      ++place;
    }
    const int columns = statement->getColumnCount();
    auto outcome = std::make_shared<ResultSet>(ResultSet{true, static_cast<std::size_t>(columns)});
    while (statement->executeStep()) {
      for (int column = 0; column < columns; ++column)
        outcome->cells.push_back(cell_of(statement->getColumn(column)));
    }
    statement->tryReset();
    outcome->changes = sqlite_.getChanges();
    return outcome;
  } catch (const SQLite::Exception& error) {
    if (statement != nullptr) statement->tryReset();
    throw error_in(file_, error);
  }
}

std::unique_ptr<Journal> FileDatabase::open_journal(std::int64_t /*node*/) {
  return std::make_unique<AppendedJournal>(*this);
}

void FileDatabase::probe(std::size_t bytes) {
  sqlite_.setBusyTimeout(0);
  try {
    // Two commits, since pages that one transaction both fills and frees never reach the disk.
    run("REPLACE INTO probe VALUES (1, zeroblob(?))", bytes);
    run("DELETE FROM probe");
  } catch (const DatabaseError&) {
    set_lock_wait(lock_wait_ms_);
    throw;
  }
  set_lock_wait(lock_wait_ms_);
}

std::string FileDatabase::advice_on_damage() const {
  return advice_for(file_);
}

SqlValue cell_of(const SQLite::Column& column) {
  switch (column.getType()) {
    case SQLITE_NULL: return {};
    case SQLITE_INTEGER: return std::int64_t{column.getInt64()};
    case SQLITE_FLOAT: return column.getDouble();
    default: return column.getString();
  }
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

DatabaseError error_in(const std::filesystem::path& file, const SQLite::Exception& error) {
  const int code = error.getErrorCode() & 0xFF;
  if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB)
    return DatabaseError(error.what(), DatabaseError::Kind::Damaged);
  if (code != SQLITE_IOERR && code != SQLITE_CANTOPEN && code != SQLITE_FULL)
    return DatabaseError(error.what());
  if (::access(file.c_str(), W_OK) != 0 && errno == EROFS)
    return DatabaseError("its disk is read-only; copy the whole folder to another disk, and use the copy");
  return DatabaseError(lack_of_space(file).value_or(error.what()));
}

void throw_translated(const std::filesystem::path& file, const DatabaseError& error) {
  throw_translated(shown(file), advice_for(file), error);
}

void throw_damaged(const std::filesystem::path& file, const std::string& sign) {
  throw_translated(file, DatabaseError(sign, DatabaseError::Kind::Damaged));
}

}  // namespace tenwide::store
