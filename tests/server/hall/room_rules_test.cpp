#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "common/replay/file.hpp"
#include "common/replay/playback.hpp"
#include "common/wire/room_rules.hpp"
#include "tests/server/hall/client.hpp"

namespace tenwide::test {
namespace {

using testing::ElementsAre;

/// Ann is the host, and the members' ids are 1, 2 and 3. Nobody is ready.
class RoomOfThree : public testing::Test {
 protected:
  RoomOfThree() {
    for (HallClient* const player : {&ann, &bob, &cat}) player->join_room("Den", false);
  }

  void start() {
    for (HallClient* const player : {&ann, &bob, &cat}) player->ready();
    rig.wait(3500);
  }
  /// As it stands once everyone has been told.
  const pb::Room& room() {
    rig.wait(100);
    return ann.room();
  }
  std::vector<std::string> seated() const {
    std::vector<std::string> names;
    for (const pb::Table::Seat& seat : ann.table().seats()) names.push_back(seat.name());
    return names;
  }
  /// Each moves, so that none counts as absent, and then these give up.
  void play_out(std::initializer_list<HallClient*> losers) {
    for (HallClient* const player : {&ann, &bob, &cat}) player->act(pb::ACTION_LEFT);
    for (HallClient* const loser : losers) {
      loser->resign();
      rig.wait(10);
    }
  }

