// Announcements, reports and the moderator's screens, with the real hall and store on a simulated clock.
#include <gmock/gmock.h>

#include <algorithm>
#include <initializer_list>
#include <string>

#include "client/ui/screens/screens.hpp"
#include "common/wire/frame.hpp"
#include "server/store/admin.hpp"
#include "tests/client/ui/explore/moderated_world.hpp"
#include "tests/client/ui/explore/set_ups.hpp"
#include "tests/client/ui/player.hpp"
#include "tests/support/acts.hpp"

namespace tenwide::explore {
namespace {

using Asked = pb::Moderate;
using test::act_of;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Community : public testing::Test {
 protected:
  Community() {
    settle();
    press({"first_run.continue"});
  }

  void settle() {
    for (int round = 0; round < 4; ++round) user.wait(140);
  }
  void open(const std::string& link) {
    user.open(link_of(link));
    settle();
  }
  /// Each is an element's id, or the start of a button's label.
  void press(std::initializer_list<std::string> targets) {
    for (const std::string& target : targets) {
      const std::vector<ui::Element> elements = user.app().elements();
      const auto found = std::ranges::find_if(elements, [&](const ui::Element& element) {
        return element.id == target ||
               (element.role != ui::Element::Role::Heading && element.role != ui::Element::Role::Dialog &&
                element.label.starts_with(target));
      });
      ASSERT_TRUE(found != elements.end() && user.operate(found->id)) << target << " in " << shown();
      settle();
    }
  }
  void fill(const std::string& id, const std::string& words) {
    ASSERT_TRUE(user.operate(id, {.kind = ui::Operation::Kind::SetText, .text = words})) << shown();
    settle();
  }
  [[nodiscard]] std::string shown() const {
    std::string all;
    for (const ui::Element& element : user.app().elements()) all += element.id + " " + element.label + "\n";
    return all;
  }
  pb::Moderated stored(Asked::Act list) {
    return store::moderate(rig.folder(), act_of(list), rig.unix_time()).answer;
  }
  void moderate() {
    appoint(user.world, "Ada", true);
    settle();
    press({"title.moderation"});
  }

  User user{1};
  test::HallRig& rig = user.world.dedicated.rig;
};

TEST_F(Community, TheMessageOfTheDayStaysOnTheTitleAndIsShownOncePastIt) {
  rig.configure({.motd = "Finals on Friday"});
  settle();
  user.wait(20'000);
  EXPECT_THAT(shown(), AllOf(HasSubstr("Finals on Friday"), Not(HasSubstr("Server: Finals"))));
  open("name=Ada&room=Den");
  EXPECT_THAT(shown(), HasSubstr("Server: Finals on Friday"));
  user.wait(9000);
  user.world.drop_link(true);
  user.wait(2000);
  EXPECT_THAT(shown(), AllOf(HasSubstr("room.ready"), Not(HasSubstr("Finals"))));
}

TEST_F(Community, AnAnnouncementIsShownWholeBesideTheFieldAndTakesNoKeys) {
  std::string words;
  for (int word = 10; word < 50; ++word) words += "w" + std::to_string(word) + "w ";
  user.platform.touch = true;
  user.resize({390, 844});
  user.open(
      {.connect = User::online().connect, .name = User::online().name, .mode = rules::ModeId{"marathon"}});
  settle();
  rig.order(act_of(Asked::SAY, "", words));
  settle();
  EXPECT_THAT(shown(), HasSubstr("status:0 Server: w10w"));
  user.tap(client::Command::Drop);
  EXPECT_EQ(user.session()->own_board()->locks, 1);
  std::string drawn;
  for (int second = 0; second < 20; ++second) {
    drawn += ui::text_in(user.app().picture());
    user.wait(1000);
  }
  for (int word = 10; word < 50; ++word) EXPECT_THAT(drawn, HasSubstr("w" + std::to_string(word) + "w"));
  EXPECT_THAT(shown(), Not(HasSubstr("w10w")));
}

TEST_F(Community, AnAnnouncementCoversNoButtonOfAPhone) {
  user.platform.touch = true;
  open("name=Ada&mode=marathon");
  rig.order(act_of(Asked::SAY, "", std::string(200, 'w')));
  for (const auto scheme : {client::TouchScheme::Swipes, client::TouchScheme::Buttons}) {
    user.app().context().settings().touch.scheme = scheme;
    for (const ui::Vec size : {ui::Vec{390, 844}, {360, 640}, {320, 568}}) {
      user.resize(size);
      settle();
      const std::vector<ui::Element> elements = user.app().elements();
      const auto band =
          std::ranges::find_if(elements, [](const auto& one) { return one.label.starts_with("Server:"); });
      ASSERT_NE(band, elements.end());
      ASSERT_THAT(shown(), HasSubstr("solo.menu"));
      for (const ui::Element& element : elements) {
        if (element.role != ui::Element::Role::Button) continue;
        EXPECT_FALSE(band->bounds.contains(element.bounds.centre())) << element.id << " at " << size.x;
      }
    }
  }
}

TEST_F(Community, ARoomSaysWhyNobodyChatsOrPlaysAndWhoClosedIt) {
  open("name=Ada&room=Den");
  command(user.world, act_of(Asked::MUTE, "Ada", "spam", kHour));
  settle();
  EXPECT_THAT(shown(),
              AllOf(HasSubstr("muted you.\nReason: spam\nIt ends at"), Not(HasSubstr("room.message"))));
  command(user.world, act_of(Asked::UNMUTE, "Ada"));
  settle();
  EXPECT_THAT(shown(), HasSubstr("room.message"));
  command(user.world, act_of(Asked::CHAT_OFF));
  rig.order(act_of(Asked::DRAIN, "", "", 90'000));
  settle();
  EXPECT_THAT(shown(), AllOf(HasSubstr("Chat is turned off"), HasSubstr("so no match starts"),
                             HasSubstr("stops within 2 min")));
  rig.order(act_of(Asked::CLOSE_ROOM, "Den"));
  settle();
  EXPECT_THAT(shown(), HasSubstr("A moderator closed the room."));
}

TEST_F(Community, APlayerReportsANameAndAGame) {
  user.app().context().push(ui::profile_screen("Sol"));
  settle();
  press({"profile.report"});
  fill("profile.dialog.reason", " a rude name ");
  press({"profile.dialog.confirm"});
  EXPECT_THAT(shown(), HasSubstr("The moderators have your report."));
  user.app().context().push(ui::replay_screen_of_game(user.world.crowd.first_game()));
  settle();
  press({"replay.more", "replay.dialog.report", "replay.dialog.confirm"});

  const pb::Moderated cases = stored(Asked::LIST_CASES);
  ASSERT_EQ(cases.rows_size(), 2);
  EXPECT_EQ(cases.rows(0).game_id(), user.world.crowd.first_game());
  EXPECT_EQ(cases.rows(1).name() + cases.rows(1).by() + cases.rows(1).reason(), "SolAdaa rude name");
}

TEST_F(Community, AReportThatIsCutOffSaysSoAndKeepsItsReason) {
  open("name=Ada&room=Den");
  press({"Hana", "room.dialog.report"});
  fill("room.dialog.reason", "rude");
  user.operate("room.dialog.confirm");
  user.world.drop_link(true);
  user.wait(2000);
  EXPECT_THAT(shown(), HasSubstr("may or may not"));
  press({"room.dialog.confirm"});
  EXPECT_EQ(stored(Asked::LIST_CASES).rows(0).reason(), "rude");
}

TEST_F(Community, NobodyReportsThemselvesOrOnAnOldServer) {
  press({"title.profile"});
  EXPECT_THAT(shown(), AllOf(HasSubstr("profile.copy"), Not(HasSubstr("report"))));
  user.world.release = test::ServerRelease::V10;
  open("name=Ada&room=Den");
  press({"Hana"});
  EXPECT_THAT(shown(), AllOf(HasSubstr("room.dialog.mute"), Not(HasSubstr("report"))));
}

TEST_F(Community, TheModeratorsScreenComesAndGoesWithTheRight) {
  EXPECT_THAT(shown(), Not(HasSubstr("title.moderation")));
  moderate();
  EXPECT_THAT(shown(), HasSubstr("Hana, 127.0.0.1  ·  In the room Den"));
  press({"Hana"});
  appoint(user.world, "Ada", false);
  settle();
  EXPECT_TRUE(user.place().is_title());
  EXPECT_THAT(shown(), AllOf(HasSubstr("no longer a moderator"), Not(HasSubstr("title.moderation"))));
}

TEST_F(Community, ARangeIsTypedRefusedMendedAndLifted) {
  moderate();
  press({"Ban or mute", "Ban the address"});
  fill("moderation.dialog.subject", "192.0.0.0/8");
  fill("moderation.dialog.reason", "floods");
  press({"No end", "moderation.dialog.confirm"});
  EXPECT_THAT(shown(), HasSubstr("only the operator can ban a range wider"));
  fill("moderation.dialog.subject", "192.0.2.0/24");
  press({"moderation.dialog.confirm", "Bans"});
  EXPECT_THAT(shown(), HasSubstr("192.0.2.0/24, Ban the address  ·  Reason: floods  ·  No end  ·  By Ada"));
  press({"192.0.2.0/24", "Lift the ban", "moderation.dialog.confirm"});
  EXPECT_THAT(shown(), HasSubstr("There is nothing here."));
}

TEST_F(Community, AModeratorActsOnAMemberAndStaysInTheRoom) {
  appoint(user.world, "Ada", true);
  open("name=Ada&room=Den");
  press({"Hana", "Moderate", "Mute in chat", "room.dialog.confirm"});
  EXPECT_EQ(stored(Asked::LIST_BANS).rows(0).name(), "Hana");
  press({"Hana", "Moderate"});
  EXPECT_THAT(shown(),
              AllOf(HasSubstr("Lift the mute"), HasSubstr("Close the room"), Not(HasSubstr("Watch"))));
  press({"Ban the name", "room.dialog.confirm"});
  EXPECT_THAT(shown(), AllOf(HasSubstr("room.ready"), Not(HasSubstr("Hana"))));
}

TEST_F(Community, ACasePlaysItsReplayAndItsRemovalIsUndoneFromTheLog) {
  file_reports(user.world);
  moderate();
  press({"Cases", "moderation.row"});
  EXPECT_THAT(shown(), AllOf(HasSubstr("Reported game"), HasSubstr("case.toggle"), HasSubstr("Reason: www")));
  press({"Remove the game"});
  EXPECT_EQ(stored(Asked::LIST_CASES).total(), 2U) << "it asks first";
  press({"case.dialog.confirm"});
  EXPECT_EQ(user.place().screen, "moderation");
  EXPECT_EQ(stored(Asked::LIST_CASES).total(), 1U);
  press({"Log", "moderation.row", "Restore the game", "moderation.dialog.confirm"});
  EXPECT_EQ(stored(Asked::LIST_ACTS).rows(0).act(), Asked::RESTORE_GAME);
}

TEST_F(Community, ALongListIsFetchedAsItIsScrolledAndCanBeFiltered) {
  for (int guest = 100; guest < 330; ++guest) {
    pb::ClientMessage hello;
    hello.mutable_hello()->set_protocol_version(wire::kProtocolVersion);
    rig.receive(rig.connect({.address = "192.0.2." + std::to_string(guest - 100)}), hello);
  }
  moderate();
  EXPECT_THAT(shown(), Not(HasSubstr("192.0.2.229")));
  for (int page = 0; page < 60; ++page) user.tap(Key::PageDown);
  settle();
  EXPECT_THAT(shown(), HasSubstr("No name, 192.0.2.229"));
  fill("moderation.filter", "HAN");
  EXPECT_THAT(shown(), AllOf(HasSubstr("Hana"), HasSubstr("1 in all")));
}

}  // namespace
}  // namespace tenwide::explore
