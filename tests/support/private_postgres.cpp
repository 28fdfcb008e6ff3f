#include "tests/support/private_postgres.hpp"

#include <libpq-fe.h>

#include <csignal>
#include <memory>
#include <stdexcept>
#include <utility>

namespace tenwide::test {

PrivatePostgres::PrivatePostgres(Arguments settings) : settings_(std::move(settings)) {
  // Under root it runs as another user.
  std::filesystem::permissions(folder_.path(), std::filesystem::perms::others_exec,
                               std::filesystem::perm_options::add);
  start();
}

PrivatePostgres::~PrivatePostgres() {
  try {
    if (process_) stop(SIGQUIT);
  } catch (const std::exception&) {
    process_.reset();
  }
}

std::string PrivatePostgres::url(const std::string& database) const {
  return "postgresql://tenwide@/" + database + "?host=" + folder().string();
}

std::string PrivatePostgres::new_database(const std::string& original) {
  const std::string name = "test" + std::to_string(++databases_);
  run_postgres_sql(url("template1"),
                   "CREATE DATABASE " + name + " TEMPLATE " + original + " STRATEGY file_copy");
  return url(name);
}

void PrivatePostgres::stop(int signal) {
  process_->signal(signal);
  process_->wait();
  process_.reset();
}

void PrivatePostgres::start() {
  Arguments command{TENWIDE_SOURCE_DIR "/deploy/private-postgres", folder_.path()};
  for (const std::string& setting : settings_) command.insert(command.end(), {"-c", setting});
  process_.emplace(command);
  const bool settled = eventually([&] { return !process_->running() || PQping(url().c_str()) == PQPING_OK; });
  if (!settled || !process_->running())
    throw std::runtime_error("PostgreSQL did not start: " + process_->errors());
}

std::string run_postgres_sql(const std::string& url, const std::string& sql) {
  const std::unique_ptr<PGconn, void (*)(PGconn*)> connection(PQconnectdb(url.c_str()), PQfinish);
  const std::unique_ptr<PGresult, void (*)(PGresult*)> result(PQexec(connection.get(), sql.c_str()), PQclear);
  if (PQresultStatus(result.get()) == PGRES_FATAL_ERROR)
    throw std::runtime_error(PQerrorMessage(connection.get()));
  return PQntuples(result.get()) > 0 ? PQgetvalue(result.get(), 0, 0) : "";
}

}  // namespace tenwide::test
