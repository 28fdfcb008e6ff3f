#include "server/net/admission.hpp"

#include <arpa/inet.h>
#include <gtest/gtest.h>

namespace tenwide::net {
namespace {

RemoteHost remote_host_named(const char* ipv6) {
  std::array<unsigned char, 16> bytes{};
  EXPECT_EQ(::inet_pton(AF_INET6, ipv6, bytes.data()), 1);
  return remote_host_from(bytes);
}

std::optional<RejectReason> reason_on_admit(AdmissionControl& admission, const RemoteHost& remote,
                                            Millis now = 0) {
  const std::optional<Rejection> rejection = admission.admit(remote, now);
  return rejection ? std::optional(rejection->reason) : std::nullopt;
}

constexpr std::optional<RejectReason> kAdmitted;

TEST(RemoteHost, Ipv4CountsByAddressAndIpv6ByNetwork) {
  EXPECT_EQ(remote_host_named("::ffff:192.0.2.7").address, "192.0.2.7");
  EXPECT_EQ(remote_host_named("2001:db8:1:2:aaaa::1").address, "2001:db8:1:2::/64");
  EXPECT_EQ(remote_host_named("2001:db8:1:2:bbbb::9").address, "2001:db8:1:2::/64");
  EXPECT_EQ(remote_host_named("2001:db8:1:3::1").address, "2001:db8:1:3::/64");
}

TEST(RemoteHost, OnlyLoopbackReachesWhatIsForLoopback) {
  for (const char* const near : {"::1", "::ffff:127.0.0.1", "::ffff:127.9.9.9"}) {
    EXPECT_TRUE(in_scope(AccessScope::Loopback, remote_host_named(near))) << near;
    EXPECT_FALSE(in_scope(AccessScope::Nowhere, remote_host_named(near))) << near;
  }
  for (const char* const far : {"::2", "::127.0.0.1", "::ffff:192.0.2.7", "2001:db8::1", "fe80::1"}) {
    EXPECT_FALSE(in_scope(AccessScope::Loopback, remote_host_named(far))) << far;
    EXPECT_TRUE(in_scope(AccessScope::Anywhere, remote_host_named(far))) << far;
  }
}

TEST(RemoteHost, TheLanIsLoopbackAndPrivateAndLinkLocalAddresses) {
  for (const char* const near :
       {"::1", "::ffff:127.0.0.1", "::ffff:10.255.0.1", "::ffff:172.16.0.1", "::ffff:172.31.255.255",
        "::ffff:192.168.1.9", "::ffff:169.254.7.7", "fc00::1", "fdff::1", "fe80::1", "febf::1"}) {
    EXPECT_TRUE(in_scope(AccessScope::Lan, remote_host_named(near))) << near;
  }
  for (const char* const far : {"::ffff:11.0.0.1", "::ffff:172.15.255.255", "::ffff:172.32.0.1",
                                "::ffff:192.169.0.1", "::ffff:169.255.0.1", "::ffff:100.64.0.1", "::10.0.0.1",
                                "64:ff9b::10.0.0.1", "2001:db8::1", "fbff::1", "fe00::1", "fec0::1"}) {
    EXPECT_FALSE(in_scope(AccessScope::Lan, remote_host_named(far))) << far;
  }
  EXPECT_FALSE(in_scope(AccessScope::Loopback, remote_host_named("::ffff:10.0.0.1")));
}

TEST(AdmissionControl, CountsByAddressAndInAll) {
  AdmissionControl admission({.connections = 3, .connections_per_address = 2});
  const RemoteHost first{"192.0.2.1"};
  const RemoteHost second{"192.0.2.2"};
  EXPECT_EQ(reason_on_admit(admission, first), kAdmitted);
  EXPECT_EQ(reason_on_admit(admission, first), kAdmitted);
  EXPECT_EQ(reason_on_admit(admission, first), RejectReason::TooManyConnections);
  EXPECT_EQ(reason_on_admit(admission, second), kAdmitted);
  EXPECT_EQ(reason_on_admit(admission, second), RejectReason::ServerFull);
  admission.release();
  admission.leave(first, 0);
  EXPECT_EQ(reason_on_admit(admission, second), kAdmitted);
}

TEST(AdmissionControl, LoopbackIsExemptByAddressButNotInAll) {
  AdmissionControl admission({.connections = 5, .connections_per_address = 1});
  const RemoteHost near{"::1", true};
  for (int count = 0; count < 5; ++count) EXPECT_EQ(reason_on_admit(admission, near), kAdmitted);
  EXPECT_EQ(reason_on_admit(admission, near), RejectReason::ServerFull);
}

TEST(AdmissionControl, ConnectingOverAndOverIsSlowedToTheRate) {
  AdmissionControl admission({.connections_per_address = 2, .new_connections_per_minute = 60});
  const RemoteHost remote{"192.0.2.1"};
  for (int count = 0; count < 4; ++count) {
    ASSERT_EQ(reason_on_admit(admission, remote), kAdmitted);
    admission.release();
    admission.leave(remote, 0);
  }
  EXPECT_EQ(reason_on_admit(admission, remote, 999), RejectReason::TooManyConnections);
  EXPECT_EQ(reason_on_admit(admission, remote, 1000), kAdmitted);
}

TEST(AdmissionControl, AnAddressIsForgottenOnceItsBucketsAreFull) {
  AdmissionControl admission({});
  const RemoteHost stays{"192.0.2.1"};
  const RemoteHost goes{"192.0.2.2"};
  admission.admit(stays, 0);
  admission.admit(goes, 0);
  admission.leave(goes, 1);
  EXPECT_EQ(admission.addresses(), 2U);
  admission.admit(stays, 60'000);
  EXPECT_EQ(admission.addresses(), 1U);
}

}  // namespace
}  // namespace tenwide::net
