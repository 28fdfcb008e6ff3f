#pragma once

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "server/store/database.hpp"

namespace tenwide::store {

/// A connection to an SQLite file.
class FileDatabase final : public Database {
 public:
  FileDatabase(const std::filesystem::path& file, int lock_wait_ms);

  [[nodiscard]] const std::filesystem::path& file() const { return file_; }
  /// What uses it throws SQLite::Exception.
  SQLite::Database& sqlite() { return sqlite_; }
  void set_lock_wait(int lock_wait_ms);
  /// Statements that take no parameters, and are not worth keeping.
  void script(const std::string& sql);

  [[nodiscard]] std::string name() const override { return shown(file_); }
  [[nodiscard]] bool shared() const override { return false; }
  [[nodiscard]] std::int64_t total_changes() const override { return sqlite_.getTotalChanges(); }
  std::unique_ptr<Journal> open_journal(std::int64_t node) override;
  void probe(std::size_t bytes) override;
  [[nodiscard]] std::string advice_on_damage() const override;

 private:
  std::shared_ptr<ResultSet> execute(const char* sql, std::initializer_list<Parameter> parameters) override;
  void begin(const Locks* locks) override { script(locks != nullptr ? "BEGIN IMMEDIATE" : "BEGIN"); }
  void commit() override { script("COMMIT"); }
  void roll_back() noexcept override { sqlite_.tryExec("ROLLBACK"); }

  std::filesystem::path file_;
  int lock_wait_ms_;
  SQLite::Database sqlite_;
  std::unordered_map<const char*, SQLite::Statement> statements_;
};

SqlValue cell_of(const SQLite::Column& column);

/// Why the disk of `file` takes no more, if it does not.
std::optional<std::string> lack_of_space(const std::filesystem::path& file);
/// SQLite calls most failures on a full disk "disk I/O error", so this asks the disk.
DatabaseError error_in(const std::filesystem::path& file, const SQLite::Exception& error);

[[noreturn]] void throw_translated(const std::filesystem::path& file, const DatabaseError& error);
[[noreturn]] void throw_damaged(const std::filesystem::path& file, const std::string& sign);

/// As translate_errors, for work that opens the file or uses SQLite itself.
template <typename Work>
auto translate_file_errors(const std::filesystem::path& file, const Work& work) {
  try {
    return work();
  } catch (const SQLite::Exception& error) {
    throw_translated(file, error_in(file, error));
  } catch (const DatabaseError& error) {
    throw_translated(file, error);
  }
}

}  // namespace tenwide::store