  HallRig rig;
  HallClient ann{rig, current_hello_from("Ann")};
  HallClient bob{rig, current_hello_from("Bob")};
  HallClient cat{rig, current_hello_from("Cat")};
};

TEST_F(RoomOfThree, RulesAreSeenByAllPlayedByAndCarriedInTheReplay) {
  ann.set_rules([](pb::RoomRules& rules) {
    rules.set_starting_level(5);
    rules.set_seconds_per_level(0);
    rules.set_previews(2);
    rules.set_no_hold(true);
    rules.set_no_flip(true);
  });
  for (HallClient* const player : {&ann, &bob, &cat}) player->ready();
  rig.wait(1000);
  EXPECT_EQ(cat.room().rules().previews(), 2U);
  const std::string promised = cat.room().first_pieces();
  rig.wait(2000);
  EXPECT_EQ(promised, static_cast<char>(cat.snapshot().falling() & 7) + cat.snapshot().next());
  EXPECT_EQ(promised.size(), 3U);

  const auto before = cat.board().falling;
  cat.act(pb::ACTION_HOLD);
  cat.act(pb::ACTION_FLIP);
  EXPECT_EQ(cat.board().falling, before);
  EXPECT_EQ(cat.board().ruleset->levels.level_at(0, kHour), 5);
  ann.set_rules([](pb::RoomRules&) {});
  EXPECT_EQ(ann.refusal(), pb::Refusal::MATCH_UNDER_WAY);

  rig.wait(5000);
  play_out({&bob, &cat});
  const pb::Replay replay = ann.replay(ann.result().game_id());
  EXPECT_EQ(replay.room_rules().starting_level(), 5U);
  EXPECT_EQ(replay::verify(replay).value().front().board().field, ann.board().field);
  EXPECT_EQ(replay::ruleset_of(replay).value()->levels, ann.board().ruleset->levels);
}

TEST_F(RoomOfThree, RulesOutOfRangeOrNotFromTheHostChangeNothing) {
  using Change = void (*)(pb::RoomRules&);
  const std::vector<Change> faults{[](pb::RoomRules& r) { r.set_first_to(16); },
                                   [](pb::RoomRules& r) { r.set_teams(1); },
                                   [](pb::RoomRules& r) { r.set_teams(5); },
                                   [](pb::RoomRules& r) { r.set_winner_stays(true); },
                                   [](pb::RoomRules& r) { r.set_starting_level(16); },
                                   [](pb::RoomRules& r) { r.set_seconds_per_level(601); },
                                   [](pb::RoomRules& r) { r.set_previews(6); },
                                   [](pb::RoomRules& r) { r.set_garbage_percent(401); },
                                   [](pb::RoomRules& r) { r.set_hole_moves(static_cast<pb::HoleMoves>(4)); },
                                   [](pb::RoomRules& r) { r.set_targeting(static_cast<pb::Targeting>(4)); }};
  for (const Change fault : faults) {
    ann.inbox().messages.clear();
    ann.set_rules([&](pb::RoomRules& rules) {
      rules.set_teams(2);
      fault(rules);
    });
    EXPECT_EQ(ann.refusal(), pb::Refusal::BAD_RULES);
  }
  ann.send([](pb::ClientMessage& m) { m.mutable_set_rules()->set_capacity(2); });
  EXPECT_EQ(ann.refusal(), pb::Refusal::BAD_ROOM);
  ann.set_handicap(2, {.rows = 11});
  EXPECT_EQ(ann.refusal(), pb::Refusal::BAD_RULES);
  ann.set_handicap(9, {.rows = 1});
  EXPECT_EQ(ann.refusal(), pb::Refusal::NO_SUCH_MEMBER);
  bob.set_rules([](pb::RoomRules& rules) { rules.set_teams(2); });
  bob.set_handicap(2, {.send_percent = 200});
  EXPECT_EQ(bob.inbox().count(Kind::kRefusal), 2U);
  ann.ready(false);
  EXPECT_EQ(room().rules().ByteSizeLong(), 0U);
  EXPECT_FALSE(room().members(1).has_handicap());
}

TEST_F(RoomOfThree, FieldsThatTheServerDoesNotKnowAreNotPassedOn) {
  ann.set_rules([](pb::RoomRules& rules) { ASSERT_TRUE(rules.ParseFromString("\x08\x02\x7a\x04junk")); });
  EXPECT_EQ(room().rules().SerializeAsString(), "\x08\x02");
}

TEST_F(RoomOfThree, AClientOfTheFirstReleasePlaysWhatItCanAndIsToldOfTheRest) {
  HallClient old(rig, "Old");
  HallClient fan(rig, "");
  old.join_room("Den", false);
  fan.watch_room("Den");
  const auto faster = [](pb::RoomRules& rules) { rules.set_starting_level(3); };
  ann.set_rules(faster);
  ann.set_handicap(4, {.levels = 1});
  EXPECT_EQ(ann.inbox().count(Kind::kRefusal), 2U);
  EXPECT_EQ(ann.refusal(), pb::Refusal::MEMBER_TOO_OLD);

  ann.set_rules([](pb::RoomRules& rules) {
    rules.set_garbage_percent(200);
    rules.set_no_flip(true);
  });
  old.ready();
  start();
  EXPECT_EQ(old.table().mode(), pb::MODE_VERSUS);
  play_out({&ann, &bob, &cat});
  EXPECT_EQ(replay::to_file(old.replay(old.result().game_id())).at(8), 1);

  old.leave();
  ann.set_rules(faster);
  EXPECT_EQ(fan.refusal(), pb::Refusal::CLIENT_TOO_OLD);
  EXPECT_EQ(fan.inbox().count(Kind::kLeft), 1U);
  old.join_room("Den");
  EXPECT_EQ(old.refusal(), pb::Refusal::CLIENT_TOO_OLD);
  EXPECT_EQ(old.rooms().total(), 0U);
  EXPECT_EQ(ann.rooms().total(), 1U);
  ann.set_rules([](pb::RoomRules&) {});
  EXPECT_EQ(old.rooms().total(), 1U);
}

TEST_F(RoomOfThree, TeamsAreDealtEvenlyAndAMatchNeedsTwo) {
  ann.set_rules([](pb::RoomRules& rules) { rules.set_teams(2); });
  ann.add_bot(pb::BOT_NOVICE, 60);
  std::vector<std::uint32_t> teams;
  for (const pb::Room::Member& member : room().members()) teams.push_back(member.team());
  EXPECT_THAT(teams, ElementsAre(1, 2, 1, 2));

  bob.set_team(4, 1);
  EXPECT_EQ(bob.refusal(), pb::Refusal::NOT_HOST);
  bob.set_team(2, 3);
  EXPECT_EQ(bob.refusal(), pb::Refusal::BAD_RULES);
  bob.set_team(2, 1);
  ann.set_team(4, 1);
  start();
  ann.send([](pb::ClientMessage& m) { m.mutable_start_match(); });
  EXPECT_EQ(ann.refusal(), pb::Refusal::NOT_ENOUGH_PLAYERS);
  cat.set_team(3, 2);
  rig.wait(3000);
  EXPECT_EQ(ann.table().seats(2).team(), 2U);
  cat.set_team(3, 1);
  EXPECT_EQ(cat.refusal(), pb::Refusal::MATCH_UNDER_WAY);
}

TEST_F(RoomOfThree, ABotPlaysOnForItsTeamForAWhile) {
  ann.set_rules([](pb::RoomRules& rules) { rules.set_teams(2); });
  for (int count = 0; count < 2; ++count) ann.add_bot(pb::BOT_EXPERT, 20);
  start();
  play_out({&ann, &bob, &cat});
  rig.wait(44'000);
  EXPECT_EQ(ann.inbox().count(Kind::kResult), 0U);
  rig.wait(2000);
  EXPECT_EQ(ann.inbox().count(Kind::kResult), 1U);
}

TEST_F(RoomOfThree, ASetGoesOnByItselfUntilOneSideHasWonIt) {
  ann.set_rules([](pb::RoomRules& rules) { rules.set_first_to(2); });
  start();
  play_out({&bob, &cat});
  EXPECT_FALSE(ann.result().set().has_winner());
  rig.wait(6500);
  EXPECT_EQ(ann.room().phase(), pb::PHASE_WAITING);
  rig.wait(4000);
  EXPECT_EQ(ann.table().set().sides(0).wins(), 1U);
  play_out({&ann, &cat});
  rig.wait(10'500);
  play_out({&cat, &ann});
  const pb::Set set = cat.result().set();
  EXPECT_EQ(set.sides(static_cast<int>(set.winner())).name(), "Bob");
  EXPECT_EQ(set.matches(), 3U);

  rig.wait(60'000);
  EXPECT_EQ(ann.inbox().count(Kind::kTable), 3U);
  EXPECT_TRUE(ann.room().set().has_winner());
  start();
  EXPECT_EQ(ann.table().set().matches(), 0U);
}

TEST_F(RoomOfThree, ASetStartsAgainWhenOnlyOneOfItsSidesIsLeft) {
  ann.set_rules([](pb::RoomRules& rules) { rules.set_first_to(2); });
  cat.sit_out();
  ann.ready();
  bob.ready();
  rig.wait(3000);
  play_out({&bob});
  bob.leave();
  cat.ready();
  rig.wait(10'500);
  EXPECT_THAT(seated(), ElementsAre("Ann", "Cat"));
  EXPECT_EQ(ann.table().set().sides(0).wins(), 0U);
}

TEST_F(RoomOfThree, TheWinnerStaysOnAndTheLoserGoesToTheBackOfTheQueue) {
  ann.set_rules([](pb::RoomRules& rules) { rules.set_winner_stays(true); });
  start();
  EXPECT_THAT(seated(), ElementsAre("Ann", "Bob"));
  EXPECT_TRUE(room().members(2).queued());
  play_out({&ann});
  rig.wait(10'500);
  EXPECT_THAT(seated(), ElementsAre("Bob", "Cat"));
  play_out({&cat});
  rig.wait(10'500);
  EXPECT_THAT(seated(), ElementsAre("Bob", "Ann"));

  // Neither of the two makes a move, so Cat is left with nobody to play.
  rig.wait(10 * kMinute);
  EXPECT_EQ(ann.inbox().count(Kind::kTable), 3U);
  EXPECT_TRUE(room().members(room().members(1).name() == "Cat" ? 1 : 2).ready());
}

TEST_F(RoomOfThree, TheHostHoldsTheStartEndsAMatchAndHandsOver) {
  const auto hold = [](pb::ClientMessage& m) { m.mutable_hold_start()->set_held(true); };
  const auto end = [](pb::ClientMessage& m) { m.mutable_end_match(); };
  ann.set_rules([](pb::RoomRules& rules) { rules.set_first_to(2); });
  for (HallClient* const player : {&ann, &bob, &cat}) player->ready();
  rig.wait(2000);
  ann.send(hold);
  rig.wait(60'000);
  EXPECT_EQ(ann.inbox().count(Kind::kTable), 0U);
  ann.send([](pb::ClientMessage& m) { m.mutable_start_match(); });
  rig.wait(4000);

  bob.send(end);
  EXPECT_EQ(bob.refusal(), pb::Refusal::NOT_HOST);
  ann.send([](pb::ClientMessage& m) { m.mutable_hand_over()->set_member(2); });
  bob.send(end);
  EXPECT_TRUE(cat.result().stopped());
  for (const pb::Standing& standing : cat.result().standings()) EXPECT_EQ(standing.place(), 1U);
  EXPECT_EQ(cat.saving().state(), pb::Saving::NOT_KEPT);
  EXPECT_EQ(room().host(), 2U);
  EXPECT_EQ(room().set().matches() + room().matches() + room().members(0).wins(), 0U);
  EXPECT_FALSE(room().members(0).ready());
}

TEST_F(RoomOfThree, AHoldOnTheStartEndsWhenTheHostChanges) {
  ann.send([](pb::ClientMessage& m) { m.mutable_hold_start()->set_held(true); });
  start();
  ann.disconnect();
  rig.wait(3000);
  EXPECT_EQ(bob.table().seats_size(), 2);
}

TEST_F(RoomOfThree, NobodyWaitsForAPlayerWhoSitsOutEvenTheHost) {
  ann.sit_out();
  bob.ready();
  cat.ready();
  rig.wait(3000);
  EXPECT_THAT(seated(), ElementsAre("Bob", "Cat"));
  EXPECT_TRUE(room().members(0).sitting_out());
  ann.ready();
  EXPECT_FALSE(room().members(0).sitting_out());
}

TEST_F(RoomOfThree, AChosenTargetTakesEveryAttackAndOnlyNewerClientsAreToldOfThem) {
  HallClient fan(rig, "");
  fan.watch_room("Den");
  ann.set_rules([](pb::RoomRules& rules) { rules.set_targeting(pb::TARGETING_CHOSEN); });
  start();
  ann.send([](pb::ClientMessage& m) { m.mutable_target()->set_seat(2); });
  while (ann.board().sent < 4) ann.place_piece();
  rig.wait(600);
  EXPECT_EQ(cat.board().pending_rows(), ann.board().sent);
  EXPECT_EQ(bob.last(Kind::kAttack).attack().to(), 2U);
  EXPECT_EQ(fan.inbox().count(Kind::kAttack), 0U);

  cat.top_out();
  ASSERT_TRUE(bob.inbox().boards.at(2).has_knocked_out_by());
  EXPECT_EQ(bob.inbox().boards.at(2).knocked_out_by(), 0U);
  play_out({&bob});
  EXPECT_EQ(ann.result().tallies(0).knockouts(), 1U);
}

}  // namespace
}  // namespace tenwide::test
