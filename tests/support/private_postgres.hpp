#pragma once

#include <optional>
#include <string>

#include "tests/support/process.hpp"

namespace tenwide::test {

/// A real PostgreSQL in a temporary folder, ready for connections.
class PrivatePostgres {
 public:
  /// `settings` are such as "fsync=off". Only a crash of the machine would show that one.
  explicit PrivatePostgres(Arguments settings = {"fsync=off"});
  PrivatePostgres(const PrivatePostgres&) = delete;
  PrivatePostgres& operator=(const PrivatePostgres&) = delete;
  ~PrivatePostgres();

  [[nodiscard]] std::string url(const std::string& database = "postgres") const;
  [[nodiscard]] pid_t pid() const { return process_->pid(); }
  /// Where its files and its socket are.
  [[nodiscard]] std::filesystem::path folder() const { return folder_ / "postgres"; }
  /// Returns the URL of a new database, which is a copy of `original`.
  std::string new_database(const std::string& original = "template0");

  /// SIGINT stops it in order, and SIGQUIT as a crash would.
  void stop(int signal);
  void start();

 private:
  Arguments settings_;
  TempFolder folder_;
  std::optional<Process> process_;
  int databases_ = 0;
};

/// Runs SQL on a connection of its own, and returns the first value that it gives, if any. Throws for an
/// error.
std::string run_postgres_sql(const std::string& url, const std::string& sql);

}  // namespace tenwide::test
