#include "client/ui/screens/link.hpp"

#include <gmock/gmock.h>

#include "client/session/server_url.hpp"
#include "client/ui/paint/words.hpp"
#include "client/ui/screens/explain.hpp"

namespace tenwide::ui {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

std::string link_error_text(std::string_view fragment) {
  use_language(locale::Language::English);
  const LaunchOptions launch = parse_link(fragment);
  EXPECT_EQ(fragment_of(launch).find_first_not_of("embed=1"), std::string::npos) << fragment;
  return launch.error ? explain(*launch.error) : "no error";
}

TEST(Link, IsWrittenAsUrlSearchParamsWritesItAndReadsBack) {
  const LaunchOptions launch{.name = text::parse_name("A&b=c +%#~*"), .room = "午餐 1", .from_link = true};
  EXPECT_EQ(fragment_of(launch), "name=A%26b%3Dc+%2B%25%23%7E*&room=%E5%8D%88%E9%A4%90+1");
  EXPECT_EQ(parse_link(fragment_of(launch)), launch);
  for (const char* const fragment :
       {"", "mode=sprint%401&lang=zh-Hant", "watch=", "watch=Ada&embed=1",
        "room=Den&watch=", "room=Den&watch=Ada", "game=0123456789abcdef01234567",
        "game=0123456789abcdef01234567&watch=Ada", "name=Ada&code=ABCDE-FGHJK"}) {
    EXPECT_EQ(fragment_of(parse_link(fragment)), fragment);
  }
}

TEST(Link, ForgivesCaseSpacesEmptyValuesAndUnknownKeys) {
  const auto tidied = [](std::string_view fragment) { return fragment_of(parse_link(fragment)); };
  EXPECT_EQ(tidied(" #MODE=+Sprint%20&&utm_source=x& Name = Ada  Lovelace &room=&Lang=ZH-tw\r\n"),
            "name=Ada+Lovelace&mode=sprint&lang=zh-Hant");
  EXPECT_EQ(tidied("game=0123456789ABCDEF01234567+"), "game=0123456789abcdef01234567");
  EXPECT_EQ(tidied("room=Den&room=Den&watch&embed=0"), "room=Den&watch=");
  EXPECT_EQ(parse_link("name=100%").name->shown, "100%");
  EXPECT_EQ(parse_link("name=%4z%e5%8d%88餐%4").name->shown, "%4z午餐%4");
}

TEST(Link, AnEmbeddedOneOnlyWatches) {
  EXPECT_EQ(fragment_of(parse_link("room=Den&name=Ada&code=ABCDE-FGHJK&embed=1")), "room=Den&watch=&embed=1");
  EXPECT_THAT(link_error_text("mode=sprint&embed=1"), HasSubstr("names no player"));
}

TEST(Link, ABadOneAsksForNothingAndSaysWhatIsWrong) {
  EXPECT_THAT(link_error_text("name=Ada&mode=a/b"), AllOf(HasSubstr("mode=a/b"), HasSubstr("sprint@1")));
  EXPECT_THAT(link_error_text("name=%FF%1B"), AllOf(HasSubstr("name=��"), HasSubstr("1 to 20")));
  EXPECT_THAT(link_error_text("room=" + std::string(5000, 'x')), HasSubstr("x…"));
  EXPECT_THAT(link_error_text("game=123"), HasSubstr("24 hexadecimal"));
  EXPECT_THAT(link_error_text("lang=fr"), HasSubstr("zh-Hans"));
  EXPECT_THAT(link_error_text("watch=Ada&embed=yes"), HasSubstr("0 or 1"));
  EXPECT_THAT(link_error_text("room=A&room=B"), HasSubstr("two different values for “room”"));
  EXPECT_THAT(link_error_text("watch=Ada&mode=sprint"), HasSubstr("both “mode” and “watch”"));
  EXPECT_THAT(link_error_text("room=A&game=0123456789abcdef01234567"), HasSubstr("both “room” and “game”"));
  EXPECT_EQ(parse_link("mode=a/b&lang=zh-Hans").language, locale::Language::SimplifiedChinese);
}

TEST(Link, NeverHoldsARecoveryCodeNorRepeatsABadCode) {
  const std::string recovery = "ABCDE-ABCDE-ABCDE-ABCDE-ABCDE";
  EXPECT_THAT(link_error_text("code=" + recovery), AllOf(HasSubstr("never"), Not(HasSubstr("ABCDE"))));
  EXPECT_THAT(link_error_text("code=ABCDE-FGHJ"), AllOf(HasSubstr("10 letters"), Not(HasSubstr("ABCDE"))));
  const text::Code kept = text::parse_code(recovery).value();
  EXPECT_EQ(fragment_of({.code = kept}), "");
}

TEST(Link, ToShareIsEncryptedUnlessTheServerIsNearby) {
  const auto shared = [](const char* address) {
    return play_url(client::home_url_of(wire::parse_address(address).value()), {.room = "Den"});
  };
  EXPECT_EQ(shared("example.org"), "https://example.org:10020/play#room=Den");
  EXPECT_EQ(shared("[::1]:80"), "http://[::1]:80/play#room=Den");
  for (const char* const nearby :
       {"localhost", "pi.local", "10.0.0.2", "172.31.0.1", "192.168.1.9", "[fd00::2]"})
    EXPECT_THAT(shared(nearby), testing::StartsWith("http:"));
  for (const char* const far : {"10.example.org", "172.32.0.1", "192.0.2.1", "[2001:db8::1]"})
    EXPECT_THAT(shared(far), testing::StartsWith("https:"));
}

}  // namespace
}  // namespace tenwide::ui
