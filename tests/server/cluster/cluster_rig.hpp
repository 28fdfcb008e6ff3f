#pragma once

#include <gmock/gmock.h>

#include <deque>
#include <optional>
#include <string>

#include "common/base/file_descriptor.hpp"
#include "tests/support/private_postgres.hpp"
#include "tests/support/raw_client.hpp"
#include "tests/support/server_process.hpp"

namespace tenwide::test {

/// Real nodes on a real PostgreSQL.
class ClusterRig : public testing::Test {
 protected:
  void TearDown() override;

  /// Returns once all of them know of each other. `limits` are lines for that table of their configuration.
  void start_nodes(std::size_t count, const std::string& limits = "");
  /// In place of any that was there.
  void start_node(std::size_t index);
  /// For nodes that start from now on. The kernel is then their balancer.
  void share_one_port();
  /// As `nodes` lists it.
  [[nodiscard]] std::string address_of(std::size_t index) const;
  void kill(std::size_t index);

  /// A client of release 1.0, which lists no features.
  RawClient player(std::size_t index, std::string_view name, const SocketOptions& options = {});
  /// One that does.
  RawClient modern_player(std::size_t index, std::string_view name);
  [[nodiscard]] Arguments command_line(Arguments words) const;
  Finished command(Arguments words) { return run(command_line(std::move(words))); }
  [[nodiscard]] std::string sql(const std::string& query) const { return run_postgres_sql(url, query); }

  PrivatePostgres postgres;
  std::string url = postgres.url();
  TempFolder folder;
  std::uint16_t shared_port = 0;
  std::deque<std::optional<ServerProcess>> nodes;

 private:
  FileDescriptor port_holder_;
};

/// Sends the request that `fill` makes, and returns the next message of a kind. Throws for a refusal.
template <typename Fill>
pb::ServerMessage ask(RawClient& client, pb::ServerMessage::KindCase kind, const Fill& fill) {
  pb::ClientMessage message;
  fill(message);
  client.send(message);
  return client.await(kind);
}

/// Reads messages of a kind until one fits.
template <typename Fits>
pb::ServerMessage await_such(RawClient& client, pb::ServerMessage::KindCase kind, const Fits& fits) {
  while (true) {
    if (pb::ServerMessage message = client.await(kind); fits(message)) return message;
  }
}

pb::ClientMessage play_request(pb::Mode mode = pb::MODE_CLASSIC);
pb::ClientMessage join_request(std::string_view room, bool ready = false, bool watch = false);
pb::Refusal::Code refusal_of(RawClient& client, const pb::ClientMessage& request);
pb::Room create_room(RawClient& client, std::string_view name, bool by_code = false,
                     std::uint32_t capacity = 4);
pb::Room join_room(RawClient& client, std::string_view room, bool ready = false, bool watch = false);
pb::Table resume(RawClient& client, const std::string& game_id = "");
void set_ready(RawClient& client);
/// Names, best first.
std::vector<std::string> top_names(RawClient& client, pb::Mode mode = pb::MODE_CLASSIC);

}  // namespace tenwide::test
