#include "server/app/share_link.hpp"

#include <gmock/gmock.h>

#include "tests/support/configured_server.hpp"

namespace tenwide::app {
namespace {

const net::OwnAddress kAtHome{"192.168.1.9", {.lan = true}};
const net::OwnAddress kOnTheInternet{"2001:db8::1"};
const net::OwnAddress kOwnLoopback{"127.0.0.1", {.loopback = true}};

TEST(ShareLink, IsOneAtWhichABrowserMayGiveAName) {
  EXPECT_EQ(share_message({}, {{kAtHome, kOwnLoopback}, 80}), "link to share: http://192.168.1.9:80/play\n");
  EXPECT_THAT(share_message({}, {{kOnTheInternet}, 80}),
              testing::StartsWith("link to share: https://[2001:db8::1]:80/play\nbrowsers will warn"));
  EXPECT_THAT(share_message({.unencrypted_browsers = net::AccessScope::Loopback}, {{kAtHome}, 80}),
              testing::StartsWith("link to share: https://192.168.1.9:80/play\n"));
  EXPECT_EQ(share_message({}, {{kAtHome}, 80, "games.example.org"}),
            "link to share: https://games.example.org:80/play\n");
}

TEST(ShareLink, OffersNothingThatTheServerLacksOrKeepsClosed) {
  EXPECT_EQ(share_message({}, {.addresses = {kOnTheInternet}, .port = 80, .browser_game = false}),
            "link to share: http://[2001:db8::1]:80/\n");
  EXPECT_EQ(share_message({.site = net::AccessScope::Loopback}, {{kAtHome, kOwnLoopback}, 80}),
            "link for this machine: http://127.0.0.1:80/play\n");
  EXPECT_EQ(share_message({.site = net::AccessScope::Nowhere}, {{kAtHome}, 80}), "");
}

TEST(ShareLink, IsGivenToClientsOnlyIfAnotherMachineCanUseIt) {
  EXPECT_EQ(share_url({}, {{kAtHome, kOwnLoopback}, 80}), "http://192.168.1.9:80/");
  EXPECT_EQ(share_url({}, {{kOwnLoopback}, 80}), "");
  EXPECT_EQ(share_url({.site = net::AccessScope::Loopback}, {{kAtHome, kOwnLoopback}, 80}), "");
}

TEST(ShareLink, IsThePublicUrlIfThereIsOne) {
  const Config config{.public_url = "https://games.example.org/tenwide/"};
  EXPECT_EQ(share_message(config, {{kOwnLoopback}, 80, "other.example.org"}),
            "link to share: https://games.example.org/tenwide/play\n");
  EXPECT_EQ(share_url(config, {{kAtHome}, 80}), config.public_url);
}

TEST(ShareLink, FollowsTheFingerprintAtTheStart) {
  test::ConfiguredServer server;
  server.read_line();
  EXPECT_THAT(server.read_line().value(),
              testing::StartsWith("link for this machine: http://" + server.address() + "/"));
}

}  // namespace
}  // namespace tenwide::app
