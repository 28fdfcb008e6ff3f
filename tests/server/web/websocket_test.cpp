#include <gmock/gmock.h>

#include <deque>

#include "tests/server/web/browser.hpp"
#include "tests/support/configured_server.hpp"
#include "tests/support/raw_client.hpp"

namespace tenwide::test {
namespace {

class Browsers : public testing::TestWithParam<bool> {};

TEST_P(Browsers, WatchAGameWithFramesSplitAndJoinedAcrossMessages) {
  ConfiguredServer server;
  RawClient player(server.port());
  player.hello("Ann");
  const std::string game_id = player.play().game_id();

  Browser browser(server.port(), {.tls = GetParam()});
  pb::ClientMessage watch;
  watch.mutable_watch()->set_name("Ann");
  const std::string frames = wire::frame_of(hello_message()) + wire::frame_of(watch);
  browser.send_bytes(frames.substr(0, 2));
  browser.send_bytes("");
  browser.send_bytes(frames.substr(2));
  EXPECT_EQ(browser.await(pb::ServerMessage::kTable).table().game_id(), game_id);
  player.top_out();
  EXPECT_EQ(browser.await(pb::ServerMessage::kResult).result().game_id(), game_id);

  EXPECT_EQ(server.stop(), 0) << server.errors();
  EXPECT_EQ(browser.await(pb::ServerMessage::kRefusal).refusal().code(), pb::Refusal::SHUTTING_DOWN);
  EXPECT_EQ(browser.read_frame().first, kCloseOpcode);
}

TEST_P(Browsers, PlayUnderANameThatTheGameProtocolSharesAndHearOfABan) {
  ConfiguredServer server;
  Browser browser(server.port(), {.tls = GetParam()});
  EXPECT_EQ(browser.hello("Ann").name(), "Ann");
  const std::string game_id = browser.play().game_id();
  pb::ClientMessage message;
  message.mutable_ping()->set_token(7);
  browser.send(message);
  EXPECT_EQ(browser.await(pb::ServerMessage::kPong).pong().token(), 7U);
  EXPECT_EQ(RawClient(server.port()).hello("Ann").resumable().game_id(), game_id);

  message.mutable_inputs()->add_inputs()->set_action(pb::ACTION_DROP);
  for (int count = 0; count < 30; ++count) browser.send(message);
  EXPECT_EQ(browser.await(pb::ServerMessage::kSaving).saving().state(), pb::Saving::SAVED);
  EXPECT_EQ(metric(server.port(), "tenwide_games_saved_total"), 1);

  EXPECT_EQ(run({program("tenwide-server"), "--data", server.data(), "ban", "Ann"}).status, 0);
  EXPECT_EQ(browser.await(pb::ServerMessage::kRefusal).refusal().code(), pb::Refusal::BANNED);
  EXPECT_EQ(browser.read_frame().first, kCloseOpcode);
}

TEST_P(Browsers, LoseNoInputThatTheySendJustBeforeClosingAndCanResume) {
  ConfiguredServer server;
  Browser closing(server.port(), {.tls = GetParam()});
  closing.hello("Ann");
  const std::string game_id = closing.play().game_id();
  pb::ClientMessage left;
  left.mutable_inputs()->add_inputs()->set_action(pb::ACTION_LEFT);
  std::string frames;
  for (int count = 0; count < 1000; ++count) frames += websocket_frame(kBinaryOpcode, wire::frame_of(left));
  closing.socket.write(frames);
  closing.socket.close_output();
  closing.socket.read_to_end();
  EXPECT_EQ(metric(server.port(), "tenwide_inputs_total"), 1000);
  EXPECT_EQ(Browser(server.port()).hello("Ann").resumable().game_id(), game_id);
}

TEST_P(Browsers, MeetTheLimitOnInputs) {
  ConfiguredServer server("[limits]\ninputs_per_second = 1\ninput_burst = 2");
  Browser browser(server.port(), {.tls = GetParam()});
  browser.hello("Ann");
  pb::ClientMessage message;
  for (int count = 0; count < 3; ++count) message.mutable_inputs()->add_inputs();
  browser.send(message);
  EXPECT_EQ(browser.await(pb::ServerMessage::kRefusal).refusal().code(), pb::Refusal::TOO_FAST);
}

INSTANTIATE_TEST_SUITE_P(PlainAndTls, Browsers, testing::Bool());

TEST(WebSocket, TextOrAnOversizedFrameIsRefusedAndThenClosed) {
  ConfiguredServer server;
  for (const std::string& frame :
       {websocket_frame(kTextOpcode, "hello"), websocket_frame(kBinaryOpcode, "\xFF\x7F")}) {
    Browser browser(server.port());
    browser.socket.write(frame);
    EXPECT_TRUE(browser.await(pb::ServerMessage::kRefusal).refusal().fatal());
    EXPECT_EQ(browser.read_frame().first, kCloseOpcode);
    browser.socket.write(websocket_frame(kCloseOpcode, ""));
    EXPECT_EQ(browser.socket.read_to_end(), "");
  }
  EXPECT_EQ(metric(server.port(), "tenwide_connections_refused_total"), 2);
}

TEST(WebSocket, PingsAreAnsweredWithinReasonAndACloseLeavesTheHall) {
  ConfiguredServer server;
  Browser polite(server.port());
  polite.send(hello_message());
  polite.await(pb::ServerMessage::kWelcome);
  polite.socket.write(websocket_frame(kPingOpcode, "there?"));
  EXPECT_EQ(polite.read_frame(), std::pair(kPongOpcode, std::string("there?")));
  polite.socket.write(websocket_frame(kCloseOpcode, ""));
  EXPECT_EQ(polite.read_frame().first, kCloseOpcode);
  EXPECT_TRUE(eventually([&] { return metric(server.port(), "tenwide_peers") == 0; }));

  Browser insistent(server.port());
  std::string pings;
  for (int count = 0; count < 2000; ++count) pings += websocket_frame(kPingOpcode, "");
  insistent.socket.write(pings);
  EXPECT_TRUE(server.logs("too many WebSocket pings"));
  EXPECT_EQ(server.stop(), 0) << server.errors();
}

TEST(WebSocket, ASilentOneABadFrameAndABadHandshakeAllEnd) {
  ConfiguredServer server("limits.handshake_seconds = 2");
  Browser silent(server.port());
  Browser unmasked(server.port());
  unmasked.socket.write("\x82\x01x");
  EXPECT_EQ(unmasked.read_frame().first, kCloseOpcode);
  RawSocket keyless(server.port());
  const std::string upgrade = upgrade_request();
  keyless.write(upgrade.substr(0, upgrade.find("Sec-WebSocket-Key")) + "\r\n");
  EXPECT_THAT(keyless.read_to_end(), testing::StartsWith("HTTP/1.1 400"));
  EXPECT_EQ(silent.await(pb::ServerMessage::kRefusal).refusal().code(), pb::Refusal::TIMED_OUT);
}

TEST(WebSocket, ABrowserThatStopsReadingMeetsTheSameQueueLimit) {
  ConfiguredServer server("[limits]\nrequest_burst = 100000\nqueued_output_kib = 512");
  std::vector<RawClient> players;
  for (int number = 0; number < 10; ++number) {
    players.emplace_back(server.port()).hello("A long player name " + std::to_string(number));
    players.back().play();
  }
  Browser browser(server.port(), {.receive_buffer = 4096});
  browser.send(hello_message());
  pb::ClientMessage games;
  games.mutable_games();
  for (int count = 0; count < 2000; ++count) browser.send(games);
  EXPECT_TRUE(eventually([&] { return metric(server.port(), "tenwide_connections_refused_total") == 1; }));
  EXPECT_TRUE(server.logs("not reading what it is sent"));
  EXPECT_TRUE(players[0].ping());
}

TEST(WebSocket, StalledBrowsersMakeRoomForThoseThatRead) {
  ConfiguredServer server("[limits]\nrequest_burst = 100000\nall_queued_output_mib = 1");
  std::vector<RawClient> players;
  for (int number = 0; number < 10; ++number) {
    players.emplace_back(server.port()).hello("A long player name " + std::to_string(number));
    players.back().play();
  }
  pb::ClientMessage games;
  games.mutable_games();
  std::deque<Browser> browsers;
  const auto ask_for_lists = [&]() -> Browser& {
    Browser& browser = browsers.emplace_back(server.port(), SocketOptions{.receive_buffer = 4096});
    std::string requests = websocket_frame(kBinaryOpcode, wire::frame_of(hello_message()));
    for (int count = 0; count < 700; ++count)
      requests += websocket_frame(kBinaryOpcode, wire::frame_of(games));
    browser.socket.write(requests);
    return browser;
  };
  const auto cut_off = [&] { return metric(server.port(), "tenwide_connections_refused_total"); };
  for (int count = 0; count < 10; ++count) ask_for_lists();
  ASSERT_TRUE(eventually([&] { return cut_off() > 0; }));

  EXPECT_EQ(http_get(server.port(), "/bundle.js", {.receive_buffer = 4096}).body,
            http_get(server.port(), "/bundle.js").body);
  Browser& healthy = ask_for_lists();
  for (int count = 0; count < 700; ++count) healthy.await(pb::ServerMessage::kGames);
}

}  // namespace
}  // namespace tenwide::test
