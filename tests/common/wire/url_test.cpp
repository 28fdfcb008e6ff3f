#include "common/wire/url.hpp"

#include <gtest/gtest.h>

namespace tenwide::wire {
namespace {

TEST(ServerLink, GivesItsServerAndWhatItAsksOfTheGame) {
  const ServerLink lunch{{"192.168.1.5", 10021}, "room=Lunch"};
  for (const char* typed :
       {"http://192.168.1.5:10021/play#room=Lunch", " HTTP://192.168.1.5:10021/Play/#room=Lunch\r\n",
        "192.168.1.5:10021/play#room=Lunch", "https://192.168.1.5:10021/games/play?from=a/b#room=Lunch"}) {
    EXPECT_EQ(parse_server_link(typed), lunch) << typed;
  }
  EXPECT_EQ(parse_server_link("http://[fd00::1]:7/play#room=a://b"),
            (ServerLink{{"fd00::1", 7}, "room=a://b"}));
  EXPECT_EQ(parse_server_link("http://den:7/#room=Lunch"), (ServerLink{{"den", 7}}));
}

TEST(ServerLink, WithoutAPortHasItsSchemesOrElseTheGames) {
  EXPECT_EQ(parse_server_link("https://Example.org/play"), (ServerLink{{"example.org", 443}}));
  EXPECT_EQ(parse_server_link("http://example.org"), (ServerLink{{"example.org", 80}}));
  EXPECT_EQ(parse_server_link("example.org"), (ServerLink{{"example.org", kDefaultPort}}));
}

TEST(ServerLink, RefusesAnythingElse) {
  for (const char* typed : {"", "http://", "/play", "#room=a", "ftp://den/play", "http://den:70000/play",
                            "http://good.example@bad.example/play", "http://a b/play"}) {
    EXPECT_EQ(parse_server_link(typed), std::nullopt) << typed;
  }
}

}  // namespace
}  // namespace tenwide::wire
