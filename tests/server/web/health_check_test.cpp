#include "server/web/health_check.hpp"

#include <gmock/gmock.h>

#include <stdexcept>
#include <string>
#include <thread>

#include "server/net/listener.hpp"

namespace tenwide::web {
namespace {

/// Sends the same bytes whatever it is asked, and closes. With no bytes, it stays silent.
class FixedAnswer final : public net::Protocol {
 public:
  FixedAnswer(net::Channel& channel, std::string_view answer) : channel_(channel), answer_(answer) {}

  void received(std::string_view /*bytes*/) override {
    if (answer_.empty()) return;
    channel_.write(answer_);
    channel_.finish({});
  }
  void drained() override {}
  void reject(const net::Rejection& /*rejection*/) override { channel_.finish({}); }
  void ended() override {}

 private:
  net::Channel& channel_;
  std::string_view answer_;
};

std::string verdict_on(std::string_view answer,
                       std::chrono::milliseconds timeout = std::chrono::seconds(30)) {
  net::Traffic traffic;
  net::Loop loop;
  net::Log log(loop, net::LogLevel::Off);
  net::Listener listener(loop, log, traffic, {}, {"127.0.0.1", 0}, [&](net::Transport& transport, auto) {
    return std::make_unique<FixedAnswer>(transport, answer);
  });
  std::string verdict = "well";
  std::thread client([&] {
    try {
      check_health({"::", listener.endpoint().port}, timeout);
    } catch (const std::runtime_error& error) {
      verdict = error.what();
    }
    loop.post([&] { listener.shut_down([&] { loop.stop(); }); });
  });
  loop.run();
  client.join();
  return verdict;
}

TEST(HealthCheck, PassesOnlyOnStatus200AndOtherwiseGivesTheCause) {
  using testing::EndsWith;
  EXPECT_EQ(verdict_on("HTTP/1.1 200 OK\r\nContent-Length: 3\r\n\r\nok\n"), "well");
  EXPECT_THAT(verdict_on("HTTP/1.1 503 Service Unavailable\r\n\r\nthe disk is full\nmore\n"),
              EndsWith(" is not well: the disk is full"));
  EXPECT_THAT(verdict_on("SSH-2.0-other\r\n"), EndsWith(" is not well: its answer is not HTTP"));
  EXPECT_THAT(verdict_on("", std::chrono::milliseconds(20)), EndsWith(" is not well: Connection timed out"));
}

}  // namespace
}  // namespace tenwide::web
