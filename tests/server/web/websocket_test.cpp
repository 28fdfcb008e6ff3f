#include <gmock/gmock.h>

#include <deque>

#include "tests/support/configured_server.hpp"
#include "tests/support/raw_client.hpp"

namespace tenwide::test {
namespace {

constexpr char kTextOpcode = 1;
constexpr char kBinaryOpcode = 2;
constexpr char kCloseOpcode = 8;
constexpr char kPingOpcode = 9;
constexpr char kPongOpcode = 10;

/// The key is the example in RFC 6455.
constexpr std::string_view kUpgrade =
    "GET /ws HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n";

/// Masked with zeros, and under 126 bytes.
std::string websocket_frame(char opcode, const std::string& payload) {
  return std::string{static_cast<char>(0x80 | opcode), static_cast<char>(0x80 | payload.size()), 0, 0, 0, 0} +
         payload;
}

class Browser {
 public:
  explicit Browser(std::uint16_t port, const SocketOptions& options = {}) : socket(port, options) {
    socket.write(kUpgrade);
    std::string head;
    while (!head.ends_with("\r\n\r\n")) head += take(1);
    EXPECT_THAT(head, testing::HasSubstr("s3pPLMBiTxaQ9kYGzzhZRbK+xOo="));
  }

  void send_bytes(const std::string& bytes) { socket.write(websocket_frame(kBinaryOpcode, bytes)); }
  void send(const pb::ClientMessage& message) { send_bytes(wire::frame_of(message)); }

  std::pair<char, std::string> read_frame() {
    const char opcode = static_cast<char>(take(1)[0] & 0x0F);
    std::size_t size = number(1);
    if (size >= 126) size = number(size == 126 ? 2 : 8);
    return {opcode, take(size)};
  }

  pb::ServerMessage await(pb::ServerMessage::KindCase kind) {
    while (true) {
      pb::ServerMessage message;
      while (const auto frame = decoder_.next(rest_)) {
        if (wire::parse(message, *frame) && message.kind_case() == kind) return message;
      }
      rest_ = payload_ = read_frame().second;
    }
  }

  RawSocket socket;

 private:
  std::string take(std::size_t count) {
    while (unread_.size() < count) {
      const std::string more = socket.read_some();
      if (more.empty()) throw std::runtime_error("the server closed the WebSocket");
      unread_ += more;
    }
    std::string taken = unread_.substr(0, count);
    unread_.erase(0, count);
    return taken;
  }

  std::size_t number(std::size_t bytes) {
    std::size_t value = 0;
    for (const char byte : take(bytes)) value = value << 8 | static_cast<unsigned char>(byte);
    return value;
  }

  std::string unread_;
  std::string payload_;
  std::string_view rest_;
  wire::FrameDecoder decoder_{wire::kMaxServerFrame};
};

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

INSTANTIATE_TEST_SUITE_P(PlainAndTls, Browsers, testing::Bool());

TEST(WebSocket, ANameTextOrAnOversizedFrameIsRefusedAndThenClosed) {
  ConfiguredServer server;
  for (const std::string& frame :
       {websocket_frame(kBinaryOpcode, wire::frame_of(hello_message("Ann"))),
        websocket_frame(kTextOpcode, "hello"), websocket_frame(kBinaryOpcode, "\xFF\x7F")}) {
    Browser browser(server.port());
    browser.socket.write(frame);
    EXPECT_TRUE(browser.await(pb::ServerMessage::kRefusal).refusal().fatal());
    EXPECT_EQ(browser.read_frame().first, kCloseOpcode);
    browser.socket.write(websocket_frame(kCloseOpcode, ""));
    EXPECT_EQ(browser.socket.read_to_end(), "");
  }
  EXPECT_EQ(metric(server.port(), "tenwide_connections_refused_total"), 3);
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
  keyless.write(std::string(kUpgrade.substr(0, kUpgrade.find("Sec-WebSocket-Key"))) + "\r\n");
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

TEST(WebSocket, StalledBrowsersAndDownloadsMakeRoomForThoseThatRead) {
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
  const std::string script = http_get(server.port(), "/bundle.js").body;
  std::deque<RawSocket> downloads;
  for (int count = 0; count < 40; ++count) {
    downloads.emplace_back(server.port(), SocketOptions{.receive_buffer = 4096})
        .write("GET /bundle.js HTTP/1.1\r\n\r\n");
  }
  ASSERT_TRUE(eventually([&] { return cut_off() > 0; }));
  for (int count = 0; count < 6; ++count) ask_for_lists();
  ASSERT_TRUE(eventually([&] { return cut_off() > 40; }));

  EXPECT_EQ(http_get(server.port(), "/bundle.js", {.receive_buffer = 4096}).body, script);
  Browser& healthy = ask_for_lists();
  for (int count = 0; count < 700; ++count) healthy.await(pb::ServerMessage::kGames);
}

}  // namespace
}  // namespace tenwide::test
