#include <gmock/gmock.h>

#include "common/text/format.hpp"
#include "tests/server/web/browser.hpp"
#include "tests/support/configured_server.hpp"

/// The real server, with the test as its proxy. tests/proxy has the same with nginx.
namespace tenwide::test {
namespace {

/// So that the proxy's address has no privilege but that of being trusted.
const std::string kBehindProxy = "access.trusted_proxies = ['127.0.0.1']\nlimits.exempt_loopback = false\n";

std::string on_behalf_of(const std::string& visitor, const std::string& scheme = "https") {
  return "X-Forwarded-For: " + visitor + "\r\nX-Forwarded-Proto: " + scheme + "\r\n";
}

std::string proxy_line(const std::string& visitor) {
  return "PROXY TCP4 " + visitor + " 127.0.0.1 50000 10020\r\n";
}

/// UNKNOWN if the name is taken on.
pb::Refusal::Code verdict_on(const ConfiguredServer& server, const std::string& name,
                             const std::string& headers, const SocketOptions& options = {}) {
  Browser browser(server.port(), options, "Host: upstream\r\n" + headers);
  browser.send(hello_message(name));
  const std::string payload = browser.read_frame().second;
  std::string_view rest = payload;
  pb::ServerMessage first;
  wire::FrameDecoder decoder(wire::kMaxServerFrame);
  EXPECT_TRUE(wire::parse(first, decoder.next(rest).value()));
  return first.refusal().code();
}

int status_on(RawSocket& kept_alive, const std::string& headers) {
  kept_alive.write("GET /healthz HTTP/1.1\r\nHost: a\r\n" + headers + "\r\n");
  const std::string answer = kept_alive.read_some();
  std::string_view rest = answer;
  return take_http_answer(rest).status;
}

TEST(TrustedProxy, CarriesManyVisitorsOnOneConnectionEachWithTheirOwnLimit) {
  const ConfiguredServer server(kBehindProxy +
                                "limits.http_requests_per_second = 1\nlimits.connections_per_address = 1\n"
                                "limits.input_kib_per_second = 4");
  RawSocket proxy(server.port());
  const std::string cookie = "Cookie: " + std::string(2000, 'c') + "\r\n";
  for (int visitor = 1; visitor <= 30; ++visitor)
    ASSERT_EQ(status_on(proxy, cookie + on_behalf_of("198.51.100." + std::to_string(visitor))), 200);
  int served = 0;
  while (served < 30 && status_on(proxy, on_behalf_of("192.0.2.7")) == 200) ++served;
  EXPECT_THAT(served, testing::AllOf(testing::Ge(10), testing::Lt(30)));
  EXPECT_TRUE(server.logs("192.0.2.7: closed: too many requests"));
  EXPECT_EQ(http_get(server.port(), "/healthz", {}, on_behalf_of("192.0.2.8")).status, 200);
}

TEST(TrustedProxy, WebSocketsAndNewNamesCountForTheVisitor) {
  const ConfiguredServer server(kBehindProxy +
                                "limits.connections_per_address = 1\nlimits.new_names_per_hour = 1");
  const std::string first = on_behalf_of("192.0.2.7");
  {
    Browser open(server.port(), {}, "Host: a\r\n" + first);
    open.hello("Ann");
    EXPECT_EQ(http_get(server.port(), "/", {}, first).status, 429);
    EXPECT_EQ(verdict_on(server, "Bob", on_behalf_of("192.0.2.8")), pb::Refusal::UNKNOWN);
  }
  ASSERT_TRUE(eventually([&] { return http_get(server.port(), "/healthz", {}, first).status == 200; }));
  ASSERT_TRUE(eventually([&] { return metric(server.port(), "tenwide_connections") == 1; }));
  EXPECT_EQ(verdict_on(server, "Cy", first), pb::Refusal::TOO_MANY_NAMES);
}

TEST(TrustedProxy, LendsAVisitorOnItsOwnMachineNoExemption) {
  const ConfiguredServer server("access.trusted_proxies = ['127.0.0.1']\nlimits.new_names_per_hour = 1");
  EXPECT_EQ(verdict_on(server, "Ann", on_behalf_of("127.0.0.1")), pb::Refusal::UNKNOWN);
  EXPECT_EQ(verdict_on(server, "Bob", on_behalf_of("127.0.0.1")), pb::Refusal::TOO_MANY_NAMES);
  EXPECT_EQ(verdict_on(server, "Bob", ""), pb::Refusal::UNKNOWN);
}

TEST(TrustedProxy, NeverBringsAnyoneToMetricsAsLoopback) {
  const ConfiguredServer server(kBehindProxy);
  for (const char* const header :
       {"X-Forwarded-For: 127.0.0.1", "X-Forwarded-For: 127.0.0.2", "X-Real-IP: ::1",
        "Forwarded: for=unknown", "X-Forwarded-Proto: https", "Via: 1.1 proxy"}) {
    EXPECT_EQ(http_get(server.port(), "/metrics", {}, header + std::string("\r\n")).status, 403) << header;
  }
  for (const std::string& line : {proxy_line("127.0.0.1"), std::string("PROXY UNKNOWN\r\n")})
    EXPECT_EQ(http_get(server.port(), "/metrics", {.preamble = line}).status, 403) << line;
  EXPECT_EQ(http_get(server.port(), "/metrics").status, 200);
}

TEST(TrustedProxy, SaysWhetherTheVisitorHasTls) {
  const ConfiguredServer server(kBehindProxy);
  EXPECT_EQ(verdict_on(server, "Ann", on_behalf_of("192.0.2.7")), pb::Refusal::UNKNOWN);
  EXPECT_EQ(verdict_on(server, "Bob", on_behalf_of("192.168.1.9", "http")), pb::Refusal::UNKNOWN);
  for (const bool tls : {false, true})
    EXPECT_EQ(verdict_on(server, "Cy", on_behalf_of("192.0.2.7", "http"), {.tls = tls}),
              pb::Refusal::TLS_REQUIRED);
  EXPECT_EQ(verdict_on(server, "Cy", on_behalf_of("unknown", "http")), pb::Refusal::TLS_REQUIRED);
  EXPECT_EQ(verdict_on(server, "Cy", on_behalf_of("192.168.1.9"), {.from = "127.0.0.2"}),
            pb::Refusal::TLS_REQUIRED);
}

TEST(TrustedProxy, TheForwardedHostAndThePublicUrlAreTheServersOwn) {
  const ConfiguredServer server("public_url = 'https://Games.example/tenwide'\n" + kBehindProxy);
  const auto verdict_from = [&](const std::string& origin, const SocketOptions& options = {.tls = true}) {
    return verdict_on(server, "Ann", "X-Forwarded-Host: alias.example\r\nOrigin: " + origin + "\r\n",
                      options);
  };
  EXPECT_EQ(verdict_from("https://games.example"), pb::Refusal::UNKNOWN);
  EXPECT_EQ(verdict_from("https://alias.example"), pb::Refusal::UNKNOWN);
  EXPECT_EQ(verdict_from("http://games.example"), pb::Refusal::FOREIGN_ORIGIN);
  EXPECT_EQ(verdict_from("https://alias.example", {.tls = true, .from = "127.0.0.2"}),
            pb::Refusal::FOREIGN_ORIGIN);
}

TEST(TrustedProxy, HidesNoVisitorsSilenceSinceAPingMustBeAnswered) {
  const ConfiguredServer server(kBehindProxy);
  Browser visitor(server.port(), {}, "Host: a\r\n" + on_behalf_of("192.0.2.7"));
  visitor.hello("Ann");
  visitor.play();
  for (int pings = 0; pings < 2;) {
    if (visitor.read_frame().first == kPingOpcode && ++pings == 1)
      visitor.socket.write(websocket_frame(kPongOpcode, ""));
  }
  EXPECT_EQ(visitor.await(pb::ServerMessage::kRefusal).refusal().code(), pb::Refusal::TIMED_OUT);
}

TEST(ProxyProtocol, GivesTheAddressThatLimitsAndTheTlsRuleGoBy) {
  const ConfiguredServer server(kBehindProxy + "limits.connections_per_address = 1");
  RawClient first(server.port(), {.tls = true, .preamble = proxy_line("192.0.2.7")});
  first.hello("Ann");
  EXPECT_EQ(RawClient(server.port(), {.tls = true, .preamble = proxy_line("192.0.2.7")}).await_close().code(),
            pb::Refusal::TOO_MANY_CONNECTIONS);
  EXPECT_TRUE(server.logs("192.0.2.7: closed: too many connections"));
  EXPECT_EQ(RawClient(server.port(), {.preamble = proxy_line("192.0.2.8")}).await_close().code(),
            pb::Refusal::TLS_REQUIRED);
  // The headers inside are the visitor's own.
  EXPECT_EQ(verdict_on(server, "Bob", on_behalf_of("192.168.1.9"), {.preamble = proxy_line("192.0.2.9")}),
            pb::Refusal::TLS_REQUIRED);
}

TEST(ProxyProtocol, AVisitorWhoIsPastTheirLimitTakesNoRoomFromOthers) {
  const ConfiguredServer server(kBehindProxy + "limits.connections_per_address = 1\nlimits.connections = 4");
  std::vector<RawSocket> burst;
  for (int count = 0; count < 6; ++count) {
    burst.emplace_back(server.port(), SocketOptions{.preamble = proxy_line("192.0.2.7")});
    RawSocket other(server.port(), {.preamble = proxy_line("198.51.100." + std::to_string(count))});
    other.write("GET /healthz HTTP/1.0\r\n\r\n");
    other.close_output();
    ASSERT_THAT(other.read_to_end(), testing::StartsWith("HTTP/1.1 200")) << count;
  }
}

TEST(ProxyProtocol, MayComeInPiecesAndSayThatTheVisitorHasTls) {
  const ConfiguredServer server(kBehindProxy);
  RawSocket socket(server.port());
  const std::string header =
      *text::from_hex("0d0a0d0a000d0a515549540a21110014c00002077f000001c35027242000050100000000");
  for (const std::size_t at : {0, 9, 18}) {
    socket.write(header.substr(at, 9));
    metric(server.port(), "tenwide_connections");  // By its answer, the server has read the piece.
  }
  socket.write(header.substr(27) + std::string(wire::kMagic));
  EXPECT_EQ(RawClient(socket).hello("Ann").name(), "Ann");
}

TEST(ProxyProtocol, IsRefusedFromAnyoneElseAndWhenMalformed) {
  const ConfiguredServer server(kBehindProxy);
  EXPECT_EQ(RawClient(server.port(), {.from = "127.0.0.2", .preamble = proxy_line("192.0.2.7")})
                .await_close()
                .code(),
            pb::Refusal::NOT_TENWIDE);
  EXPECT_EQ(RawSocket(server.port(), {.preamble = proxy_line("nobody")}).read_to_end(), "");
  EXPECT_TRUE(server.logs("its PROXY header is malformed"));
}

}  // namespace
}  // namespace tenwide::test
