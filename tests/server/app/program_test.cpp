#include <gmock/gmock.h>

#include <csignal>
#include <fstream>

#include "tests/support/configured_server.hpp"
#include "tests/support/raw_client.hpp"

namespace tenwide::test {
namespace {

using testing::HasSubstr;

Finished run_server(Arguments arguments, const Environment& environment = {}) {
  arguments.insert(arguments.begin(), program("tenwide-server"));
  return run(arguments, "", environment);
}

std::uint16_t port_in(const std::string& line) {
  return static_cast<std::uint16_t>(std::stoi(line.substr(line.rfind(':') + 1)));
}

TEST(Program, HelpVersionAndWrongUsage) {
  EXPECT_THAT(run_server({"--help"}).output, HasSubstr("Examples:"));
  EXPECT_EQ(run_server({"--version"}).output, "tenwide-server " TENWIDE_VERSION "\n");
  for (const Arguments& wrong : std::vector<Arguments>{{"--nonsense"},
                                                       {"nonsense"},
                                                       {"ban"},
                                                       {"--listen", "a b"},
                                                       {"--log-level", "loud"},
                                                       {"--key", "k"}}) {
    const Finished finished = run_server(wrong);
    EXPECT_EQ(finished.status, 2) << wrong[0];
    EXPECT_EQ(finished.output, "");
    EXPECT_NE(finished.errors, "");
  }
}

TEST(Program, AFlagBeatsTheFileAndTheFileBeatsTheDefault) {
  const TempFolder folder;
  const std::string file = folder.write("t.toml", "name = 'File'\nlog_level = 'error'\nlisten = ':1'");
  const Finished shown =
      run_server({"--name", "Flag", "show-config", "--config", file}, {{"XDG_DATA_HOME", folder.path()}});
  EXPECT_THAT(shown.output, HasSubstr("\nname = \"Flag\"\n"));
  EXPECT_THAT(shown.output, HasSubstr("\nlog_level = \"error\"\n"));
  EXPECT_THAT(shown.output, HasSubstr("listen = \"[::]:1\""));
  EXPECT_THAT(shown.output, HasSubstr(folder / "tenwide/server"));
}

TEST(Program, WhatStopsItStartingIsNamed) {
  ConfiguredServer first;
  const TempFolder folder;
  folder.write("damaged/tenwide.db", std::string(5000, 'x'));
  const std::vector<std::pair<Arguments, std::string>> cases{
      {{"--data", first.data(), "--listen", "127.0.0.1:0"}, "nother server"},
      {{"--data", folder / "a", "--listen", first.address()}, "cannot listen on " + first.address()},
      {{"--data", folder / "damaged", "--listen", "127.0.0.1:0"}, "tenwide.db"},
      {{"--data", folder.write("file", ""), "--listen", "127.0.0.1:0"}, folder / "file"},
      {{"--config", folder / "none.toml"}, "none.toml: No such file"},
      {{"--config", folder.write("bad.toml", "\nport = 1")}, "bad.toml, line 2: 'port' is an unknown key"},
  };
  for (const auto& [arguments, cause] : cases) {
    const Finished finished = run_server(arguments);
    EXPECT_EQ(finished.status, 1) << cause;
    EXPECT_EQ(finished.output, "");
    EXPECT_THAT(finished.errors, HasSubstr(cause));
  }
  EXPECT_EQ(RawClient(first.port()).hello("Still").name(), "Still");
}

TEST(Program, HealthSucceedsOnlyWhileTheServerRuns) {
  ConfiguredServer server;
  EXPECT_EQ(run_server({"health", "--listen", server.address()}).status, 0);
  EXPECT_EQ(run_server({"health", "--listen", ":" + std::to_string(server.port())}).output, "ok\n");
  server.signal(SIGINT);
  EXPECT_EQ(server.wait(), 0);
  const Finished finished = run_server({"health", "--listen", server.address()});
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.errors, HasSubstr("Connection refused"));
}

TEST(Program, OnePortTakesIpv4AndIpv6) {
  if (std::ifstream("/proc/net/if_inet6").peek() == EOF) GTEST_SKIP() << "this machine has no IPv6";
  const TempFolder data;
  Process server({program("tenwide-server"), "--listen", ":0", "--data", data.path()});
  const std::string line = server.read_line().value();
  EXPECT_THAT(line, testing::StartsWith("listening on [::]:"));
  for (const char* const host : {"::1", "127.0.0.1"}) {
    for (const bool tls : {false, true}) {
      EXPECT_EQ(RawClient(port_in(line), {.tls = tls, .host = host}).hello("Both").name(), "Both");
    }
    EXPECT_EQ(http_get(port_in(line), "/metrics", {.host = host}).status, 200);
  }
}

TEST(Program, AfterSigtermAndARestartOnTheSamePortNothingIsLost) {
  const TempFolder data;
  std::optional<ServerProcess> server(data.path());
  const std::uint16_t port = server->port();
  RawClient player(port);
  player.hello("Ann");
  player.play();
  const std::string finished_game = player.top_out().game_id();
  const std::string unfinished_game = player.play().game_id();
  for (const pb::Action action : {pb::ACTION_LEFT, pb::ACTION_DROP, pb::ACTION_CW}) player.act(action);
  const pb::Snapshot before = player.act(pb::ACTION_DROP);
  EXPECT_EQ(server->stop(), 0) << server->errors();
  EXPECT_EQ(player.await_close().code(), pb::Refusal::SHUTTING_DOWN);

  server.emplace(data.path(), Arguments{}, port);
  EXPECT_THAT(http_get(port, "/api/top").body, HasSubstr(finished_game));
  RawClient again(port);
  EXPECT_EQ(again.hello("Ann").resumable().game_id(), unfinished_game);
  pb::ClientMessage message;
  message.mutable_resume();
  again.send(message);
  EXPECT_TRUE(again.await(pb::ServerMessage::kSnapshot).snapshot().paused());
  message.mutable_pause()->set_paused(false);
  again.send(message);
  const pb::Snapshot after = again.await(pb::ServerMessage::kSnapshot).snapshot();
  EXPECT_EQ(after.field(), before.field());
  EXPECT_EQ(after.aim(), before.aim());
  EXPECT_EQ(after.ack(), before.ack());
}

TEST(Program, ACommandTakesEffectInTheRunningServer) {
  ConfiguredServer server;
  RawClient player(server.port());
  player.hello("Ann");
  EXPECT_EQ(run_server({"ban", "ANN", "--data", server.data()}).status, 0);
  EXPECT_EQ(player.await_close().code(), pb::Refusal::BANNED);
  EXPECT_EQ(run_server({"--data", server.data(), "unban", "Ann"}).status, 0);
  EXPECT_EQ(RawClient(server.port()).hello("Ann").name(), "Ann");
}

TEST(Program, TheServersOwnBotPlays) {
  ConfiguredServer server;
  RawClient host(server.port());
  host.hello("Host");
  pb::ClientMessage message;
  message.mutable_create_room()->set_name("Den");
  message.mutable_create_room()->set_mode(pb::MODE_VERSUS);
  message.mutable_create_room()->set_capacity(2);
  host.send(message);
  message.mutable_add_bot()->set_level(pb::BOT_MASTER);
  message.mutable_add_bot()->set_pieces_per_minute(600);
  host.send(message);
  message.mutable_start_match();
  host.send(message);
  const std::uint32_t own_seat = host.await(pb::ServerMessage::kTable).table().own_seat();
  pb::Snapshot seen;
  while (seen.seat() == own_seat || (seen.lines() == 0 && seen.ending() == pb::ENDING_NONE)) {
    seen = host.await(pb::ServerMessage::kSnapshot).snapshot();
  }
  EXPECT_GT(seen.lines(), 0U);
  EXPECT_EQ(server.stop(), 0) << server.errors();
}

}  // namespace
}  // namespace tenwide::test
