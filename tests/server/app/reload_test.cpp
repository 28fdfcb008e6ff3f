#include <gmock/gmock.h>

#include <csignal>

#include "server/net/certificate.hpp"
#include "server/net/tls.hpp"
#include "tests/support/configured_server.hpp"
#include "tests/support/raw_client.hpp"

namespace tenwide::test {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string name_of_server(const ServerProcess& server) {
  return RawClient(server.port()).hello().server_name();
}

TEST(Reload, ChangesReachEveryPartWhileAGameGoesOn) {
  ConfiguredServer server("name = 'Old'");
  RawClient player(server.port());
  player.hello("Ann");
  player.play();

  const std::string logged = server.reload(R"(
    name = "New"
    motd = "Finals at 8"
    public_url = "https://example.org/games"
    access = {site = "nowhere", unencrypted = "nowhere"}
    limits = {exempt_loopback = false, connections_per_address = 1, rooms = 0})");
  EXPECT_THAT(logged, HasSubstr(R"(changed name to "New", from "Old")"));
  EXPECT_THAT(logged, HasSubstr("changed limits.rooms to 0, from 5000"));
  EXPECT_THAT(logged, HasSubstr("reloaded the settings; 9 changed"));

  EXPECT_EQ(http_get(server.port(), "/", {.from = "127.0.0.2"}).status, 403);
  EXPECT_EQ(RawClient(server.port(), {.from = "127.0.0.3"}).await_close().code(), pb::Refusal::TLS_REQUIRED);
  RawClient visitor(server.port(), {.tls = true, .from = "127.0.0.4"});
  pb::ClientMessage message = hello_message("Bob");
  message.mutable_hello()->add_features(pb::FEATURE_RULESETS);
  message.mutable_hello()->add_features(pb::FEATURE_MODERATION);
  visitor.send(message);
  const pb::Welcome welcome = visitor.await(pb::ServerMessage::kWelcome).welcome();
  EXPECT_EQ(http_get(server.port(), "/healthz", {.from = "127.0.0.4"}).status, 429);
  EXPECT_EQ(welcome.server_name(), "New");
  EXPECT_EQ(welcome.motd(), "Finals at 8");
  EXPECT_EQ(welcome.share_url(), "https://example.org/games/");
  message.mutable_create_room()->set_name("Den");
  message.mutable_create_room()->set_mode(pb::MODE_VERSUS);
  message.mutable_create_room()->set_capacity(2);
  visitor.send(message);
  EXPECT_EQ(visitor.await(pb::ServerMessage::kRefusal).refusal().code(), pb::Refusal::TOO_MANY_ROOMS);
  EXPECT_EQ(player.top_out().state(), pb::Saving::SAVED);
}

TEST(Reload, AServerBecomesPrivateAndOpensAgainWhenTheKeyIsRemoved) {
  ConfiguredServer server;
  server.reload("access.private = true");
  EXPECT_NE(http_get(server.port(), "/api/top").status, 200);
  server.reload("");
  EXPECT_EQ(http_get(server.port(), "/api/top").status, 200);
}

TEST(Reload, AProxyBecomesTrusted) {
  ConfiguredServer server;
  server.reload("access.trusted_proxies = ['127.0.0.1']");
  RawSocket proxy(server.port());
  proxy.write("POST / HTTP/1.1\r\nHost: x\r\nX-Forwarded-For: 192.0.2.7\r\n\r\n");
  proxy.read_to_end();
  EXPECT_TRUE(server.logs("192.0.2.7: closed"));
}

TEST(Reload, RetentionReachesTheStore) {
  ConfiguredServer server;
  RawClient player(server.port());
  player.hello("Ann");
  // A sprint that is lost is on no leaderboard, so nothing holds its replay.
  const auto keeps_a_replay = [&] {
    player.play(pb::MODE_SPRINT);
    return http_get(server.port(), "/api/replays/" + player.top_out().game_id()).status == 200;
  };
  EXPECT_TRUE(keeps_a_replay());
  server.reload("retention.replay_mib = 0");
  EXPECT_FALSE(keeps_a_replay());
}

TEST(Reload, TheLogCanBeTurnedOnAndDown) {
  ConfiguredServer server("log_level = 'off'");
  EXPECT_THAT(server.reload("log_level = 'debug'"), HasSubstr(R"(changed log_level to "debug")"));
  name_of_server(server);
  EXPECT_TRUE(server.logs("connected"));
  server.rewrite_and_signal("log_level = 'error'");
  EXPECT_TRUE(server.logs(R"(changed log_level to "error")"));
  EXPECT_EQ(server.stop(), 0);
  EXPECT_THAT(server.errors(), Not(HasSubstr("stopped")));
}

TEST(Reload, ABadFileChangesNothingAndIsNamed) {
  ConfiguredServer server("name = 'Old'");
  for (const auto& [rest, cause] : {std::pair{"limits.roms = 3", "line 2: 'limits.roms' is an unknown key"},
                                    {"tls.certificate = 'gone.pem'", "gone.pem: No such file"}}) {
    const std::string logged = server.reload(std::string("name = 'New'\n") + rest);
    EXPECT_THAT(logged, HasSubstr("error keeping the settings in use"));
    EXPECT_THAT(logged, HasSubstr(cause));
    EXPECT_EQ(name_of_server(server), "Old");
    EXPECT_EQ(metric(server.port(), "tenwide_last_reload_successful"), 0);
  }
  server.reload("name = 'New'");
  EXPECT_EQ(name_of_server(server), "New");
  EXPECT_EQ(metric(server.port(), "tenwide_last_reload_successful"), 1);
}

TEST(Reload, TheCertificateMovesToTheOperatorsAndBack) {
  const TempFolder folder;
  const std::filesystem::path file = folder / "site.pem";
  net::ensure_self_signed(file);
  ConfiguredServer server;
  const auto served = [&] { return RawSocket(server.port(), {.tls = true}).fingerprint(); };
  const std::string own = served();
  server.reload("tls.certificate = '" + file.string() + "'");
  EXPECT_EQ(served(), net::TlsIdentity(file, file).fingerprint());
  server.reload("");
  EXPECT_EQ(served(), own);
}

TEST(Reload, FlagsStayOnTopAndWhatCannotChangeIsNamed) {
  const TempFolder folder;
  const std::string file = folder.write("t.toml", "listen = '127.0.0.1:0'\ndata = 'first'\nname = 'File'");
  Process server({program("tenwide-server"), "--config", file, "--name", "Flag"});
  const std::string line = server.read_line().value();
  const auto port = static_cast<std::uint16_t>(std::stoi(line.substr(line.rfind(':') + 1)));
  const auto logs = [&](std::string_view text) {
    return eventually([&] { return server.errors().find(text) != std::string::npos; });
  };
  EXPECT_TRUE(logs(R"(a flag sets name to "Flag", overriding the configuration's "File")"));

  folder.write("t.toml", "listen = '127.0.0.2:0'\ndata = 'second'\nname = 'Edited'\nchat = false");
  server.signal(SIGHUP);
  EXPECT_TRUE(logs("reloaded the settings; 1 changed"));
  EXPECT_THAT(server.errors(),
              HasSubstr(R"(listen cannot change without a restart: it stays "127.0.0.1:0")"));
  EXPECT_THAT(server.errors(), HasSubstr("data cannot change without a restart"));
  EXPECT_EQ(RawClient(port).hello("Ann").server_name(), "Flag");
  EXPECT_FALSE(std::filesystem::exists(folder / "second"));
}

TEST(Reload, SettingsFromAPipeAreKept) {
  const TempFolder data;
  Process server(
      {program("tenwide-server"), "--config", "-", "--data", data.path(), "--listen", "127.0.0.1:0"});
  server.write("access.private = true");
  server.close_input();
  server.read_line();
  server.signal(SIGHUP);
  EXPECT_TRUE(eventually([&] { return server.errors().find("cannot be read again") != std::string::npos; }));
}

}  // namespace
}  // namespace tenwide::test
