#pragma once

#include <concepts>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "server/store/error.hpp"

/// For the store's own files only. What uses a Database throws DatabaseError.
namespace tenwide::store {

class Database;
class Journal;

using RowId = std::int64_t;

/// An answer that has been asked for. Asking for several before calling any costs one round trip for all.
template <typename Answer>
using Later = std::function<Answer()>;

class DatabaseError : public std::runtime_error {
 public:
  /// After a Conflict with another writer, the same transaction is worth trying again at once.
  enum class Kind : std::uint8_t { Failed, Damaged, Conflict };

  explicit DatabaseError(const std::string& cause, Kind kind = Kind::Failed)
      : std::runtime_error(cause), kind_(kind) {}

  [[nodiscard]] Kind kind() const { return kind_; }

 private:
  Kind kind_;
};

/// Bytes to bind as such, rather than as text.
struct Blob {
  std::string_view bytes;
};

/// PostgreSQL tells flags from numbers, so a flag must be bound as a `bool`. A NULL has a type too.
struct Parameter {
  // NOLINTBEGIN(google-explicit-constructor)
  Parameter(bool flag) : value(flag) {}
  Parameter(std::integral auto number) : value(static_cast<std::int64_t>(number)) {}
  Parameter(double number) : value(number) {}
  Parameter(std::string_view text) : value(text) {}
  Parameter(const std::string& text) : value(std::string_view(text)) {}
  Parameter(const char* text) : value(std::string_view(text)) {}
  Parameter(Blob blob) : value(blob) {}
  template <typename T>
  Parameter(const std::optional<T>& maybe)
      : value(maybe ? Parameter(*maybe).value : Parameter(T()).value), null(!maybe) {}
  // NOLINTEND(google-explicit-constructor)

  std::variant<bool, std::int64_t, double, std::string_view, Blob> value;
  bool null = false;
};

/// A flag is 0 or 1.
using SqlValue = std::variant<std::monostate, std::int64_t, double, std::string>;

/// What a statement gave.
struct ResultSet {
  bool arrived = false;
  std::size_t columns = 0;
  std::vector<SqlValue> cells;
  std::int64_t changes = 0;
};

/// A statement's rows. Statements run in the order that they were asked, but nothing waits for one until its
/// rows are read. NULL reads as 0 or as empty.
class Rows {
 public:
  Rows(Database& database, std::shared_ptr<ResultSet> outcome)
      : database_(&database), outcome_(std::move(outcome)) {}

  bool next();
  [[nodiscard]] const SqlValue& cell(int column) const;
  [[nodiscard]] bool null(int column) const { return cell(column).index() == 0; }
  [[nodiscard]] std::int64_t integer(int column) const;
  [[nodiscard]] bool flag(int column) const { return integer(column) != 0; }
  [[nodiscard]] double real(int column) const;
  [[nodiscard]] std::string bytes(int column) const;

  /// The first column of the next row, unless there is none or it is NULL.
  std::optional<std::int64_t> number();
  /// How many rows the statement changed.
  std::int64_t changes() { return arrived().changes; }

 private:
  const ResultSet& arrived();

  Database* database_;
  std::shared_ptr<ResultSet> outcome_;
  std::size_t rows_read_ = 0;
};

/// The first column of every row.
std::vector<RowId> first_column(Rows rows);

/// What a transaction must have to itself, where there are several writers.
struct Locks {
  bool everything = false;
  std::vector<std::string> players;  ///< By their keys.
  std::vector<std::string> words;    ///< Names, codes and rooms, which may have no row yet.
};

/// Rolls back unless it is committed.
class Transaction {
 public:
  explicit Transaction(Database& database) : database_(&database) {}
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  ~Transaction();

  void commit();

 private:
  Database* database_;
};

/// A score that this transaction has entered.
struct NewScore {
  std::string mode;
  std::int64_t revision = 0;
  bool bot = false;
  std::int64_t sort_key = 0;
};

/// One connection, to either engine, which prepares each statement once. The SQL is known by its address, so
/// it must be a literal or a static string. It is written as both engines take it, but for SQLite's
/// placeholders and INDEXED BY.
class Database {
 public:
  Database() = default;
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;
  virtual ~Database() = default;

  template <typename... Values>
  [[nodiscard]] Rows query(const char* sql, const Values&... values) {
    return {*this, execute(sql, {Parameter(values)...})};
  }

  /// The first column of the first row, unless there is none or it is NULL.
  template <typename... Values>
  std::optional<std::int64_t> number(const char* sql, const Values&... values) {
    return query(sql, values...).number();
  }

  /// In a transaction it does not wait, and a later call may throw its error.
  template <typename... Values>
  void run(const char* sql, const Values&... values) {
    execute(sql, {Parameter(values)...});
    if (!in_transaction_) wait();
  }

  /// Returns how many rows it changed.
  template <typename... Values>
  std::int64_t change(const char* sql, const Values&... values) {
    return query(sql, values...).changes();
  }

  /// The SQL must end in RETURNING id.
  template <typename... Values>
  RowId insert(const char* sql, const Values&... values) {
    return number(sql, values...).value();
  }

  [[nodiscard]] Transaction begin_writing(const Locks& locks = {.everything = true});
  /// All that is read in it is of one moment.
  [[nodiscard]] Transaction begin_reading();

  /// As a message may show it.
  [[nodiscard]] virtual std::string name() const = 0;
  /// Whether other servers write to it too. Its `tallies` and `totals` then change only at each commit.
  [[nodiscard]] virtual bool shared() const = 0;
  /// Rows that have been changed so far.
  [[nodiscard]] virtual std::int64_t total_changes() const = 0;
  /// The games under way that `node` may write, which is 0 unless the database is shared.
  virtual std::unique_ptr<Journal> open_journal(std::int64_t node) = 0;
  /// Writes that much to the disk, leaving nothing behind. It waits for no lock.
  virtual void probe(std::size_t bytes) = 0;
  /// Until the transaction ends. False if another writer is at it.
  virtual bool try_lock_retention() { return true; }
  /// What the operator can do about damage, with its punctuation.
  [[nodiscard]] virtual std::string advice_on_damage() const { return ""; }

  /// Those that the tallies of a shared database do not count yet.
  std::vector<NewScore> uncounted_scores;

 protected:
  [[nodiscard]] bool in_transaction() const { return in_transaction_; }

 private:
  friend class Rows;
  friend class Transaction;

  virtual std::shared_ptr<ResultSet> execute(const char* sql,
                                             std::initializer_list<Parameter> parameters) = 0;
  /// Until every statement so far has its outcome.
  virtual void wait() {}
  /// With no locks, it only reads.
  virtual void begin(const Locks* locks) = 0;
  virtual void commit() = 0;
  virtual void roll_back() noexcept = 0;

  Transaction start(const Locks* locks);

  bool in_transaction_ = false;
};

/// A path as it can be shown in a message.
std::string shown(const std::filesystem::path& path);

[[noreturn]] void throw_translated(const std::string& name, const std::string& advice,
                                   const DatabaseError& error);

/// Does the work, turning a DatabaseError into a StoreError that names the database.
template <typename Work>
auto translate_errors(const Database& database, const Work& work) {
  try {
    return work();
  } catch (const DatabaseError& error) {
    throw_translated(database.name(), database.advice_on_damage(), error);
  }
}

}  // namespace tenwide::store
