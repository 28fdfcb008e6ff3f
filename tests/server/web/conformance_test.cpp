#include <gmock/gmock.h>

#include <ctime>

#include "tests/server/web/browser.hpp"
#include "tests/support/configured_server.hpp"

/// What RFC 9110 and RFC 9112 require of a server.
namespace tenwide::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

std::string all_sent_for(const ConfiguredServer& server, const std::string& request) {
  RawSocket socket(server.port());
  socket.write(request);
  socket.close_output();
  return socket.read_to_end();
}

HttpAnswer first_answer_in(std::string_view bytes) {
  return take_http_answer(bytes);
}

auto is_head_alone(int status) {
  return testing::AllOf(StartsWith("HTTP/1.1 " + std::to_string(status)), testing::EndsWith("\r\n\r\n"));
}

TEST(HttpConformance, EveryAnswerHasTheDate) {
  ConfiguredServer server;
  const std::string upgrade = upgrade_request();
  for (const std::string& request :
       std::vector<std::string>{"GET / HTTP/1.0\r\n\r\n", "GET / HTTP/1.0\r\nIf-None-Match: *\r\n\r\n",
                                "GET /none HTTP/1.0\r\n\r\n", "GET nonsense\r\n\r\n", upgrade,
                                upgrade.substr(0, upgrade.find("Sec-")) + "\r\n"}) {
    const std::time_t before = std::time(nullptr);
    const std::string date = first_answer_in(all_sent_for(server, request)).headers["Date"];
    std::tm parsed{};
    ASSERT_EQ(date.size(), std::string_view("Sun, 06 Nov 1994 08:49:37 GMT").size()) << request;
    ASSERT_NE(::strptime(date.c_str(), "%a, %d %b %Y %H:%M:%S GMT", &parsed), nullptr) << date;
    EXPECT_GE(::timegm(&parsed), before);
    EXPECT_LE(::timegm(&parsed), std::time(nullptr));
  }
}

TEST(HttpConformance, ARequestNamesOneHostInAHeaderAndPerhapsInItsTarget) {
  ConfiguredServer server;
  const std::vector<std::tuple<std::string, int, std::string>> cases{
      {"GET /healthz HTTP/1.1\r\n", 400, "must have a Host"},
      {"GET /healthz HTTP/1.1\r\nHost: a\r\nhost: a\r\n", 400, "only one Host"},
      {"GET /healthz HTTP/1.0\r\nHost: a\r\nHost: b\r\n", 400, "only one Host"},
      {"GET /healthz HTTP/1.1\r\nHost: a b\r\n", 400, "HOST:PORT"},
      {"GET /healthz HTTP/1.1\r\nHost: a:b\r\n", 400, "HOST:PORT"},
      {"GET /healthz HTTP/1.1\r\nHost: [::1\r\n", 400, "HOST:PORT"},
      {"GET /healthz HTTP/1.1\r\nHost: [::1]:80\r\n", 200, "ok"},
      {"GET /healthz HTTP/1.1\r\nHost:\r\n", 200, "ok"},
      {"GET /healthz HTTP/1.0\r\n", 200, "ok"},
      {"\r\nGET /healthz HTTP/1.0\r\n", 200, "ok"},
      {"GET http://a:80/healthz HTTP/1.1\r\nHost: a\r\n", 200, "ok"},
      {"GET HTTPS://a/api/top?view=all HTTP/1.1\r\nHost: b\r\n", 400, "view must be"},
      {"GET http://a HTTP/1.1\r\nHost: a\r\n", 200, "<!DOCTYPE html>"},
      {"GET http://a?b/c HTTP/1.1\r\nHost: a\r\n", 200, "<!DOCTYPE html>"},
      {"GET http://a/healthz HTTP/1.1\r\n", 400, "must have a Host"},
      {"GET http:///healthz HTTP/1.1\r\nHost: a\r\n", 400, "target's host"},
      {"GET http://user@a/healthz HTTP/1.1\r\nHost: a\r\n", 400, "target's host"},
      {"GET ftp://a/healthz HTTP/1.1\r\nHost: a\r\n", 400, "must be a path"},
  };
  for (const auto& [request, status, text] : cases) {
    const HttpAnswer answer = first_answer_in(all_sent_for(server, request + "\r\n"));
    EXPECT_EQ(answer.status, status) << request;
    EXPECT_THAT(answer.body, HasSubstr(text)) << request;
  }
  EXPECT_THAT(all_sent_for(server, upgrade_request("")), StartsWith("HTTP/1.1 400"));
}

