#include "server/net/log.hpp"

#include <gmock/gmock.h>

#include <algorithm>

#include "tests/support/configured_server.hpp"
#include "tests/support/raw_client.hpp"

namespace tenwide::net {
namespace {

std::string logged_by(LogLevel level, const std::function<void(Log&)>& use) {
  testing::internal::CaptureStderr();
  {
    Loop loop;
    Log log(loop, level);
    use(log);
  }
  return testing::internal::GetCapturedStderr();
}

TEST(Log, ALineCannotBeForgedOrDriveATerminal) {
  const std::string text = logged_by(LogLevel::Info, [](Log& log) {
    log.about("192.0.2.1", LogLevel::Info, "a\n2030-01-01 error forged\r\x1B[2J{}%s");
    log.write(LogLevel::Debug, "below the level");
  });
  EXPECT_THAT(text,
              testing::EndsWith("Z info 192.0.2.1: a\uFFFD2030-01-01 error forged\uFFFD\uFFFD[2J{}%s\n"));
}

TEST(Log, ManyAddressesTogetherCannotFloodIt) {
  const std::string text = logged_by(LogLevel::Info, [](Log& log) {
    for (int address = 0; address < 1000; ++address) log.about(std::to_string(address), LogLevel::Info, "x");
  });
  EXPECT_EQ(std::ranges::count(text, '\n'), Log::kLinesAboutPeers + 1);
  EXPECT_THAT(text, testing::HasSubstr("left out 800 more lines"));
}

TEST(Log, OnePeerCannotFloodItOrCrowdOutAnother) {
  test::ConfiguredServer server;
  pb::ClientMessage watch;
  watch.mutable_watch()->set_game_id("ab");
  std::string bad_utf8 = wire::frame_of(watch);
  bad_utf8.back() = '\xFF';
  for (int count = 0; count < 100; ++count) {
    test::RawClient client(server.port());
    client.socket().write(bad_utf8);
    client.await_close();
  }
  test::RawSocket other(server.port(), {.from = "127.0.0.2"});
  other.write("?");
  EXPECT_TRUE(server.logs("127.0.0.2: closed: this is a Tenwide server"));
  EXPECT_LT(std::ranges::count(server.errors(), '\n'), 2 * Log::kLinesPerAddress + 5) << server.errors();
}

}  // namespace
}  // namespace tenwide::net
