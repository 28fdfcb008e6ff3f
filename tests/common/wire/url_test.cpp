#include "common/wire/url.hpp"

#include <gtest/gtest.h>

namespace tenwide::wire {
namespace {

TEST(ServerLink, GivesItsServerAndWhatItAsksOfTheGame) {
  const ServerLink lunch{{"192.168.1.5", 10021}, "room=Lunch"};
  for (const char* typed :
       {"http://192.168.1.5:10021/play#room=Lunch", " HTTP://192.168.1.5:10021/Play/#room=Lunch\r\n",
        "192.168.1.5:10021/play#room=Lunch", "http://192.168.1.5:10021/play?from=a/b#room=Lunch"}) {
    EXPECT_EQ(parse_server_link(typed), lunch) << typed;
  }
  EXPECT_EQ(parse_server_link("http://[fd00::1]:7/play#room=a://b"),
            (ServerLink{{"fd00::1", 7}, "room=a://b"}));
  EXPECT_EQ(parse_server_link("http://den:7/#room=Lunch"), (ServerLink{{"den", 7}}));
}

TEST(ServerLink, OfAnyOtherFormIsReachedByWebSocketUnderItsPathAndCanBeWrittenDown) {
  EXPECT_EQ(parse_server_link("example.org"), (ServerLink{{"example.org", kDefaultPort}}));
  for (const auto& [typed, address] : std::vector<std::pair<const char*, Address>>{
           {"https://Example.org/play", {"example.org", 443, WebRoute{}}},
           {"https://example.org:10020", {"example.org", 10020, WebRoute{}}},
           {"http://example.org", {"example.org", 80, WebRoute{false}}},
           {"http://[fd00::1]:7/a/B#top", {"fd00::1", 7, WebRoute{false, "/a/B/"}}},
           {"https://den/a/index.html", {"den", 443, WebRoute{true, "/a/"}}},
           {"https://den/play/play", {"den", 443, WebRoute{true, "/play/"}}},
           {"den/a%20b/play/", {"den", 443, WebRoute{true, "/a%20b/"}}}}) {
    EXPECT_EQ(parse_server_link(typed), ServerLink{address}) << typed;
    EXPECT_EQ(parse_server_link(address.to_string()), ServerLink{address}) << typed;
    EXPECT_EQ(parse_stored_address(address.to_stored()), address) << typed;
    EXPECT_TRUE(parse_address(address.to_stored())) << typed;
  }
  EXPECT_EQ(parse_server_link("https://den/a/play#room=Lunch").value().fragment, "room=Lunch");
}

TEST(ServerLink, RefusesAnythingElse) {
  for (const char* typed : {"", "http://", "/play", "#room=a", "ftp://den/play", "http://den:70000/play",
                            "http://good.example@bad.example/play", "http://a b/play", "https://den/a b/play",
                            "https://den/a\r\nHost: b/", "https://den/../play"}) {
    EXPECT_EQ(parse_server_link(typed), std::nullopt) << typed;
  }
}

}  // namespace
}  // namespace tenwide::wire