TEST(HttpConformance, A426SaysWhatToUpgradeTo) {
  ConfiguredServer server;
  std::string old_version = upgrade_request();
  old_version.replace(old_version.find("13"), 2, "8");
  for (const std::string& request : {std::string("GET /ws HTTP/1.1\r\nHost: a\r\n\r\n"), old_version}) {
    HttpAnswer answer = first_answer_in(all_sent_for(server, request));
    EXPECT_EQ(answer.status, 426);
    EXPECT_EQ(answer.headers["Upgrade"], "websocket");
    EXPECT_THAT(answer.headers["Connection"], HasSubstr("Upgrade"));
  }
}

TEST(HttpConformance, AnUnknownMethodIsRefusedInHttp) {
  ConfiguredServer server;
  for (const auto& [line, status] : std::vector<std::pair<std::string, int>>{{"BREW /", 501},
                                                                             {"get /", 501},
                                                                             {"X-1 http://a/", 501},
                                                                             {"PROPFIND /", 405},
                                                                             {"OPTIONS *", 405}}) {
    HttpAnswer answer = first_answer_in(all_sent_for(server, line + " HTTP/1.1\r\nHost: a\r\n\r\n"));
    EXPECT_EQ(answer.status, status) << line;
    EXPECT_EQ(answer.headers["Allow"], status == 405 ? "GET, HEAD" : "");
  }
}

TEST(HttpConformance, ABrowsersSpareConnectionThatHasTimedOutTakesNoRequest) {
  ConfiguredServer server("limits.handshake_seconds = 2");
  RawSocket spare(server.port());
  RawSocket spare_in_tls(server.port(), {.tls = true});
  ASSERT_TRUE(eventually([&] { return metric(server.port(), "tenwide_connections") == 1; }));
  EXPECT_FALSE(spare.write("GET / HTTP/1.0\r\n\r\n"));
  EXPECT_FALSE(spare_in_tls.write("GET / HTTP/1.0\r\n\r\n"));
}

TEST(HttpConformance, NoRefusalOfHeadHasABody) {
  ConfiguredServer server("limits.handshake_seconds = 2");
  const std::string head = "HEAD / HTTP/1.1\r\nHost: a\r\n";
  RawSocket stalled(server.port());
  stalled.write(head);
  EXPECT_THAT(all_sent_for(server, "HEAD / HTTP/1.1\r\n\r\n"), is_head_alone(400));
  EXPECT_THAT(all_sent_for(server, "HEAD / FTP/9\r\n\r\n"), is_head_alone(400));
  EXPECT_THAT(all_sent_for(server, head + "Cookie: " + std::string(40'000, 'a')), is_head_alone(431));
  EXPECT_THAT(all_sent_for(server, head + "\r\nGET / FTP/9\r\n\r\n"), testing::EndsWith("bad version\n"));
  EXPECT_THAT(stalled.read_to_end(), is_head_alone(408));

  ConfiguredServer strict(
      "[limits]\nexempt_loopback = false\nhttp_requests_per_second = 1\nconnections_per_address = 1");
  RawSocket first(strict.port(), {.from = "127.0.0.2"});
  RawSocket second(strict.port(), {.from = "127.0.0.2"});
  second.write(head + "\r\n");
  EXPECT_THAT(second.read_to_end(), is_head_alone(429));
  std::string many;
  for (int count = 0; count < 100; ++count) many += head + "\r\n";
  const std::string answers = all_sent_for(strict, many);
  EXPECT_THAT(answers.substr(answers.rfind("HTTP/1.1")), is_head_alone(429));
}

}  // namespace
}  // namespace tenwide::test
