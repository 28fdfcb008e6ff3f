#include <gtest/gtest.h>

#include "common/bot/bot.hpp"
#include "tests/client/session/each_release.hpp"

namespace tenwide::test {
namespace {

class RoomOfTwo : public EachRelease {
 protected:
  RoomOfTwo() {
    ada.session.create_room("Den", {"versus"}, 4, false);
    world.run_until([&] { return ada.model().room.has_value(); });
    bob.session.join_room("den", true);
    world.run(2000);
  }

  void start() {
    ada.session.start_match();
    world.run_until([&] { return bob.model().room->state.phase() == pb::PHASE_COUNTDOWN; });
    EXPECT_GT(bob.model().room->starts_at.value(), bob.now());
    world.run_until([&] { return ada.session.own_board() != nullptr && bob.session.own_board() != nullptr; });
  }

  void keep_bob_away(Millis duration) {
    bob.wire->unreachable = true;
    bob.wire->cut();
    world.run(duration);
    bob.wire->unreachable = false;
    world.run(6000);
  }

  FakeWorld world{GetParam()};
  FakeClient& ada = world.add("Ada", kRoughWeather);
  FakeClient& bob = world.add("Bob", kRoughWeather);
};

INSTANTIATE_TEST_SUITE_P(Server, RoomOfTwo, each_release());

TEST_P(RoomOfTwo, AMatchIsPlayedWatchedAndPlayedAgain) {
  FakeClient& fan = world.add("");
  fan.session.request_rooms();
  fan.session.watch_room("Den");
  EXPECT_TRUE(ada.model().room->hosting());
  EXPECT_FALSE(bob.model().room->hosting());
  start();
  EXPECT_EQ(fan.model().rooms.value().entries(0).players(), 2U);
  EXPECT_FALSE(ada.session.can_pause());
  world.run_until([&] {
    bob.act({rules::Action::Drop});
    return fan.model().table && fan.model().table->result && ada.model().table->result;
  });
  EXPECT_EQ(ada.board().ending, rules::Ending::Survived);
  EXPECT_EQ(fan.model().table->result->standings(static_cast<int>(*bob.model().table->own_seat)).place(), 2U);

  const std::string first = ada.model().table->game_id;
  world.run(1000);
  ada.session.set_ready(true);
  bob.session.set_ready(true);
  world.run_until([&] { return bob.model().table->game_id != first && bob.session.own_board() != nullptr; });
  bob.act({rules::Action::Drop});
  world.run(1000);
  EXPECT_EQ(bob.served_board().locks, 1);
}

TEST_P(RoomOfTwo, GarbageRisesAsThePlayerSawIt) {
  start();
  for (int piece = 0; piece < 60 && ada.board().risen < 6; ++piece) {
    place_piece(ada);
    const rules::Field seen = ada.board().field;
    world.run(400);
    const auto attack = bot::choose_move(bot::Level::Master, bob.board(), {.nodes = 1000});
    for (const rules::Action action : attack.value_or(bot::Move{}).actions) bob.act({action});
    world.run(800);
    ASSERT_EQ(ada.served_board().field, seen);
  }
  EXPECT_GE(ada.board().risen, 6);
}

TEST_P(RoomOfTwo, ASeatIsTakenUpAgainAfterADrop) {
  start();
  bob.act({rules::Action::Drop});
  keep_bob_away(3000);
  EXPECT_EQ(bob.served_board().locks, 1);
  EXPECT_FALSE(bob.board().over());
  EXPECT_TRUE(bob.session.settled());
}

TEST_P(RoomOfTwo, AMatchThatEndedDuringADropIsCleared) {
  start();
  ada.session.resign();
  keep_bob_away(3000);
  EXPECT_EQ(bob.model().activity, client::Activity::InRoom);
  EXPECT_FALSE(bob.model().table);
  EXPECT_TRUE(bob.model().missed_saving);
}

TEST_P(RoomOfTwo, ASeatThatWasLostIsReported) {
  keep_bob_away(25'000);
  EXPECT_EQ(bob.model().activity, client::Activity::Idle);
  EXPECT_EQ(bob.session.take_refusal().value().code(), pb::Refusal::NOTHING_TO_RESUME);
}

TEST_P(RoomOfTwo, MutingHidesWhatWasSaidAndWhatIsSaid) {
  bob.session.say("one");
  world.run(1500);
  ASSERT_EQ(ada.model().room->chat.size(), 1U);
  ada.session.mute("Bob", true);
  bob.session.say("two");
  world.run(1500);
  EXPECT_TRUE(ada.model().room->chat.empty());
  ada.session.mute("Bob", false);
  bob.session.say("三");
  world.run(1500);
  EXPECT_EQ(ada.model().room->chat.at(0).text, "三");
}

TEST_P(RoomOfTwo, TheHostAddsABotAndRemovesAPlayer) {
  ada.session.add_bot(pb::BOT_NOVICE, 60);
  ada.session.remove_member(bob.model().room->own_member);
  world.run(1500);
  EXPECT_TRUE(ada.model().room->state.members(1).bot());
  EXPECT_FALSE(bob.model().room);
  EXPECT_EQ(bob.session.take_refusal().value().code(), pb::Refusal::REMOVED_FROM_ROOM);
}

TEST_P(RoomOfTwo, AQuickMatchMovesARating) {
  ada.session.quick_match();
  world.run_until([&] { return ada.model().waiting; });
  bob.session.quick_match();
  world.run_until([&] { return bob.session.own_board() != nullptr; });
  EXPECT_EQ(ada.model().activity, client::Activity::InRoom);
  for (int match = 0; match < (GetParam() == ServerRelease::V10 ? 1 : 3); ++match) {
    if (match > 0) world.run(11'000);
    bob.session.resign();
    world.run_until([&] { return bob.model().table && bob.model().table->saving; });
  }
  EXPECT_LT(bob.model().table->saving->rating_change(), 0);
}

TEST_P(RoomOfTwo, ANewQuickOpponentFindsNoTableOrChatOfTheLast) {
  ada.session.quick_match();
  bob.session.quick_match();
  world.run_until([&] { return bob.session.own_board() != nullptr; });
  bob.session.say("goodbye");
  bob.session.leave();
  world.run_until([&] { return ada.model().table && ada.model().table->saving; });
  ASSERT_EQ(ada.model().room->chat.size(), 1U);

  pb::ServerMessage next;
  *next.mutable_room() = ada.model().room->state;
  pb::Room::Member& newcomer = *next.mutable_room()->add_members();
  newcomer.set_id(9);
  newcomer.set_name("Cy");
  ada.session.receive(next);
  EXPECT_FALSE(ada.model().table);
  EXPECT_EQ(ada.session.own_board(), nullptr);
  EXPECT_TRUE(ada.model().room.value().chat.empty());
}

}  // namespace
}  // namespace tenwide::test
