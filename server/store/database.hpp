#pragma once

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>
#include <SQLiteCpp/Transaction.h>

#include <concepts>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "server/store/error.hpp"

/// For the store's own files only. What uses a Database throws SQLite::Exception.
namespace tenwide::store {

using RowId = std::int64_t;

/// Bytes to bind as a BLOB rather than as text.
struct Blob {
  std::string_view bytes;
};

/// A statement's rows. The same SQL cannot be run again while they are being read.
class Rows {
 public:
  explicit Rows(SQLite::Statement& statement) : statement_(statement) {}
  Rows(const Rows&) = delete;
  Rows& operator=(const Rows&) = delete;
  ~Rows() { statement_.tryReset(); }

  bool next() { return statement_.executeStep(); }
  [[nodiscard]] bool null(int column) const { return statement_.isColumnNull(column); }
  [[nodiscard]] std::int64_t integer(int column) const { return statement_.getColumn(column).getInt64(); }
  [[nodiscard]] double real(int column) const { return statement_.getColumn(column).getDouble(); }
  [[nodiscard]] std::string bytes(int column) const { return statement_.getColumn(column).getString(); }

 private:
  SQLite::Statement& statement_;
};

/// The first column of every row.
std::vector<RowId> first_column(Rows rows);

/// One connection, which prepares each statement once. The SQL must be a literal, and is known by its
/// address.
class Database {
 public:
  Database(const std::filesystem::path& file, int lock_wait_ms);

  [[nodiscard]] const std::filesystem::path& file() const { return file_; }
  SQLite::Database& sqlite() { return sqlite_; }

  template <typename... Values>
  [[nodiscard]] Rows query(const char* sql, const Values&... values) {
    SQLite::Statement& statement = prepared(sql);
    [[maybe_unused]] int place = 0;
    (bind(statement, ++place, values), ...);
    return Rows(statement);
  }

  /// The first column of the first row, unless there is none or it is NULL.
  template <typename... Values>
  std::optional<std::int64_t> number(const char* sql, const Values&... values) {
    Rows rows = query(sql, values...);
    return rows.next() && !rows.null(0) ? std::optional(rows.integer(0)) : std::nullopt;
  }

  /// Returns how many rows it changed.
  template <typename... Values>
  int run(const char* sql, const Values&... values) {
    query(sql, values...).next();
    return sqlite_.getChanges();
  }

  template <typename... Values>
  RowId insert(const char* sql, const Values&... values) {
    run(sql, values...);
    return sqlite_.getLastInsertRowid();
  }

  [[nodiscard]] SQLite::Transaction begin_writing() {
    return SQLite::Transaction(sqlite_, SQLite::TransactionBehavior::IMMEDIATE);
  }

 private:
  SQLite::Statement& prepared(const char* sql);

  static void bind(SQLite::Statement& to, int place, std::integral auto value) {
    to.bind(place, static_cast<std::int64_t>(value));
  }
  static void bind(SQLite::Statement& to, int place, double value) { to.bind(place, value); }
  static void bind(SQLite::Statement& to, int place, std::string_view value) {
    to.bind(place, std::string(value));
  }
  static void bind(SQLite::Statement& to, int place, Blob value) {
    to.bind(place, value.bytes.empty() ? "" : value.bytes.data(), static_cast<int>(value.bytes.size()));
  }
  template <typename T>
  static void bind(SQLite::Statement& to, int place, const std::optional<T>& value) {
    value ? bind(to, place, *value) : to.bind(place);
  }

  std::filesystem::path file_;
  SQLite::Database sqlite_;
  std::unordered_map<const char*, SQLite::Statement> statements_;
};

/// A path as it can be shown in a message.
std::string shown(const std::filesystem::path& path);

/// Why the disk of `file` takes no more, if it does not.
std::optional<std::string> lack_of_space(const std::filesystem::path& file);
/// SQLite calls most failures on a full disk "disk I/O error", so this asks the disk.
std::string cause_of(const std::filesystem::path& file, const std::exception& error);

[[noreturn]] void throw_damaged(const std::filesystem::path& file, std::string_view sign);
[[noreturn]] void throw_translated(const std::filesystem::path& file, const SQLite::Exception& error);

/// Does the work, turning what SQLite throws into a StoreError that names the file.
template <typename Work>
auto translate_errors(const std::filesystem::path& file, const Work& work) {
  try {
    return work();
  } catch (const SQLite::Exception& error) {
    throw_translated(file, error);
  }
}

}  // namespace tenwide::store
