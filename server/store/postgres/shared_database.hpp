#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "server/store/database.hpp"

struct pg_conn;
struct pg_result;

namespace tenwide::store {

/// A connection to PostgreSQL. Statements are held back until one's rows are read, and then all go in one
/// round trip. Any error ends the connection, and with it the transaction; the next statement makes another.
class SharedDatabase final : public Database {
 public:
  /// A node gives up on a slow database, and a command waits.
  enum class Use : std::uint8_t { Node, Command };

  /// It does not connect yet.
  SharedDatabase(const std::string& url, Use use, std::int64_t node = 0);
  ~SharedDatabase() override;

  /// Statements that take no parameters, and are not worth keeping. Returns the rows of the last.
  Rows script(const std::string& sql);
  /// Runs COPY ... FROM STDIN on what `next_lines` gives, until that is empty.
  void copy_in(const std::string& sql, const std::function<std::string()>& next_lines);
  /// The address from which this machine reaches the database.
  std::string own_address();

  [[nodiscard]] std::string name() const override { return name_; }
  [[nodiscard]] bool shared() const override { return true; }
  [[nodiscard]] std::int64_t total_changes() const override { return total_changes_; }
  std::unique_ptr<Journal> open_journal(std::int64_t node) override;
  void probe(std::size_t bytes) override;
  bool try_lock_retention() override;

 private:
  using Clock = std::chrono::steady_clock;
  using Result = std::unique_ptr<pg_result, void (*)(pg_result*)>;

  struct Statement {
    const char* sql = nullptr;
    std::vector<unsigned> types;
    std::vector<std::optional<std::string>> values;
    std::shared_ptr<ResultSet> outcome;
    bool prepares = false;
  };

  std::shared_ptr<ResultSet> execute(const char* sql, std::initializer_list<Parameter> parameters) override;
  void wait() override;
  void begin(const Locks* locks) override;
  void commit() override;
  void roll_back() noexcept override;

  pg_conn* connection();
  void connect();
  void send(Statement& statement);
  /// Null at the end of a statement's results. Throws for an error.
  Result next_result();
  void await_socket(bool to_write);
  void read_into(ResultSet& outcome, pg_result* result);
  Rows finish_script();
  [[noreturn]] void fail(const std::string& cause, const pg_result* result = nullptr);

  std::string url_;
  std::string name_;
  Use use_;
  std::int64_t node_;
  std::unique_ptr<pg_conn, void (*)(pg_conn*)> connection_;
  std::unordered_map<const char*, std::string> prepared_;
  std::vector<Statement> unsent_;
  bool transaction_sent_ = false;
  std::int64_t total_changes_ = 0;
  std::optional<Clock::time_point> answered_at_;
  /// While the database cannot be reached: why, and when to try again.
  std::string outage_;
  Clock::time_point retry_at_;
};

}  // namespace tenwide::store
