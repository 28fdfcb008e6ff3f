#include <gmock/gmock.h>

#include "tests/server/hall/client.hpp"

namespace tenwide::test {
namespace {

class Rooms : public testing::Test {
 protected:
  void start_match() {
    ann.join_room("Den");
    bob.join_room("den");
    rig.wait(3000);
  }

  static std::uint32_t member_id(const HallClient& client) {
    return client.last(Kind::kJoined).joined().member();
  }
  static void host_starts(HallClient& client) {
    client.send([](pb::ClientMessage& m) { m.mutable_start_match(); });
  }

  HallRig rig{{.bots = 2}};
  HallClient ann{rig, "Ann"};
  HallClient bob{rig, "Bob"};
  HallClient cat{rig, "Cat"};
};

TEST_F(Rooms, ReadyPlayersGetACountdownAndTheSamePieces) {
  ann.join_room("Den");
  bob.join_room("DEN");
  EXPECT_EQ(bob.room().phase(), pb::PHASE_COUNTDOWN);
  rig.wait(2999);
  cat.join_room("Den");
  EXPECT_EQ(ann.inbox().count(Kind::kTable), 0U);
  rig.wait(1);
  EXPECT_EQ(ann.table().seats_size(), 3);
  EXPECT_EQ(ann.board(), cat.board());
  EXPECT_EQ(ann.room().phase(), pb::PHASE_PLAYING);
}

TEST_F(Rooms, TheLastOneStandingWinsAndARematchKeepsTheTally) {
  start_match();
  for (std::uint32_t match = 1; match <= 2; ++match) {
    bob.top_out();
    rig.wait(100);
    EXPECT_EQ(bob.result().standings(0).place(), 1U);
    EXPECT_EQ(bob.result().standings(1).place(), 2U);
    EXPECT_EQ(bob.saving().state(), pb::Saving::SAVED);
    EXPECT_EQ(bob.room().members(0).wins(), match);
    EXPECT_EQ(bob.room().phase(), pb::PHASE_WAITING);
    ann.ready();
    bob.ready();
    rig.wait(3000);
  }
  EXPECT_EQ(ann.top(pb::MODE_VERSUS).entries_size(), 0);
}

TEST_F(Rooms, APrivateRoomIsFoundByItsCodeAlone) {
  ann.create_room("Secret", 2, true);
  EXPECT_EQ(cat.rooms().total(), 0U);
  cat.watch_room("Secret");
  EXPECT_EQ(cat.refusal(), pb::Refusal::NO_SUCH_ROOM);
  bob.join_room(ann.room().code());
  cat.join_room(ann.room().code());
  EXPECT_EQ(cat.refusal(), pb::Refusal::ROOM_FULL);
  ann.ready();
  rig.wait(3000);
  EXPECT_EQ(bob.table().seats_size(), 2);
  EXPECT_EQ(cat.games().total(), 0U);
}

TEST_F(Rooms, TheLobbyListsPublicRoomsUntilTheyEmpty) {
  ann.create_room("Den", 6, false, pb::MODE_CLASSIC);
  bob.create_room("den", 2);
  EXPECT_EQ(bob.refusal(), pb::Refusal::ROOM_NAME_TAKEN);
  bob.create_room("Race", 2, false, pb::MODE_SPRINT);
  EXPECT_EQ(bob.refusal(), pb::Refusal::BAD_ROOM);
  EXPECT_EQ(cat.rooms().entries(0).capacity(), 6U);
  cat.watch_room("Den");
  ann.leave();
  EXPECT_EQ(cat.inbox().count(Kind::kLeft), 1U);
  EXPECT_EQ(cat.rooms().total(), 0U);
}

TEST_F(Rooms, AnIdleHostDoesNotBlockTheOthers) {
  cat.create_room("Den", 6);
  start_match();
  EXPECT_EQ(ann.room().phase(), pb::PHASE_WAITING);
  rig.wait(30'000);
  EXPECT_EQ(ann.table().seats_size(), 2);
  EXPECT_FALSE(cat.table().has_own_seat());
  EXPECT_EQ(cat.inbox().boards.size(), 2U);
}

TEST_F(Rooms, OnlyTheHostStartsAndRemoves) {
  ann.create_room("Den", 6);
  host_starts(ann);
  EXPECT_EQ(ann.refusal(), pb::Refusal::NOT_ENOUGH_PLAYERS);
  bob.join_room("Den");
  cat.join_room("Den", false);
  host_starts(bob);
  EXPECT_EQ(bob.refusal(), pb::Refusal::NOT_HOST);
  host_starts(ann);
  rig.wait(3000);
  EXPECT_EQ(ann.table().seats_size(), 2);

  ann.remove_member(member_id(cat));
  EXPECT_TRUE(cat.last(Kind::kLeft).left().removed());
  cat.join_room("Den");
  EXPECT_EQ(cat.refusal(), pb::Refusal::REMOVED_FROM_ROOM);
}

TEST_F(Rooms, LeavingIsALossAndAnotherBecomesHost) {
  start_match();
  rig.wait(500);
  ann.leave();
  rig.wait(100);
  EXPECT_EQ(bob.result().standings(0).place(), 2U);
  EXPECT_EQ(bob.room().host(), member_id(bob));
}

TEST_F(Rooms, WhoeverLeavesFirstLosesWhateverTheirTrails) {
  HallClient trailing(rig, "Dan", 1000);
  ann.join_room("Den");
  trailing.join_room("Den");
  rig.wait(8000);
  ann.leave();
  rig.wait(200);
  trailing.leave();
  EXPECT_EQ(trailing.result().standings(1).place(), 1U);
}

TEST_F(Rooms, ADroppedPlayerKeepsTheSeatForTwentySecondsWhileTheGameRuns) {
  start_match();
  bob.disconnect();
  rig.wait(19'000);
  EXPECT_TRUE(ann.room().members(1).away());
  HallClient again(rig, "Bob");
  again.resume(bob.table().game_id());
  EXPECT_EQ(again.board().time, 19'000);
  again.act(pb::ACTION_DROP);
  EXPECT_EQ(again.snapshot().locks(), 1U);

  again.disconnect();
  rig.wait(20'100);
  EXPECT_EQ(ann.result().standings(1).ending(), pb::ENDING_RESIGNED);
  EXPECT_EQ(ann.room().members_size(), 1);
}

TEST_F(Rooms, ChatIsCleanedAndLimited) {
  start_match();
  ann.say(" hi\x1b\n there ");
  EXPECT_EQ(bob.last(Kind::kChat).chat().name(), "Ann");
  EXPECT_EQ(bob.last(Kind::kChat).chat().text(), "hi there");
  for (const std::string& bad : {std::string(201, 'x'), std::string("\xFF"), std::string(" ")}) ann.say(bad);
  EXPECT_EQ(ann.refusal(), pb::Refusal::BAD_CHAT);
  for (int line = 0; line < 10; ++line) ann.say("again");
  EXPECT_EQ(ann.refusal(), pb::Refusal::TOO_FAST);
  EXPECT_EQ(bob.inbox().count(Kind::kChat), 5U);
  cat.say("outside");
  EXPECT_EQ(cat.refusal(), pb::Refusal::NOT_IN_ROOM);
}

TEST_F(Rooms, APlayerWhoComesBackGetsTheLastTenMessagesThatTheyMissed) {
  for (HallClient* const client : {&ann, &bob, &cat}) client->join_room("Den");
  ann.say("heard");
  bob.disconnect();
  for (int line = 1; line <= 12; ++line) {
    rig.wait(500);
    (line % 2 == 0 ? ann : cat).say(std::to_string(line));
  }
  for (const std::size_t missed : {10, 0}) {
    HallClient again(rig, "Bob");
    again.send([](pb::ClientMessage& message) { message.mutable_resume(); });
    ASSERT_EQ(again.inbox().count(Kind::kJoined), 1U);
    ASSERT_EQ(again.inbox().count(Kind::kChat), missed);
    if (missed > 0) {
      EXPECT_EQ(again.last(Kind::kChat).chat().text(), "12");
    }
    again.disconnect();
  }
}

TEST_F(Rooms, NobodyIsRemovedWhileTheirGameIsGoing) {
  cat.join_room("Den");
  cat.add_bot(pb::BOT_NOVICE, 10);
  start_match();
  for (const std::uint32_t member : {member_id(bob), cat.room().members(1).id()}) cat.remove_member(member);
  EXPECT_EQ(cat.inbox().count(Kind::kRefusal), 2U);
  EXPECT_EQ(cat.refusal(), pb::Refusal::MATCH_UNDER_WAY);
  EXPECT_EQ(bob.board().ending, rules::Ending::None);

  bob.top_out();
  cat.remove_member(member_id(bob));
  EXPECT_TRUE(bob.last(Kind::kLeft).left().removed());
}

TEST_F(Rooms, TheOnlyPlayerCannotCloseARoomByAskingToWatchIt) {
  ann.create_room("Den", 6);
  ann.add_bot(pb::BOT_NOVICE, 10);
  ann.watch_room("Den");
  EXPECT_EQ(ann.refusal(), pb::Refusal::NO_SUCH_ROOM);
  EXPECT_EQ(cat.rooms().entries(0).players(), 2U);

  bob.join_room("Den", false);
  ann.watch_room("Den");
  EXPECT_EQ(member_id(ann), 0U);
}

TEST_F(Rooms, NobodyEndsAGameByAskingToWatchIt) {
  start_match();
  cat.play();
  for (HallClient* const client : {&ann, &cat}) {
    client->watch_game(client->table().game_id());
    EXPECT_EQ(client->refusal(), pb::Refusal::NO_SUCH_GAME);
    EXPECT_FALSE(client->board().over());
  }
}

TEST_F(Rooms, APlayerWhoLeftAMatchHearsOfItsSavingWhenItEnds) {
  cat.join_room("Den");
  start_match();
  cat.leave();
  cat.resume(cat.table().game_id());
  EXPECT_EQ(cat.inbox().count(Kind::kSaving), 0U);
  bob.top_out();
  rig.wait(100);
  EXPECT_EQ(cat.saving().state(), pb::Saving::SAVED);
}

TEST_F(Rooms, TheListKeepsTheFullestFirst) {
  const auto names = [&] {
    std::string all;
    for (const pb::Rooms list = cat.rooms(); const auto& entry : list.entries()) all += entry.name();
    return all;
  };
  ann.create_room("B", 6);
  bob.create_room("A", 6);
  cat.create_room("C", 6);
  EXPECT_EQ(names(), "ABC");
  cat.add_bot(pb::BOT_NOVICE, 10);
  EXPECT_EQ(names(), "CAB");
  bob.join_room("B", false);
  EXPECT_EQ(names(), "BC");
  ann.leave();
  EXPECT_EQ(names(), "CB");
}

}  // namespace
}  // namespace tenwide::test
