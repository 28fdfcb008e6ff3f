// What a spectator sees, with the real hall on a simulated clock.
#include <gmock/gmock.h>

#include <algorithm>

#include "client/ui/screens/link.hpp"
#include "common/files/files.hpp"
#include "tests/client/ui/explore/user.hpp"
#include "tests/client/ui/player.hpp"

namespace tenwide::explore {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

class Spectator : public testing::Test {
 protected:
  using Client = test::FakeClient;

  Client& player(std::string_view name) { return user.world.dedicated.add(name, {.delay = 0}); }

  /// In short frames, so that requests and answers take their usual time.
  void pass(Millis duration) {
    for (; duration > 0; duration -= 20) user.wait(20);
  }

  void open(const std::string& fragment) {
    ui::LaunchOptions launch = ui::parse_link(fragment);
    launch.connect = User::online().connect;
    launch.from_link = false;  // In the window, where a replay is saved to a file.
    user.open(launch);
    pass(300);
  }

  [[nodiscard]] std::string text() const { return ui::text_in(user.app().picture()); }
  [[nodiscard]] std::string link() const {
    ui::LaunchOptions shown = ui::parse_link(user.app().link());
    shown.language.reset();
    return ui::fragment_of(shown);
  }

  bool until(const std::function<bool()>& condition) {
    for (int steps = 0; steps < 200 && !condition(); ++steps) pass(100);
    return condition();
  }
  bool sees(std::string_view words) {
    return until([&] { return text().find(words) != std::string::npos; });
  }
  bool sees_game_of(const Client& playing) {
    return until([&] {
      const auto& own = playing.model().table;
      const auto& watched = user.session()->model().table;
      return own && !own->result && watched && watched->game_id == own->game_id &&
             user.place().phase == "fields" && text().find("Winner") == std::string::npos;
    });
  }

  void click(std::string_view key, int index = 0) {
    const std::vector<Widget> widgets = user.widgets();
    const auto widget = std::ranges::find(widgets, ui::WidgetId{key, index}, &Widget::id);
    ASSERT_NE(widget, widgets.end()) << key << " in " << text();
    user.click(*widget);
    pass(200);
  }

  void start_match(const std::vector<Client*>& players, const std::string& room = "Loft") {
    for (Client* one : players) {
      one->session.join_room(room, false, rules::ModeId{"versus"});
      pass(60);
    }
    rematch(players);
  }
  void rematch(const std::vector<Client*>& players) {
    for (Client* one : players) one->session.set_ready(true);
    const auto& table = players.back()->model().table;
    ASSERT_TRUE(until([&] { return table && !table->result; }));
  }
  void start_solo(Client& one, const std::string& mode) {
    one.session.play({mode});
    ASSERT_TRUE(until([&] { return one.session.own_board() != nullptr; }));
  }
  void top_out(Client& one) {
    ASSERT_TRUE(until([&] {
      one.act({rules::Action::Drop, rules::Action::Drop});
      return one.model().table->result.has_value();
    }));
  }

