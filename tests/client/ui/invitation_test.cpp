// Private servers and the operator's acts, as someone in a browser or a window meets them.

#include <gmock/gmock.h>

#include <csignal>
#include <fstream>

#include "client/ui/screens/link.hpp"
#include "common/text/unicode.hpp"
#include "tests/client/ui/player.hpp"
#include "tests/support/server_process.hpp"

namespace tenwide::ui {
namespace {

class Invitation : public testing::Test {
 protected:
  std::string configure(bool is_private) const {
    const auto file = data.path() / "tenwide.toml";
    std::ofstream(file) << "name = \"Chess club\"\n[access]\nprivate = " << std::boolalpha << is_private;
    return file.string();
  }

  /// Returns the first line that the command prints.
  std::string operate(test::Arguments command) const {
    command.insert(command.begin(), {test::program("tenwide-server"), "--data", data.path().string()});
    const test::Finished done = test::run(command);
    EXPECT_EQ(done.status, 0) << done.errors;
    return done.output.substr(0, done.output.find('\n'));
  }

  void visit(Player& player, const std::string& fragment) {
    LaunchOptions launch = parse_link(fragment);
    launch.connect = wire::parse_address(server.address());
    player.open(launch);
  }

  static void fill(Player& player, std::string_view field, const std::string& typed) {
    player.click(field);
    for (std::size_t left = text::kMaxNameLength; left > 0; --left) player.tap(Key::Backspace);
    player.type(text::decode(typed).value());
    player.tap(Key::Enter);
  }

  static bool is_in_as(Player& player, const std::string& name) {
    return player.until([&] {
      const client::Session* session = player.app().context().server.session();
      return session != nullptr && session->model().link.state == client::LinkState::Online &&
             session->model().welcome->name() == name;
    });
  }

  /// In a browser, which is then on the title screen. Returns the link that it has spent.
  std::string join(Player& player, const std::string& name) {
    std::string link = "code=" + operate({"invite"});
    visit(player, link);
    EXPECT_TRUE(player.reaches("ask_name"));
    fill(player, "name", name);
    EXPECT_TRUE(player.reaches("first_run"));
    player.settings().controls_shown = true;
    player.app().context().save_settings();
    visit(player, "");
    EXPECT_TRUE(player.reaches("title"));
    return link;
  }

