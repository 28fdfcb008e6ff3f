#include <fmt/format.h>
#include <gmock/gmock.h>

#include <deque>

#include "tests/client/ui/two_players.hpp"
#include "tests/support/raw_client.hpp"

namespace tenwide::ui {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

TEST_F(TwoPlayers, AWatcherFollowsAPlayerIntoTheNextGameAndIsCounted) {
  ada.click("play");
  ASSERT_TRUE(ada.plays());
  bo.click("watch");
  bo.click("game");
  EXPECT_TRUE(ada.sees("1 watching"));
  ada.tap(Key::P);
  EXPECT_TRUE(bo.sees("Paused"));
  ada.tap(Key::R);
  ASSERT_TRUE(ada.plays());
  EXPECT_TRUE(
      bo.until([&] { return bo.model().table && bo.model().table->game_id == ada.model().table->game_id; }));
}

TEST_F(TwoPlayers, AnOpenLeaderboardUpdatesByItself) {
  bo.click("leaderboard");
  ASSERT_TRUE(bo.sees("Nothing here yet"));
  ada.click("play");
  ada.top_out();
  EXPECT_TRUE(bo.sees("Ada"));
}

TEST_F(TwoPlayers, APrivateRoomHasACodeChatMutingAndRemoval) {
  ada.click("rooms");
  ada.click("create");
  ada.click("by_code");
  ada.click("create");
  ada.click("code");
  bo.platform.copied = ada.platform.copied;
  bo.click("rooms");
  bo.click("code");
  bo.send({InputEvent::Kind::KeyDown, Key::LeftShift});
  bo.tap(Key::Insert);
  bo.send({InputEvent::Kind::KeyUp, Key::LeftShift});
  bo.tap(Key::Enter);
  bo.click("message");
  bo.type(U"你好 Ada");
  bo.tap(Key::Enter);
  ASSERT_TRUE(ada.sees("你好 Ada"));

  ada.click("speaker");
  ada.click("mute");
  EXPECT_THAT(ada.text(), testing::Not(testing::HasSubstr("你好")));
  ada.click("member", 1);
  ada.click("remove");
  EXPECT_TRUE(bo.sees("The host has removed you"));
  EXPECT_TRUE(bo.reaches("lobby"));
}

TEST_F(TwoPlayers, SomeoneWhoOnlyWatchedCanJoinTheFirstOfSeveralRooms) {
  std::deque<test::RawClient> hosts;
  for (const std::string name : {"One", "Two", "Three"}) {
    hosts.emplace_back(server.port()).hello(name);
    pb::ClientMessage message;
    message.mutable_create_room()->set_name(name);
    message.mutable_create_room()->set_capacity(4);
    hosts.back().send(message);
    hosts.back().await(pb::ServerMessage::kJoined);
  }
  ada.open({.connect = wire::parse_address(server.address()), .watch = "nobody"});
  ada.tap(Key::Escape);
  ada.click("rooms");
  ada.click("room", 0);
  EXPECT_TRUE(ada.sees("2 / 4"));
  EXPECT_TRUE(ada.until([&] { return ada.phase() == "page"; }));
}

TEST_F(TwoPlayers, TheChatScrollsAndKeepsItsPlaceWhenMoreIsSaid) {
  meet_in_a_room();
  const auto hear = [&](int number) {
    pb::ServerMessage message;
    message.mutable_chat()->set_name("Bo");
    message.mutable_chat()->set_text(fmt::format("line {:03}", number));
    ada.session().receive(message);
  };
  for (int number = 1; number <= 100; ++number) hear(number);
  EXPECT_THAT(ada.text(), AllOf(HasSubstr("line 100"), Not(HasSubstr("line 001"))));
  for (int page = 0; page < 10; ++page) ada.tap(Key::PageUp);
  EXPECT_THAT(ada.text(), AllOf(HasSubstr("line 001"), Not(HasSubstr("line 100"))));
  ada.tap(Key::PageDown);
  const std::string reading = ada.text();
  EXPECT_THAT(reading, Not(HasSubstr("line 001")));
  for (int number = 101; number <= 103; ++number) hear(number);
  const std::string later = ada.text();
  EXPECT_EQ(later.substr(later.find("line "), 8), reading.substr(reading.find("line "), 8));
  ada.type_keys("thi");
  ada.tap(Key::Enter);
  EXPECT_TRUE(ada.sees("line 103"));
}

TEST_F(TwoPlayers, AMessageThatTheServerRefusesComesBackToTheField) {
  meet_in_a_room();
  ada.tap(Key::T);
  for (int count = 0; count < 20; ++count) {
    ada.type(U"again");
    ada.tap(Key::Enter);
  }
  ASSERT_TRUE(ada.sees("too fast"));
  ada.type(U"!");
  EXPECT_THAT(ada.text(), HasSubstr("again!"));
}

TEST_F(TwoPlayers, TypingPressesNothingOnceItsRoomHasGone) {
  meet_in_a_room();
  bo.type_keys("tnot so");
  const Millis typed_at = bo.app().context().now;
  pb::ServerMessage removed;
  removed.mutable_left()->set_removed(true);
  bo.session().receive(removed);
  bo.app().step(typed_at + 10);
  ASSERT_EQ(bo.screen(), "title");
  for (const Key key : {Key::Space, Key::Enter})
    bo.app().handle({InputEvent::Kind::KeyDown, key}, typed_at + 20);
  EXPECT_EQ(bo.screen(), "title");
}

TEST_F(TwoPlayers, AQuickMatchEndsInResultsWithARating) {
  for (Player* player : {&ada, &bo}) {
    player->click("rooms");
    player->click("quick");
  }
  ASSERT_TRUE(ada.plays());
  ada.top_out();
  EXPECT_TRUE(ada.sees("Bo wins"));
  EXPECT_TRUE(bo.sees("You win!"));
  ada.click("leave");
  ada.click("answer", 1);
  EXPECT_TRUE(bo.sees("Your rating: 1"));
}

/// Expects the rows N001, N002 and so on, turning the page whenever the next is not in view.
void page_through(Player& player, int rows) {
  const auto shows = [&](int row) {
    return player.text().find(fmt::format("N{:03}", row)) != std::string::npos;
  };
  for (int row = 1; row <= rows; ++row) {
    if (row > 1 && !shows(row)) player.tap(Key::PageDown);
    ASSERT_TRUE(player.sees(fmt::format("N{:03}", row))) << row;
  }
}

TEST_F(TwoPlayers, ListsGoOnPastWhatTheServerSendsAtOnce) {
  constexpr int kCrowd = 210;
  std::deque<test::RawClient> crowd;
  for (int number = 1; number <= kCrowd; ++number) {
    crowd.emplace_back(server.port()).hello(fmt::format("N{:03}", number));
    crowd.back().play();
  }
  bo.click("watch");
  page_through(bo, kCrowd);

  int number = 0;
  for (test::RawClient& host : crowd) {
    pb::ClientMessage message;
    message.mutable_create_room()->set_name(fmt::format("N{:03}", ++number));
    message.mutable_create_room()->set_capacity(2);
    host.send(message);
    host.await(pb::ServerMessage::kJoined);
  }
  EXPECT_TRUE(bo.sees("Nobody is playing"));
  ada.click("rooms");
  page_through(ada, kCrowd);
}

TEST(Window, OfflineThereIsNoQuickMatchAndCreatingARoomComesFirst) {
  Player player(LaunchOptions{});
  player.tap(Key::Escape);
  player.click("rooms");
  EXPECT_EQ(player.focused(), "create");
  EXPECT_FALSE(player.has("quick"));
}

TEST(Window, ABotCanBePlayedOfflineAndPlayedAgain) {
  Player player(LaunchOptions{});
  player.tap(Key::Escape);
  player.click("bot");
  player.click("start");
  ASSERT_TRUE(player.plays());
  EXPECT_THAT(player.text(), testing::HasSubstr("BOT"));
  player.tap(Key::Escape);
  player.click("answer", 1);
  ASSERT_TRUE(player.sees("Expert wins"));
  player.tap(Key::Enter);
  EXPECT_TRUE(player.plays());
}

}  // namespace
}  // namespace tenwide::ui
