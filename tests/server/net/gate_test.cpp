#include "server/net/gate.hpp"

#include <arpa/inet.h>
#include <gtest/gtest.h>

namespace tenwide::net {
namespace {

Caller caller_named(const char* ipv6) {
  std::array<unsigned char, 16> bytes{};
  EXPECT_EQ(::inet_pton(AF_INET6, ipv6, bytes.data()), 1);
  return caller_from(bytes);
}

pb::Refusal::Code code_on_entering(Gate& gate, const Caller& caller, Millis now = 0) {
  return gate.enter(caller, now).value_or(Rebuff{}).code;
}

constexpr pb::Refusal::Code kAdmitted = pb::Refusal::UNKNOWN;

TEST(Caller, Ipv4CountsByAddressAndIpv6ByNetwork) {
  EXPECT_EQ(caller_named("::ffff:192.0.2.7").address, "192.0.2.7");
  EXPECT_EQ(caller_named("2001:db8:1:2:aaaa::1").address, "2001:db8:1:2::/64");
  EXPECT_EQ(caller_named("2001:db8:1:2:bbbb::9").address, "2001:db8:1:2::/64");
  EXPECT_EQ(caller_named("2001:db8:1:3::1").address, "2001:db8:1:3::/64");
}

TEST(Caller, OnlyLoopbackReachesWhatIsForLoopback) {
  for (const char* const near : {"::1", "::ffff:127.0.0.1", "::ffff:127.9.9.9"}) {
    EXPECT_TRUE(reaches(Reach::Loopback, caller_named(near))) << near;
    EXPECT_FALSE(reaches(Reach::Nowhere, caller_named(near))) << near;
  }
  for (const char* const far : {"::2", "::127.0.0.1", "::ffff:192.0.2.7", "2001:db8::1", "fe80::1"}) {
    EXPECT_FALSE(reaches(Reach::Loopback, caller_named(far))) << far;
    EXPECT_TRUE(reaches(Reach::Anywhere, caller_named(far))) << far;
  }
}

TEST(Gate, CountsByAddressAndInAll) {
  Gate gate({.connections = 3, .connections_per_address = 2});
  const Caller first{"192.0.2.1"};
  const Caller second{"192.0.2.2"};
  EXPECT_EQ(code_on_entering(gate, first), kAdmitted);
  EXPECT_EQ(code_on_entering(gate, first), kAdmitted);
  EXPECT_EQ(code_on_entering(gate, first), pb::Refusal::TOO_MANY_CONNECTIONS);
  EXPECT_EQ(code_on_entering(gate, second), kAdmitted);
  EXPECT_EQ(code_on_entering(gate, second), pb::Refusal::SERVER_FULL);
  gate.leave(first, 0);
  EXPECT_EQ(code_on_entering(gate, second), kAdmitted);
}

TEST(Gate, LoopbackIsExemptByAddressButNotInAll) {
  Gate gate({.connections = 5, .connections_per_address = 1});
  const Caller near{"::1", true};
  for (int count = 0; count < 5; ++count) EXPECT_EQ(code_on_entering(gate, near), kAdmitted);
  EXPECT_EQ(code_on_entering(gate, near), pb::Refusal::SERVER_FULL);
}

TEST(Gate, ConnectingOverAndOverIsSlowedToTheRate) {
  Gate gate({.connections_per_address = 2, .new_connections_per_minute = 60});
  const Caller caller{"192.0.2.1"};
  for (int count = 0; count < 4; ++count) {
    ASSERT_EQ(code_on_entering(gate, caller), kAdmitted);
    gate.leave(caller, 0);
  }
  EXPECT_EQ(code_on_entering(gate, caller, 999), pb::Refusal::TOO_MANY_CONNECTIONS);
  EXPECT_EQ(code_on_entering(gate, caller, 1000), kAdmitted);
}

TEST(Gate, AnAddressIsForgottenOnceItsAllowanceIsBack) {
  Gate gate({});
  const Caller stays{"192.0.2.1"};
  const Caller goes{"192.0.2.2"};
  gate.enter(stays, 0);
  gate.enter(goes, 0);
  gate.leave(goes, 1);
  EXPECT_EQ(gate.addresses(), 2U);
  gate.enter(stays, 60'000);
  EXPECT_EQ(gate.addresses(), 1U);
}

}  // namespace
}  // namespace tenwide::net
