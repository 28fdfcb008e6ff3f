#include "server/web/forwarding.hpp"

#include <gtest/gtest.h>

namespace tenwide::web {
namespace {

Forwarding forwarding_in(const ForwardingHeaders& headers) {
  return read_forwarding(headers, {{*ip::parse_range("127.0.0.1"), *ip::parse_range("10.1.0.0/16")}});
}

std::string visitor_in(const ForwardingHeaders& headers) {
  const std::optional<ip::IpAddress> address = forwarding_in(headers).address;
  return address ? ip::IpRange{*address}.text() : "nobody";
}

TEST(Forwarding, TheVisitorIsTheRightmostAddressThatIsNoProxy) {
  for (const char* const list : {"192.0.2.7", "198.51.100.1, 192.0.2.7", "junk,192.0.2.7:50000, 10.1.2.3",
                                 "127.0.0.1, ::ffff:192.0.2.7 ,\t10.1.0.1,127.0.0.1"}) {
    EXPECT_EQ(visitor_in({.x_forwarded_for = list}), "192.0.2.7") << list;
  }
  EXPECT_EQ(visitor_in({.x_forwarded_for = "2001:db8::7"}), "2001:db8::7");
  EXPECT_EQ(visitor_in({.x_forwarded_for = "[2001:db8::7]:443"}), "2001:db8::7");
  EXPECT_EQ(visitor_in({.x_forwarded_for = "10.1.0.9, 127.0.0.1"}), "10.1.0.9");
  EXPECT_EQ(visitor_in({.x_real_ip = "198.51.100.1, 192.0.2.7"}), "192.0.2.7");
}

TEST(Forwarding, NothingIsReadPastAHopThatHasNoAddress) {
  for (const char* const list :
       {"", "198.51.100.1, unknown", "198.51.100.1, unix:, 10.1.0.1", "198.51.100.1,", "["})
    EXPECT_EQ(visitor_in({.x_forwarded_for = list, .x_real_ip = "198.51.100.1"}), "nobody") << list;
  EXPECT_EQ(visitor_in({.forwarded = "for=198.51.100.1, for=_hidden", .x_real_ip = "198.51.100.1"}),
            "nobody");
}

TEST(Forwarding, AHeaderThatRanksLowerIsIgnoredWhole) {
  const Forwarding said = forwarding_in({.x_forwarded_for = "192.0.2.7",
                                         .forwarded = "for=198.51.100.1;proto=https;host=other.example",
                                         .x_real_ip = "198.51.100.2"});
  EXPECT_EQ(said.address, ip::parse_ip("192.0.2.7"));
  EXPECT_EQ(said.tls, std::nullopt);
  EXPECT_EQ(said.host, "");
  EXPECT_EQ(visitor_in({.forwarded = "for=192.0.2.7", .x_real_ip = "198.51.100.2"}), "192.0.2.7");
}

TEST(Forwarding, AnOpenQuoteOfTheVisitorsDoesNotSwallowTheProxysElement) {
  const Forwarding said = forwarding_in(
      {.forwarded = R"(for=198.51.100.1;x=", For="[2001:db8::7]:4711";Proto=HTTPS;host="a.example:8443", )"
                    "for=10.1.0.1;proto=http",
       .x_forwarded_proto = "http"});
  EXPECT_EQ(said.address, ip::parse_ip("2001:db8::7"));
  EXPECT_EQ(said.tls, true);
  EXPECT_EQ(said.host, "a.example:8443");
}

TEST(Forwarding, TheNearestProxyHasTheLastWordOnSchemeAndHost) {
  const Forwarding said = forwarding_in({.x_forwarded_proto = "https, http", .x_forwarded_host = "a, b"});
  EXPECT_EQ(said.tls, false);
  EXPECT_EQ(said.host, "b");
}

}  // namespace
}  // namespace tenwide::web
