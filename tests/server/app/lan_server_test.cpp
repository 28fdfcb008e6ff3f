#include "server/app/lan_server.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <optional>
#include <thread>

#include "server/app/embedded.hpp"
#include "server/app/server.hpp"
#include "tests/support/raw_client.hpp"
#include "tests/support/temp_folder.hpp"

namespace tenwide::app {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::ThrowsMessage;

/// Its server remembers a port that another one has, so that no test takes the default port.
class LanServerTest : public testing::Test {
 protected:
  LanServerTest() { folder.write("port.toml", fmt::format("port = {}\r\n", squatter->port())); }

  test::TempFolder folder;
  test::TempFolder squatters_folder;
  std::optional<EmbeddedServer> squatter{std::in_place, squatters_folder.path()};
  LanServer::Options options{.name = "Ada's game", .folder = folder.path(), .listen = "127.0.0.1"};
};

TEST_F(LanServerTest, MovesFromATakenPortAndThenKeepsItsPortAndCertificate) {
  std::optional<LanServer> server(options);
  EXPECT_EQ(server->taken_port(), squatter->port());
  const std::uint16_t port = server->port();
  const std::string fingerprint = test::RawSocket(port, {.tls = true}).fingerprint();
  squatter.reset();
  server.emplace(options);
  EXPECT_EQ(server->port(), port);
  EXPECT_EQ(server->taken_port(), std::nullopt);
  EXPECT_EQ(test::RawSocket(port, {.tls = true}).fingerprint(), fingerprint);
  EXPECT_NE(LanServer::default_folder(), EmbeddedServer::default_folder());
  EXPECT_NE(LanServer::default_folder(), Config::default_data_folder());
}

TEST_F(LanServerTest, ServesWindowsAndThePageAndFreesAName) {
  LanServer server(options);
  EXPECT_EQ(test::http_get(server.port(), "/").status, 200);
  test::RawClient bo(server.port(), {.tls = true});
  EXPECT_EQ(bo.hello("Bo").server_name(), "Ada's game");
  EXPECT_EQ(server.peers(), 1U);
  ASSERT_THAT(server.names(), ElementsAre(Field(&text::Name::shown, "Bo")));
  server.release(server.names().front());
  EXPECT_EQ(bo.await_close().code(), pb::Refusal::NAME_RELEASED);
  EXPECT_THAT(server.names(), testing::IsEmpty());
}

TEST_F(LanServerTest, SaysWhyItCannotStart) {
  const auto start = [&] { const LanServer another(options); };
  {
    const LanServer first(options);
    EXPECT_THAT(start, ThrowsMessage<std::runtime_error>(HasSubstr("another window is hosting")));
  }
  folder.write("port.toml", "port = 70000\n");
  EXPECT_THAT(start, ThrowsMessage<std::runtime_error>(HasSubstr("port.toml")));
}

TEST(AdmittedPeers, NobodyElseIsSentAByte) {
  const test::TempFolder folder;
  Config config{.listen = {"127.0.0.1", 0}, .data = folder.path(), .log_level = net::LogLevel::Off};
  // Loopback stands for a stranger here, since a test has no other address.
  config.admitted = net::AccessScope::Nowhere;
  Server server(config);
  std::thread serving([&] { server.run(); });
  test::RawSocket stranger(server.address().port);
  stranger.write("GET /healthz HTTP/1.0\r\n\r\n");
  EXPECT_EQ(stranger.read_to_end(), "");
  server.stop();
  serving.join();
}

}  // namespace
}  // namespace tenwide::app
