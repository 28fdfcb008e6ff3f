#pragma once

#include <csignal>
#include <optional>
#include <string>

#include "tests/server/store/rig.hpp"
#include "tests/support/raw_client.hpp"
#include "tests/support/server_process.hpp"

namespace tenwide::store {

/// The real tenwide-server, on a folder of its own.
class RealServer : public testing::Test {
 protected:
  RealServer() { restart(); }

  void restart() { server.emplace(data.path()); }
  void kill() {
    server->signal(SIGKILL);
    ASSERT_EQ(server->wait(), 128 + SIGKILL);
  }

  test::RawClient player(std::string_view name) {
    test::RawClient client(server->port());
    client.hello(name);
    return client;
  }

  test::Finished command(const std::string& name, const std::string& argument = "") {
    test::Arguments line{test::program("tenwide-server"), name, "--data", data.path()};
    if (!argument.empty()) line.push_back(argument);
    return test::run(line);
  }

  test::Finished operate(test::Arguments line) {
    line.insert(line.begin(), {test::program("tenwide-server"), "--data", data.path()});
    return test::run(line);
  }

  std::string sql(const std::string& query) { return run_sql(data / kDatabaseName, query); }

  test::TempFolder data;
  std::optional<test::ServerProcess> server;
};

}  // namespace tenwide::store
