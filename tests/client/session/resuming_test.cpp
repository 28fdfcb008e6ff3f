#include <gtest/gtest.h>

#include "tests/client/session/each_release.hpp"

namespace tenwide::test {
namespace {

using client::Activity;
using client::LinkState;
using rules::Action;

const client::SessionOptions kScript{.predict = false, .unpause_on_resume = true};

void await_return(FakeWorld& world, FakeClient& client) {
  world.run_until([&] { return client.model().link.state == LinkState::Reconnecting; });
  world.run_until([&] { return client.model().link.state == LinkState::Online; });
  world.run(1000);
}

using Resuming = EachRelease;
INSTANTIATE_TEST_SUITE_P(Server, Resuming, each_release());

TEST_P(Resuming, ASoloGameComesBackPausedAsItWas) {
  for (const bool server_notices : {true, false}) {
    FakeWorld world(GetParam());
    FakeClient& ada = world.playing("Ada", {"classic"});
    clear_a_line(world, ada);
    const std::string game = ada.model().table->game_id;
    const rules::Field field = ada.board().field;
    ada.wire->cut(server_notices);
    world.step();
    EXPECT_TRUE(ada.session.paused());
    await_return(world, ada);
    EXPECT_TRUE(ada.session.paused());
    EXPECT_FALSE(ada.model().welcome->has_resumable());

    ada.session.pause(false);
    world.run(300);
    EXPECT_EQ(ada.model().table->game_id, game);
    EXPECT_EQ(ada.board().field, field);
    const int locks = ada.board().locks;
    ada.act({Action::Drop});
    world.run(300);
    EXPECT_EQ(ada.served_board().locks, locks + 1);
  }
}

TEST_P(Resuming, EachInputIsAppliedOnceWhereverTheLinkIsCut) {
  for (const client::SessionOptions& options : {kScript, client::SessionOptions{.unpause_on_resume = true}}) {
    for (const rules::ModeId& mode : {rules::ModeId{"classic"}, rules::ModeId{"sprint"}}) {
      // Before the server has the inputs, before the client has the answer, and after.
      for (const Millis delay : {0, 50, 160, 300}) {
        FakeWorld world(GetParam());
        FakeClient& ada = world.playing("Ada", mode, {}, options);
        const int column = ada.board().falling->pivot.x;
        ada.act({Action::Left, Action::Drop});
        world.run(delay);
        ada.wire->cut();
        await_return(world, ada);
        EXPECT_TRUE(ada.session.settled());
        EXPECT_FALSE(ada.session.paused());
        ASSERT_EQ(ada.served_board().locks, 1) << delay;
        EXPECT_EQ(ada.served_board().last_lock->placement.pivot.x, column - 1);
      }
    }
  }
}

TEST_P(Resuming, ASilentLinkIsGivenUpAndMadeAgain) {
  FakeWorld world(GetParam());
  FakeClient& ada = world.playing("Ada", {"classic"});
  ada.wire->deaf = true;
  world.run_until([&] { return ada.model().link.state == LinkState::Reconnecting; });
  EXPECT_EQ(ada.model().link.failure->cause, client::Failure::Cause::TimedOut);
  ada.wire->deaf = false;
  await_return(world, ada);
  EXPECT_TRUE(ada.model().table->seats[0].paused);
}

TEST_P(Resuming, SprintsClockRunsOnThroughADrop) {
  FakeWorld world(GetParam());
  FakeClient& ada = world.playing("Ada", {"sprint"});
  ada.wire->unreachable = true;
  ada.wire->cut();
  world.run(5000);
  EXPECT_FALSE(ada.session.paused());
  ada.wire->unreachable = false;
  await_return(world, ada);
  EXPECT_GE(ada.served_board().time, 5000);
  EXPECT_NEAR(ada.board().time, ada.served_board().time, 2000) << "the trail, and a step of gravity";
}

TEST_P(Resuming, AGameOutlivesTheServer) {
  for (const bool orderly : {true, false}) {
    FakeWorld world(GetParam());
    FakeClient& ada = world.playing("Ada", {"classic"}, {}, {.unpause_on_resume = true});
    clear_a_line(world, ada);
    const rules::Field field = ada.board().field;
    world.run(5000);
    world.rig.restart(orderly);
    await_return(world, ada);
    EXPECT_EQ(ada.board().field, field);
    ada.act({Action::Drop});
    const rules::Field seen = ada.board().field;
    world.run(300);
    EXPECT_EQ(ada.served_board().field, seen);
  }
}

TEST_P(Resuming, AGameThatEndedMeanwhileIsReported) {
  FakeWorld world(GetParam(), {.resume_seconds = 3});
  FakeClient& ada = world.playing("Ada", {"classic"});
  clear_a_line(world, ada);
  ada.wire->unreachable = true;
  ada.wire->cut();
  world.run(5000);
  ada.wire->unreachable = false;
  await_return(world, ada);
  EXPECT_EQ(ada.model().activity, Activity::Idle);
  EXPECT_EQ(ada.session.take_refusal().value().code(), pb::Refusal::NOTHING_TO_RESUME);
  EXPECT_EQ(ada.model().missed_saving.value().state(), pb::Saving::SAVED);
}

TEST_P(Resuming, TheWordOnSavingArrivesOverTheNextLink) {
  FakeWorld world(GetParam());
  FakeClient& ada = world.playing("Ada", {"classic"});
  clear_a_line(world, ada);
  world.rig.storage_fails = true;
  ada.session.resign();
  world.run(500);
  EXPECT_EQ(ada.model().table->saving.value().state(), pb::Saving::NOT_YET);
  ada.wire->cut();
  world.rig.storage_fails = false;
  world.run_until([&] { return ada.model().table.value().saving->state() == pb::Saving::SAVED; });
  EXPECT_FALSE(ada.session.take_refusal());
}

TEST_P(Resuming, AGameWhoseEndWasLostInACrashGoesOn) {
  for (const bool result_arrives : {true, false}) {
    FakeWorld world(GetParam());
    FakeClient& ada = world.playing("Ada", {"classic"}, {}, kScript);
    clear_a_line(world, ada);
    world.run(5000);
    const std::string game = ada.model().table->game_id;
    world.rig.storage_fails = true;
    ada.wire->on_served = [=](pb::ServerMessage& message) {
      if (!result_arrives) message.clear_result();
    };
    ada.session.resign();
    world.run(500);
    ASSERT_TRUE(ada.served_board().over());
    ASSERT_EQ(ada.model().table->result.has_value(), result_arrives);
    ada.wire->on_served = [](pb::ServerMessage&) {};
    world.rig.restart(false);
    world.rig.storage_fails = false;
    await_return(world, ada);
    EXPECT_EQ(ada.model().table->game_id, game);
    EXPECT_FALSE(ada.model().table->result);
    EXPECT_EQ(ada.model().table->lost_ends, 1);
    EXPECT_EQ(ada.board().lines, 1);

    ada.session.resign();
    world.run(500);
    EXPECT_EQ(ada.model().table->saving.value().state(), pb::Saving::SAVED);
  }
}

TEST_P(Resuming, ResigningOrLeavingWhileTheLinkIsDownStillCounts) {
  for (const bool leave : {true, false}) {
    FakeWorld world(GetParam());
    FakeClient& ada = world.playing("Ada", {"classic"});
    clear_a_line(world, ada);
    ada.wire->cut(false);
    leave ? ada.session.leave() : ada.session.resign();
    await_return(world, ada);
    EXPECT_EQ(world.rig.hall().metrics().games_saved, 1U);
    EXPECT_EQ(ada.model().activity, leave ? Activity::Idle : Activity::Solo);
  }
}

TEST_P(Resuming, AGameWhoseStartWasNeverHeardIsTakenUp) {
  FakeWorld world(GetParam());
  FakeClient& ada = world.add("Ada", {}, kScript);
  world.run(500);
  ada.session.play({"classic"});
  world.run(130);
  ada.wire->cut(false);
  await_return(world, ada);
  EXPECT_TRUE(ada.board().falling);
  EXPECT_EQ(world.rig.hall().metrics().games_started, 1U);
}

TEST_P(Resuming, AnotherClientCanTakeOverAndIsLeftInPeace) {
  FakeWorld world(GetParam());
  FakeClient& first = world.playing("Ada", {"classic"});
  clear_a_line(world, first);
  FakeClient& second = world.add("ada");
  world.run(500);
  ASSERT_GT(second.model().welcome->resumable().lines(), 0U);
  second.session.resume();
  world.run(20'000);
  EXPECT_EQ(first.model().link.state, LinkState::Failed);
  EXPECT_EQ(first.model().link.failure->code, pb::Refusal::TAKEN_OVER);
  EXPECT_EQ(first.wire->opens, 1);

  ASSERT_TRUE(second.session.paused());
  second.session.pause(false);
  world.run(300);
  second.act({Action::Drop});
  world.run(300);
  EXPECT_EQ(second.served_board().locks, first.served_board().locks + 1)
      << "its inputs go on from the server's ack";
}

TEST_P(Resuming, AWaitingGameCanBeCountedInstead) {
  FakeWorld world(GetParam());
  clear_a_line(world, world.playing("Ada", {"classic"}));
  FakeClient& second = world.add("Ada");
  world.run(500);
  second.session.resume();
  second.session.resign();
  world.run(500);
  EXPECT_EQ(second.model().table.value().saving.value().rank(), 1U);
}

TEST_P(Resuming, ABannedNameDoesNotComeBack) {
  FakeWorld world(GetParam());
  FakeClient& ada = world.playing("Ada", {"classic"});
  world.rig.tell(store::AdminChanges{.banned = {{"ada", {}}}});
  world.run(20'000);
  EXPECT_EQ(ada.model().link.failure.value().code, pb::Refusal::BANNED);
  EXPECT_EQ(ada.wire->opens, 1);
}

TEST_P(Resuming, TriesSlowDownAndInTheEndStop) {
  FakeWorld world(GetParam());
  FakeClient& ada = world.playing("Ada", {"classic"}, {}, {.reconnect_for = 30'000});
  ada.wire->unreachable = true;
  ada.wire->cut();
  world.run_until([&] { return ada.model().link.state == LinkState::Failed; });
  EXPECT_GE(ada.wire->opens, 10);
  EXPECT_LE(ada.wire->opens, 22);

  ada.wire->unreachable = false;
  ada.session.retry();
  world.run(1000);
  EXPECT_TRUE(ada.model().table->seats[0].paused);
}

TEST_P(Resuming, AWatcherAndALeaderboardPickUpAgain) {
  FakeWorld world(GetParam());
  FakeClient& ada = world.playing("Ada", {"classic"});
  FakeClient& fan = world.add("");
  fan.session.watch("Ada");
  fan.session.request_top({"classic"}, pb::VIEW_GAMES, "", true);
  world.run(1000);
  fan.wire->cut();
  await_return(world, fan);
  clear_a_line(world, ada);
  ada.session.resign();
  world.run(1000);
  EXPECT_EQ(fan.model().table.value().seats[0].board.value().field, ada.board().field);
  EXPECT_EQ(fan.model().top.value().entries_size(), 1);
}

}  // namespace
}  // namespace tenwide::test