  test::TempFolder data;
  test::ServerProcess server{data.path(), {"--config", configure(true)}};
  Player ada;
  Player bob;
};

TEST_F(Invitation, OutlastsATakenNameAndAReloadAndIsThenSpent) {
  join(bob, "Bob");
  const std::string link = "code=" + operate({"invite", "--uses", "1"});
  visit(ada, link);
  ASSERT_TRUE(ada.sees("You are invited to Chess club!"));
  fill(ada, "name", "BOB");
  ASSERT_TRUE(ada.sees("Someone else has"));
  visit(ada, ada.app().link());
  ASSERT_TRUE(ada.sees("You are invited"));
  fill(ada, "name", "Ada");
  ada.click("continue");
  ASSERT_TRUE(ada.plays());
  EXPECT_EQ(ada.app().link(), "mode=classic");

  visit(bob, link);
  EXPECT_TRUE(is_in_as(bob, "Bob"));
  Player late;
  visit(late, link);
  ASSERT_TRUE(late.sees("has expired"));
  EXPECT_EQ(late.phase(), "private");
}

TEST_F(Invitation, IsNotSpentByAMemberAndLeadsAWindowIntoTheLinksRoom) {
  join(bob, "Bob");
  const std::string link = "code=" + operate({"invite", "--uses", "1"});
  visit(bob, link);
  ASSERT_TRUE(is_in_as(bob, "Bob"));
  for (const std::string_view key : {"rooms", "create", "create", "invite"}) bob.click(key);
  EXPECT_TRUE(bob.sees("only for members"));

  ada.open();
  ada.click("continue");
  ada.click("connect");
  fill(ada, "address", "http://" + server.address() + "/play#room=Bob&" + link);
  ASSERT_TRUE(ada.sees("Choose a name to join"));
  fill(ada, "name", "Ada");
  ASSERT_TRUE(ada.reaches("room"));
  EXPECT_TRUE(is_in_as(ada, "Ada"));
}

TEST_F(Invitation, MembersWhoComeBackByASpentOneLockNobodyOut) {
  const std::string spent = join(bob, "Bob");
  for (int meeting = 0; meeting < 12; ++meeting) {
    visit(bob, spent);
    ASSERT_TRUE(is_in_as(bob, "Bob")) << meeting;
  }
  visit(ada, "code=" + operate({"invite"}));
  EXPECT_TRUE(ada.sees("You are invited"));
}

TEST_F(Invitation, ABannedMemberIsToldOfTheBanAndOfferedNoNewName) {
  join(bob, "Bob");
  operate({"ban", "Bob", "--reason", "insults"});
  visit(bob, "code=" + operate({"invite"}));
  EXPECT_TRUE(bob.sees("insults"));
}

TEST_F(Invitation, AStrangerIsAskedForNoNameAndThenGoesWhereTheLinkLed) {
  for (const std::string fragment : {"", "watch=Bob", "name=Ada&room=Den", "mode=sprint"}) {
    visit(ada, fragment);
    ASSERT_TRUE(ada.until([&] {
      EXPECT_NE(ada.screen(), "ask_name");
      return ada.phase() == "private";
    }));
    EXPECT_EQ(ada.app().context().server.session(), nullptr);
  }
  EXPECT_EQ(ada.app().link(), "mode=sprint");
  fill(ada, "code", operate({"invite"}));
  ASSERT_TRUE(ada.reaches("ask_name"));
  fill(ada, "name", "Ada");
  ada.click("continue");
  ASSERT_TRUE(ada.plays());
  EXPECT_EQ(ada.app().link(), "mode=sprint");
}

TEST_F(Invitation, AMemberWatchesUnderTheStoredNameAndIsOfferedItForANewOne) {
  join(ada, "Ada");
  visit(ada, "watch=Bob&embed=1");
  EXPECT_TRUE(is_in_as(ada, "Ada"));
  visit(bob, "watch=Ada&embed=1");
  EXPECT_TRUE(bob.sees("This server is private"));

  visit(ada, "name=Eve&mode=sprint");
  ASSERT_TRUE(ada.sees("Play as Ada"));
  ada.click("answer", 0);
  ASSERT_TRUE(ada.plays());
  EXPECT_TRUE(is_in_as(ada, "Ada"));
}

TEST_F(Invitation, ARecoveredNameComesBackToItsOldDevice) {
  join(ada, "Ada");
  const std::string code = operate({"recover", "Ada"});
  ASSERT_TRUE(ada.sees("signed your name out"));
  ada.click("answer", 0);
  fill(ada, "code", code);
  EXPECT_TRUE(is_in_as(ada, "Ada"));
}

TEST_F(Invitation, AKickAndABanGiveTheirReasonsEvenOnTheTitle) {
  join(ada, "Ada");
  operate({"kick", "Ada"});
  ASSERT_TRUE(ada.sees("has disconnected you"));
  EXPECT_EQ(ada.model().link.state, client::LinkState::Failed);
  ada.click("answer", 0);
  ASSERT_TRUE(is_in_as(ada, "Ada"));
  operate({"ban", "Ada", "--for", "1h", "--reason", "{rude}"});
  ASSERT_TRUE(ada.sees("Reason: {rude}"));
  EXPECT_THAT(ada.text(), testing::HasSubstr("It ends at 20"));
}

TEST_F(Invitation, AnErasedNameIsForgotten) {
  join(ada, "Ada");
  operate({"erase", "Ada"});
  ASSERT_TRUE(ada.sees("has erased your name"));
  EXPECT_EQ(ada.app().link(), "");
  visit(ada, "");
  EXPECT_EQ(ada.settings().name, "");
}

class InvitationToAPublicServer : public Invitation {
 protected:
  void reload(bool is_private) {
    configure(is_private);
    server.signal(SIGHUP);
  }
};

TEST_F(InvitationToAPublicServer, WorksAndWhenItTurnsPrivateOnlyMembersGoOnWatching) {
  reload(false);
  ASSERT_TRUE(test::eventually([&] {
    visit(bob, "watch=Eve");
    bob.until([&] { return bob.phase() == "private" || bob.model().welcome; });
    return bob.phase() != "private";
  }));
  join(ada, "Ada");
  visit(ada, "watch=Eve");
  ASSERT_TRUE(is_in_as(ada, ""));
  reload(true);
  EXPECT_TRUE(is_in_as(ada, "Ada"));
  EXPECT_EQ(ada.screen(), "watch");
  EXPECT_TRUE(bob.sees("Private server"));
}

}  // namespace
}  // namespace tenwide::ui
