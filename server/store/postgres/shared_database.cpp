#include "server/store/postgres/shared_database.hpp"

#include <fmt/format.h>
#include <libpq-fe.h>
#include <netdb.h>
#include <poll.h>
#include <sys/socket.h>

#include <array>
#include <cstdlib>
#include <utility>

#include "server/store/location.hpp"
#include "server/store/postgres/dialect.hpp"
#include "server/store/postgres/shared_journal.hpp"

namespace tenwide::store {
namespace {

constexpr std::chrono::milliseconds kReconnectPause{500};
constexpr std::chrono::seconds kShortestOutage{1};
constexpr int kNodePatienceMs = 12'000;

/// Advisory locks have a class, which spells "TenW", and a number. The schema's triggers have 1, and words
/// those from 256 on.
constexpr int kLockClass = 0x54656E57;
constexpr int kEverythingLock = 0;
constexpr int kRetentionLock = 2;

/// The SQL is written to walk indexes in order, as SQLite does. Left free, the planner would keep the scans
/// that it chose while the tables were still empty.
constexpr const char* kSessionSettings =
    "SET plan_cache_mode = force_generic_plan; SET jit = off; SET enable_seqscan = off; SET "
    "enable_bitmapscan = off;"
    "SET enable_sort = off; SET enable_hashjoin = off; SET enable_mergejoin = off; SET extra_float_digits = "
    "1;"
    "SET default_transaction_isolation = 'read committed';";
/// A node that freezes in a transaction is cut off before another gives up waiting for its locks.
constexpr const char* kNodeSettings =
    "SET idle_in_transaction_session_timeout = '5s'; SET lock_timeout = '8s'; SET statement_timeout = '10s';"
    "SET application_name = 'tenwide node {}';";
/// No node could renew its lease while the database was away, so each that was alive then gets time to.
constexpr const char* kExtendLeases =
    "UPDATE nodes SET lease_until = statement_timestamp() + lease WHERE id IN (SELECT id FROM nodes"
    " WHERE NOT stopped AND lease_until > statement_timestamp() - interval '{} ms' ORDER BY id FOR UPDATE)";

/// libpq's messages run over several lines.
std::string in_one_line(std::string_view message) {
  return std::string(message.substr(0, message.find('\n')));
}

}  // namespace

SharedDatabase::SharedDatabase(const std::string& url, Use use, std::int64_t node)
    : url_(url), name_(without_password(url)), use_(use), node_(node), connection_(nullptr, PQfinish) {}

SharedDatabase::~SharedDatabase() = default;

pg_conn* SharedDatabase::connection() {
  if (!connection_) connect();
  return connection_.get();
}

void SharedDatabase::connect() {
  if (transaction_sent_) throw DatabaseError("the connection was lost in a transaction");
  if (!outage_.empty() && Clock::now() < retry_at_) throw DatabaseError(outage_);
  // The URL may override those before it.
  const std::array<const char*, 9> keys{"connect_timeout",  "keepalives_idle",  "keepalives_interval",
                                        "keepalives_count", "tcp_user_timeout", "fallback_application_name",
                                        "dbname",           "client_encoding"};
  const std::array<const char*, 9> values{"3", "5", "1", "5", "10000", "tenwide", url_.c_str(), "UTF8"};
  connection_.reset(PQconnectdbParams(keys.data(), values.data(), 1));
  if (PQstatus(connection_.get()) != CONNECTION_OK) fail(PQerrorMessage(connection_.get()));
  PQsetNoticeProcessor(connection_.get(), [](void* /*unused*/, const char* /*notice*/) {}, nullptr);
  PQsetnonblocking(connection_.get(), 1);

  std::string settings = kSessionSettings;
  if (use_ == Use::Node) settings += fmt::format(fmt::runtime(kNodeSettings), node_);
  const auto away = std::chrono::duration_cast<std::chrono::milliseconds>(
      Clock::now() - answered_at_.value_or(Clock::now()));
  if (use_ == Use::Node && away > kShortestOutage)
    settings += fmt::format(fmt::runtime(kExtendLeases), away.count());
  if (PQsendQuery(connection_.get(), settings.c_str()) == 0) fail(PQerrorMessage(connection_.get()));
  finish_script();
  outage_.clear();
}

void SharedDatabase::fail(const std::string& cause, const pg_result* result) {
  const char* const field = PQresultErrorField(result, PG_DIAG_SQLSTATE);
  const std::string state = field != nullptr ? field : "";
  const std::string line = in_one_line(cause);
  // With no code the error is libpq's own. Those of 57P are a server's that is stopping or starting.
  if (state.empty() || state.starts_with("57P")) {
    // A connection that was lost some time ago is worth replacing at once.
    retry_at_ = Clock::now() + (outage_.empty() ? std::chrono::milliseconds(0) : kReconnectPause);
    outage_ = line;
  }
  connection_.reset();
  prepared_.clear();
  const bool conflict = state.starts_with("40") || state == "23505";
  throw DatabaseError(line, conflict ? DatabaseError::Kind::Conflict : DatabaseError::Kind::Failed);
}

std::shared_ptr<ResultSet> SharedDatabase::execute(const char* sql,
                                                   std::initializer_list<Parameter> parameters) {
  Statement& statement =
      unsent_.emplace_back(Statement{.sql = sql, .outcome = std::make_shared<ResultSet>()});
  statement.types.reserve(parameters.size());
  statement.values.reserve(parameters.size());
  for (const Parameter& parameter : parameters) {
    statement.types.push_back(type_of(parameter));
    statement.values.push_back(parameter.null ? std::nullopt : std::optional(encoded(parameter)));
  }
  return statement.outcome;
}

void SharedDatabase::send(Statement& statement) {
  pg_conn* const to = connection_.get();
  const int count = static_cast<int>(statement.values.size());
  const auto [prepared, is_new] = prepared_.try_emplace(statement.sql, std::to_string(prepared_.size()));
  const char* const name = prepared->second.c_str();
  statement.prepares = is_new;
  if (is_new &&
      PQsendPrepare(to, name, in_postgres_dialect(statement.sql).c_str(), count, statement.types.data()) == 0)
    fail(PQerrorMessage(to));
  std::vector<const char*> values(count);
  std::vector<int> lengths(count);
  const std::vector<int> binary(count, 1);
  for (int at = 0; at < count; ++at) {
    if (const std::optional<std::string>& value = statement.values[at]) {
      values[at] = value->data();
      lengths[at] = static_cast<int>(value->size());
    }
  }
  if (PQsendQueryPrepared(to, name, count, values.data(), lengths.data(), binary.data(), 0) == 0)
    fail(PQerrorMessage(to));
}

void SharedDatabase::wait() {
  std::vector<Statement> statements = std::exchange(unsent_, {});
  if (statements.empty()) return;
  pg_conn* const to = connection();
  transaction_sent_ = in_transaction();
  PQenterPipelineMode(to);
  for (Statement& statement : statements) send(statement);
  if (PQpipelineSync(to) == 0) fail(PQerrorMessage(to));
  for (const Statement& statement : statements) {
    while (statement.prepares && next_result()) {
    }
    while (const Result result = next_result()) read_into(*statement.outcome, result.get());
  }
  // That of the synchronisation, by which a statement outside a transaction is committed.
  next_result();
  PQexitPipelineMode(to);
  for (const Statement& statement : statements) statement.outcome->arrived = true;
  answered_at_ = Clock::now();
}

SharedDatabase::Result SharedDatabase::next_result() {
  pg_conn* const from = connection_.get();
  while (PQisBusy(from) != 0) {
    const int unflushed = PQflush(from);
    if (unflushed < 0) fail(PQerrorMessage(from));
    if (PQisBusy(from) != 0) await_socket(unflushed > 0);
  }
  Result result(PQgetResult(from), PQclear);
  if (result && PQresultStatus(result.get()) == PGRES_FATAL_ERROR) {
    const char* const message = PQresultErrorField(result.get(), PG_DIAG_MESSAGE_PRIMARY);
    fail(message != nullptr ? message : PQresultErrorMessage(result.get()), result.get());
  }
  return result;
}

void SharedDatabase::await_socket(bool to_write) {
  pollfd socket{.fd = PQsocket(connection_.get()),
                .events = static_cast<short>(to_write ? POLLIN | POLLOUT : POLLIN)};
  if (socket.fd < 0) fail(PQerrorMessage(connection_.get()));
  if (::poll(&socket, 1, use_ == Use::Node ? kNodePatienceMs : -1) == 0)
    fail(fmt::format("it has not answered for {} seconds", kNodePatienceMs / 1000));
  if (PQconsumeInput(connection_.get()) == 0) fail(PQerrorMessage(connection_.get()));
}

void SharedDatabase::read_into(ResultSet& outcome, pg_result* result) {
  const int columns = PQnfields(result);
  outcome.columns = columns;
  outcome.cells.clear();
  for (int row = 0; row < PQntuples(result); ++row) {
    for (int column = 0; column < columns; ++column) {
      const std::string_view text(PQgetvalue(result, row, column), PQgetlength(result, row, column));
      outcome.cells.push_back(PQgetisnull(result, row, column) != 0 ? SqlValue()
                                                                    : decoded(PQftype(result, column), text));
    }
  }
  outcome.changes = std::strtoll(PQcmdTuples(result), nullptr, 10);
  if (!std::string_view(PQcmdStatus(result)).starts_with("SELECT")) total_changes_ += outcome.changes;
}

Rows SharedDatabase::script(const std::string& sql) {
  wait();
  if (PQsendQuery(connection(), sql.c_str()) == 0) fail(PQerrorMessage(connection_.get()));
  return finish_script();
}

Rows SharedDatabase::finish_script() {
  const auto outcome = std::make_shared<ResultSet>(ResultSet{.arrived = true});
  while (const Result result = next_result()) {
    if (PQresultStatus(result.get()) == PGRES_COPY_IN) break;
    read_into(*outcome, result.get());
  }
  return {*this, outcome};
}

void SharedDatabase::copy_in(const std::string& sql, const std::function<std::string()>& next_lines) {
  script(sql);
  pg_conn* const to = connection_.get();
  PQsetnonblocking(to, 0);
  for (std::string lines = next_lines(); !lines.empty(); lines = next_lines()) {
    if (PQputCopyData(to, lines.data(), static_cast<int>(lines.size())) != 1) fail(PQerrorMessage(to));
  }
  if (PQputCopyEnd(to, nullptr) != 1) fail(PQerrorMessage(to));
  PQsetnonblocking(to, 1);
  finish_script();
}

void SharedDatabase::begin(const Locks* locks) {
  execute(locks != nullptr ? "BEGIN" : "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY", {});
  if (locks == nullptr) return;
  if (locks->everything) {
    // All other writers wait for this one, so it must not stay if its process is suspended.
    if (use_ == Use::Command) execute("SET LOCAL idle_in_transaction_session_timeout = '10s'", {});
    execute("SELECT pg_advisory_xact_lock(CAST(? AS int), CAST(? AS int))", {kLockClass, kEverythingLock});
    return;
  }
  // Every writer takes its locks first and in this order, so that none waits for one who waits for it.
  execute("SELECT pg_advisory_xact_lock_shared(CAST(? AS int), CAST(? AS int))",
          {kLockClass, kEverythingLock});
  if (!locks->words.empty()) {
    execute(
        "SELECT pg_advisory_xact_lock(CAST(? AS int), number) FROM (SELECT DISTINCT 256 + get_byte(sha256("
        "convert_to(word, 'UTF8')), 0) AS number FROM unnest(CAST(? AS text[])) word ORDER BY 1) numbers",
        {kLockClass, text_array(locks->words)});
  }
  if (!locks->players.empty()) {
    execute("SELECT 1 FROM players WHERE key = ANY (CAST(? AS text[])) ORDER BY key FOR NO KEY UPDATE",
            {text_array(locks->players)});
  }
}

void SharedDatabase::commit() {
  execute("COMMIT", {});
  wait();
  transaction_sent_ = false;
}

void SharedDatabase::roll_back() noexcept {
  unsent_.clear();
  if (!std::exchange(transaction_sent_, false) || !connection_) return;
  try {
    script("ROLLBACK");
  } catch (const std::exception&) {
    connection_.reset();
    prepared_.clear();
  }
}

bool SharedDatabase::try_lock_retention() {
  return number("SELECT pg_try_advisory_xact_lock(CAST(? AS int), CAST(? AS int))", kLockClass,
                kRetentionLock) == 1;
}

std::unique_ptr<Journal> SharedDatabase::open_journal(std::int64_t node) {
  return std::make_unique<SharedJournal>(*this, node);
}

void SharedDatabase::probe(std::size_t bytes) {
  Transaction transaction = begin_writing({});
  run("INSERT INTO probe VALUES (?)", Blob{std::string(bytes, '\0')});
  run("DELETE FROM probe");
  transaction.commit();
}

std::string SharedDatabase::own_address() {
  sockaddr_storage address{};
  socklen_t size = sizeof address;
  auto* const generic = reinterpret_cast<sockaddr*>(&address);
  std::array<char, NI_MAXHOST> host{};
  // Over a Unix socket, every node is on this machine.
  const bool over_ip =
      ::getsockname(PQsocket(connection()), generic, &size) == 0 && address.ss_family != AF_UNIX &&
      ::getnameinfo(generic, size, host.data(), host.size(), nullptr, 0, NI_NUMERICHOST) == 0;
  return over_ip ? host.data() : "127.0.0.1";
}

}  // namespace tenwide::store
