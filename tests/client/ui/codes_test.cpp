#include <gmock/gmock.h>

#include "client/ui/screens/link.hpp"
#include "common/text/unicode.hpp"
#include "tests/client/ui/player.hpp"
#include "tests/support/server_process.hpp"

namespace tenwide::ui {
namespace {

class CodeScreens : public testing::Test {
 protected:
  static void open_name_screen(Player& player) {
    ASSERT_TRUE(player.reaches("title"));
    player.click("settings");
    player.click("tab", 0, 0.3F);
    player.click("your_name");
    ASSERT_TRUE(player.sees("Pair another device"));
  }

  /// What Ada, in a window, copies from the screen that this button opens.
  std::string copied_by_ada(std::string_view opener, std::string_view copier) {
    ada.open(Player::on(server.address(), "Ada"));
    ada.click("continue");
    open_name_screen(ada);
    ada.click(opener);
    if (opener == "recovery") ada.click("make");
    ada.click(copier);
    return ada.platform.copied;
  }

  void visit(const std::string& link) {
    LaunchOptions launch = parse_link(link.substr(link.find('#')));
    launch.connect = wire::parse_address(server.address());
    other.open(launch);
  }

  void enter_code(const std::string& code) {
    other.click("code");
    for (int left = 30; left > 0; --left) other.tap(Key::Backspace);
    other.type(text::decode(code).value());
    other.tap(Key::Enter);
  }

  bool other_is(const std::string& name) {
    return other.until([&] { return other.model().welcome && other.model().welcome->name() == name; });
  }

  test::TempFolder data;
  test::ServerProcess server{data.path()};
  Player ada;
  Player other;
};

TEST_F(CodeScreens, ALinkAsksBeforeItChangesTheNameAndDecliningSpendsNothing) {
  const std::string link = copied_by_ada("pair", "copy");
  EXPECT_THAT(link, testing::StartsWith("http://" + server.address() + "/play#code="));
  EXPECT_THAT(ada.text(), testing::HasSubstr("expires in"));
  visit("#name=Bob");
  ASSERT_TRUE(other.until([&] { return other.settings().name == "Bob"; }));

  visit(link);
  ASSERT_TRUE(other.sees("Play as Ada"));
  EXPECT_EQ(other.app().link(), "");
  other.click("answer", 1);
  EXPECT_TRUE(other_is("Bob"));

  visit(link + "&mode=sprint");
  ASSERT_TRUE(other.sees("Play as Ada"));
  other.click("answer", 0);
  other.click("continue");
  ASSERT_TRUE(other.plays());
  EXPECT_EQ(other.model().table->seats[0].name, "Ada");
  EXPECT_EQ(other.settings().name, "Ada");
}

TEST_F(CodeScreens, ATakenNameIsRecoveredAfterAMistakeAndTheGameThatWaitedStarts) {
  const std::string code = copied_by_ada("recovery", "copy");
  EXPECT_THAT(ada.text(), testing::AllOf(testing::HasSubstr(code), testing::Not(testing::HasSubstr("http"))));
  LaunchOptions launch = Player::on(server.address(), "Ada");
  launch.mode = {"sprint"};
  other.open(launch);
  ASSERT_TRUE(other.sees("Use a code"));
  other.click("answer", 2);
  enter_code("12345");
  ASSERT_TRUE(other.sees("10 letters and digits"));
  enter_code("00000-00000");
  ASSERT_TRUE(other.sees("That code is wrong"));
  enter_code(code);
  ASSERT_TRUE(other.plays());
  EXPECT_EQ(other.model().table->seats[0].name, "Ada");
}

TEST_F(CodeScreens, AVisitorGivesACodeInPlaceOfAName) {
  const std::string code = copied_by_ada("pair", "copy_code");
  visit("#");
  other.click("use_code");
  enter_code(code);
  ASSERT_TRUE(other.sees("Play as Ada"));
  other.click("answer", 0);
  other.click("continue");
  ASSERT_TRUE(other.plays());
  EXPECT_EQ(other.settings().name, "Ada");
}

TEST_F(CodeScreens, AWindowThatIsGivenANameAndACodeAsksNothingAndAWrongOneClaimsNothing) {
  LaunchOptions launch = Player::on(server.address(), "Ada");
  launch.mode = {"sprint"};
  launch.code = text::parse_code("00000-00000");
  other.open(launch);
  ASSERT_TRUE(other.sees("That code is wrong"));
  other.click("back");
  ASSERT_TRUE(other.sees("First connection"));

  launch.code = text::parse_code(copied_by_ada("pair", "copy_code"));
  other.open(launch);
  ASSERT_TRUE(other.plays());
  EXPECT_EQ(other.model().table->seats[0].name, "Ada");
}

TEST_F(CodeScreens, ABrowserIsOfferedARecoveryCodeOnlyAfterItsFirstGame) {
  for (const std::string_view after : {"recovery", "title"}) {
    visit("#name=Bob&mode=sprint");
    ASSERT_TRUE(other.plays());
    other.top_out();
    ASSERT_TRUE(other.sees("Saved"));
    ASSERT_TRUE(other.until([&] {
      if (other.screen() == "solo") other.tap(Key::Escape);
      return other.screen() != "solo";
    }));
    other.text();
    EXPECT_EQ(other.screen(), after);
  }
}

TEST_F(CodeScreens, AreHiddenOffline) {
  ada.open();
  ada.click("continue");
  ada.click("settings");
  ada.click("tab", 0, 0.3F);
  ASSERT_TRUE(ada.sees("Your name"));
  EXPECT_FALSE(ada.has("your_name"));
}

}  // namespace
}  // namespace tenwide::ui