  User user{1};
  Client& ann = player("Ann");
  Client& bob = player("Bob");
  Client& cat = player("Cat");
};

TEST_F(Spectator, WaitsForAPlayerAndFollowsThemIntoARoom) {
  open("watch=ann");
  EXPECT_TRUE(sees("Waiting for ann to play"));
  start_solo(ann, "marathon");
  EXPECT_TRUE(sees_game_of(ann));
  start_match({&bob, &ann});
  EXPECT_TRUE(sees_game_of(ann));
  EXPECT_EQ(link(), "watch=ann");
}

TEST_F(Spectator, SeesARoomsCountdownAndItsChatBesideTheFields) {
  for (Client* one : {&ann, &bob}) one->session.join_room("Loft", false, rules::ModeId{"versus"});
  pass(100);
  open("room=loft&watch=");
  for (Client* one : {&ann, &bob}) one->session.set_ready(true);
  EXPECT_TRUE(sees("Ann vs Bob"));
  ASSERT_TRUE(sees_game_of(ann));
  bob.session.say("good luck");
  EXPECT_TRUE(sees("Bob: good luck"));
}

TEST_F(Spectator, KeepsThePlayerWhoWasPickedInTheCountdown) {
  for (Client* one : {&ann, &bob, &cat}) one->session.join_room("Loft", false, rules::ModeId{"versus"});
  pass(100);
  open("room=loft&watch=");
  for (Client* one : {&ann, &bob, &cat}) one->session.set_ready(true);
  ASSERT_TRUE(sees("Ann vs Bob"));
  click("seat", 2);
  ASSERT_TRUE(sees_game_of(cat));
  EXPECT_THAT(link(), HasSubstr("watch=Cat"));
}

TEST_F(Spectator, FollowsAPlayerWhoWasPickedInARoomOutOfIt) {
  start_match({&ann, &bob, &cat});
  open("room=loft&watch=");
  click("seat", 2);
  start_solo(cat, "sprint");
  EXPECT_TRUE(sees_game_of(cat));
  EXPECT_EQ(link(), "watch=Cat");
}

TEST_F(Spectator, FollowsAPlayerFromOneQuickMatchToTheNext) {
  for (Client* one : {&ann, &bob}) one->session.quick_match();
  ASSERT_TRUE(until([&] { return ann.model().table.has_value(); }));
  open("watch=Ann&room=" + ann.model().room->state.name());
  ASSERT_TRUE(sees("Quick match"));
  bob.session.leave();
  EXPECT_TRUE(sees("Ann wins"));
  ann.session.set_ready(true);
  cat.session.quick_match();
  EXPECT_TRUE(sees_game_of(cat));
}

TEST_F(Spectator, HasTimeToReadAResultThoughTheNextGameStartsAtOnce) {
  start_solo(ann, "sprint");
  open("watch=Ann");
  top_out(ann);
  start_solo(ann, "marathon");
  pass(5000);
  EXPECT_THAT(text(), AllOf(HasSubstr("Game over"), HasSubstr("The next game has begun"),
                            testing::ContainsRegex("Time 0:[0-9]{2}\\.[0-9]{2}")));
  EXPECT_TRUE(sees("Marathon"));

  start_match({&bob, &cat});
  open("room=Loft&watch=");
  bob.session.resign();
  pass(100);
  rematch({&bob, &cat});
  pass(2000);
  EXPECT_THAT(text(), HasSubstr("Cat wins"));
  EXPECT_TRUE(sees_game_of(cat));
}

TEST_F(Spectator, IsShownAFinishedGamesResultWithItsReplay) {
  start_match({&ann, &bob});
  const std::string id = ann.model().table->game_id;
  ann.session.resign();
  pass(300);
  open("game=" + id);
  ASSERT_TRUE(sees("Bob wins"));
  EXPECT_THAT(text(), Not(HasSubstr("not under way")));
  click("download");
  EXPECT_TRUE(sees("Saved as"));
  EXPECT_TRUE(std::filesystem::exists(files::data_folder() / "replays" / (id + ".twreplay")));
  click("replay");
  EXPECT_TRUE(until([&] { return user.place().screen == "replay"; }));
  click("back");
  EXPECT_TRUE(sees("Bob wins"));

  open("game=" + std::string(24, 'a'));
  EXPECT_TRUE(sees("the server has no replay"));
}

TEST_F(Spectator, KeepsTheChosenFieldThroughARematchAndInTheLink) {
  const auto large_seat = [&] { return user.world.focused_seat; };
  start_match({&ann, &bob, &cat});
  open("room=Loft&watch=");
  click("seat", 1);
  EXPECT_EQ(link(), "room=Loft&watch=Bob");
  pass(100);
  for (Client* one : {&bob, &ann}) one->session.resign();
  ASSERT_TRUE(sees("Cat wins"));
  rematch({&ann, &bob, &cat});
  ASSERT_TRUE(sees_game_of(ann));
  pass(100);
  EXPECT_EQ(large_seat(), 1U);
  open("room=Loft&watch=cat");
  EXPECT_EQ(large_seat(), 2U);
}

TEST_F(Spectator, CopiesALinkToACodeRoomsMatchThatWorksAndLacksTheCode) {
  ann.session.create_room("Secret", {"versus"}, 2, true);
  ASSERT_TRUE(until([&] { return ann.model().room.has_value(); }));
  const std::string code = ann.model().room->state.code();
  bob.session.join_room(code);
  pass(100);
  rematch({&ann, &bob});
  open("watch=Bob&room=" + code);
  click("copy_link");
  const std::string copied = user.platform.copied;
  EXPECT_THAT(copied, EndsWith("/play#game=" + ann.model().table->game_id + "&watch=Bob"));
  open(copied.substr(copied.find('#')));
  EXPECT_TRUE(sees_game_of(bob));
  EXPECT_THAT(text() + link(), AllOf(Not(HasSubstr(code)), Not(HasSubstr("Secret"))));
}

TEST_F(Spectator, IsToldThatARoomIsNotOpenOrHasClosed) {
  open("room=Loft&watch=&embed=1");
  EXPECT_THAT(text(), AllOf(HasSubstr("This room is not open"), Not(HasSubstr("There is no room"))));
  ann.session.join_room("Loft", false, rules::ModeId{"versus"});
  EXPECT_TRUE(sees("Ann"));
  EXPECT_EQ(ann.model().room->state.members_size(), 1);
  ann.session.leave();
  EXPECT_TRUE(sees("The room has closed"));
  start_match({&ann, &bob});
  ASSERT_TRUE(sees_game_of(ann));
  ann.session.leave();
  pass(100);
  bob.session.leave();
  pass(10'000);
  EXPECT_THAT(text(), AllOf(HasSubstr("Bob wins"), HasSubstr("The room has closed")));
}

TEST_F(Spectator, SeesAttackThatOnlyCancelsInTheApm) {
  start_match({&ann, &bob});
  open("watch=Ann");
  for (int pieces = 0; pieces < 2000 && ann.served_board().cancelled + bob.served_board().cancelled == 0;
       ++pieces) {
    for (Client* one : {&ann, &bob}) {
      if (one->board().falling) test::place_piece(*one);
    }
    pass(60);
  }
  pass(100);
  Client& winner = ann.served_board().cancelled > 0 ? ann : bob;
  ASSERT_GT(winner.served_board().cancelled, 0);
  const int attack = winner.served_board().attack();
  const auto time =
      static_cast<double>(user.session()->model().table->seats[&winner == &ann ? 0 : 1].board->time);
  EXPECT_THAT(text(), HasSubstr(fmt::format(" {:.1f} APM", attack * 60'000.0 / time)));
  (&winner == &ann ? bob : ann).session.resign();
  ASSERT_TRUE(sees("wins"));
  EXPECT_EQ(winner.model().table->result->standings(&winner == &ann ? 0 : 1).attack(), attack);
}

TEST_F(Spectator, SeesLongNamesWholeAndTheWinnerOnAPhone) {
  const std::string longest = "長長長長長長長長長長長長長長長長長長長名";
  Client& winner = player(longest);
  start_match({&ann, &bob, &cat, &winner});
  open("room=Loft&watch=Ann");
  for (Client* one : {&ann, &bob, &cat}) one->session.resign();
  ASSERT_TRUE(sees("wins"));
  for (const ui::Vec pixels : {ui::Vec{360, 640}, ui::Vec{640, 360}}) {
    user.resize(pixels);
    pass(100);
    EXPECT_THAT(text(), AllOf(HasSubstr(longest + " wins"), testing::ContainsRegex("1 ?" + longest),
                              Not(HasSubstr("長…"))));
    for (const ui::Vertex& vertex : user.app().picture().vertices) {
      ASSERT_TRUE((ui::Rect{-1, -1, pixels.x + 2, pixels.y + 2}.contains(vertex.at)));
    }
  }
}

TEST_F(Spectator, EmbeddedSeesOnlyTheGameAndCannotLeaveIt) {
  start_solo(ann, "classic");
  open("embed=1&game=" + ann.model().table->game_id);
  ASSERT_TRUE(sees_game_of(ann));
  user.tap(Key::Escape);
  pass(100);
  EXPECT_EQ(user.place().text(), "watch/fields");
  EXPECT_THAT(user.widgets(), testing::IsEmpty());
}

}  // namespace
}  // namespace tenwide::explore
