#include <gmock/gmock.h>

#include <algorithm>

#include "tests/client/ui/two_players.hpp"

namespace tenwide::ui {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

bool reaches_phase(Player& player, std::string_view phase) {
  return player.until([&] { return player.phase() == phase; });
}

bool is_ready(Player& player) {
  const client::RoomView& room = *player.model().room;
  return std::ranges::find(room.state.members(), room.own_member, &pb::Room::Member::id)->ready();
}

TEST_F(TwoPlayers, AMessageOutlivesTheStartAndTheEndOfAMatch) {
  meet_in_a_room();
  ada.click("ready");
  ada.type_keys("tgood ");
  bo.click("ready");
  ASSERT_TRUE(reaches_phase(ada, "countdown"));
  ada.type_keys("luck ");
  ASSERT_TRUE(ada.until([&] { return ada.session().own_board() != nullptr; }));
  ada.type_keys("to you ");
  EXPECT_EQ(ada.board().locks, 0);

  ada.tap(Key::Escape);
  ASSERT_TRUE(ada.plays());
  ada.tap(Key::Space);
  EXPECT_EQ(ada.board().locks, 1);
  ada.type_keys("tand ");
  bo.top_out();
  ASSERT_TRUE(reaches_phase(ada, "results"));
  ada.type_keys("well played");
  ada.tap(Key::Enter);
  ASSERT_TRUE(bo.until([&] { return !bo.model().room->chat.empty() && bo.phase() == "results"; }));
  EXPECT_EQ(bo.model().room->chat.back().text, "good luck to you and well played");
  EXPECT_THAT(bo.text(), HasSubstr("good luck"));
  EXPECT_FALSE(is_ready(ada));

  ada.click("leave");
  EXPECT_EQ(ada.screen(), "title");
  EXPECT_TRUE(bo.escapes());
}

TEST_F(TwoPlayers, AChatWithNothingLeftToSayGivesTheKeysToTheGame) {
  meet_in_a_room();
  ada.click("ready");
  ada.type_keys("tgo");
  ada.tap(Key::Enter);
  bo.send({InputEvent::Kind::KeyDown, Key::Left});
  bo.click("ready");
  EXPECT_TRUE(ada.plays());
  // Bo has held a direction since before the countdown.
  ASSERT_TRUE(bo.plays());
  EXPECT_TRUE(bo.until([&] { return bo.board().falling->pivot.x <= 1 || bo.board().locks > 0; }));
  EXPECT_EQ(bo.board().locks, 0);
}

TEST_F(TwoPlayers, AMatchThatTheServerHasStoppedIsNotUnderWay) {
  meet_in_a_room();
  for (Player* player : {&ada, &bo}) player->click("ready");
  ASSERT_TRUE(ada.plays());
  // As a node sends it, just before it closes the connection.
  pb::ServerMessage message;
  pb::Result& result = *message.mutable_result();
  result.set_game_id(ada.model().table->game_id);
  result.set_stopped(true);
  for (const client::Seat& seat : ada.model().table->seats) {
    pb::Standing& standing = *result.add_standings();
    standing.set_name(seat.name);
    standing.set_place(1);
  }
  ada.session().receive(message);
  ASSERT_TRUE(reaches_phase(ada, "results"));
  EXPECT_THAT(ada.text(), AllOf(HasSubstr("was stopped"), Not(HasSubstr("under way"))));
}

TEST_F(TwoPlayers, ANarrowWindowShowsAMessageDuringAMatch) {
  meet_in_a_room();
  bo.platform.pixels = {320, 480};
  bo.text();
  for (Player* player : {&ada, &bo}) player->click("ready");
  ASSERT_TRUE(bo.plays());
  ada.session().say("good luck");
  EXPECT_TRUE(bo.sees("Ada: good luck"));
}

TEST_F(TwoPlayers, KeysMashedThroughTheEndOfAMatchPressNothing) {
  meet_in_a_room();
  for (Player* player : {&ada, &bo}) player->click("ready");
  ASSERT_TRUE(ada.plays());
  int on_results = 0;
  ASSERT_TRUE(ada.mash({Key::Space, Key::Left, Key::PadA, Key::Right, Key::PadB, Key::Up},
                       [&] { return ada.phase() == "results" && ++on_results == 18; }));
  EXPECT_EQ(ada.focused(), "ready");
  EXPECT_FALSE(is_ready(ada));
}

TEST_F(TwoPlayers, AQuickMatchWhoseOpponentHasLeftSaysSoAndOffersTheNext) {
  for (Player* player : {&ada, &bo}) {
    player->click("rooms");
    player->click("quick");
  }
  ASSERT_TRUE(bo.plays());
  ASSERT_TRUE(bo.escapes());
  ASSERT_TRUE(ada.sees("The opponent has left."));
  EXPECT_THAT(ada.text(), AllOf(HasSubstr("Next opponent"), Not(HasSubstr("Rematch"))));
  EXPECT_TRUE(ada.sees("You gain nothing, since"));

  const auto told = [&](const std::function<void(pb::Saving&)>& fill) {
    pb::ServerMessage message;
    message.mutable_saving()->set_game_id(ada.model().table->game_id);
    message.mutable_saving()->set_state(pb::Saving::SAVED);
    fill(*message.mutable_saving());
    ada.session().receive(message);
    return ada.text();
  };
  EXPECT_THAT(told([](pb::Saving& saving) { saving.set_opponent_flagged(true); }),
              HasSubstr("not rated: your opponent's"));
  EXPECT_THAT(told([](pb::Saving& saving) { saving.set_flag(pb::FLAG_SPEED); }),
              AllOf(HasSubstr("too fast"), HasSubstr("was not rated.")));
  EXPECT_THAT(told([](pb::Saving& saving) { saving.set_rating(1500); }),
              AllOf(HasSubstr("Repeated matches"), Not(HasSubstr("provisional"))));
  EXPECT_THAT(told([](pb::Saving& saving) {
                saving.set_rating(1500);
                saving.set_provisional(true);
              }),
              HasSubstr("is provisional"));

  ada.click("ready");
  ASSERT_TRUE(ada.sees("Looking for an opponent"));
  bo.click("rooms");
  bo.click("quick");
  EXPECT_TRUE(reaches_phase(ada, "countdown"));
}

TEST_F(TwoPlayers, OnceOutAHostSeesALivingFieldAndCannotRemoveItsPlayer) {
  meet_in_a_room();
  ada.click("add_bot");
  ada.click("add");
  ada.click("member", 1);
  EXPECT_THAT(ada.text(), HasSubstr("Remove"));
  ada.tap(Key::Escape);
  // Bo stays in, since bots give up once every person is out.
  for (Player* player : {&ada, &bo}) player->click("ready");
  ASSERT_TRUE(ada.plays());

  // The large field's name is drawn after its figures.
  const auto large_is = [&](std::string_view name) {
    const std::string text = ada.text();
    return text.find(name, text.find("APM")) != std::string::npos;
  };
  EXPECT_FALSE(large_is("Bo"));
  ada.tap(Key::Escape);
  ada.click("answer", 1);
  EXPECT_TRUE(ada.until([&] { return large_is("Bo"); }));
  ada.click("seat", 0);
  EXPECT_FALSE(large_is("Bo"));

  ada.tap(Key::Escape);
  ada.click("member", 1);
  EXPECT_THAT(ada.text(), AllOf(HasSubstr("Mute"), Not(HasSubstr("Remove"))));
  EXPECT_TRUE(ada.escapes());
}

}  // namespace
}  // namespace tenwide::ui
