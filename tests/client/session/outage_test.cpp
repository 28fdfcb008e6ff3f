#include <gtest/gtest.h>

#include "common/wire/refusal.hpp"
#include "tests/client/session/each_release.hpp"

namespace tenwide::test {
namespace {

constexpr Weather kNearby{.delay = 10};

using Outage = EachRelease;
INSTANTIATE_TEST_SUITE_P(Server, Outage, each_release());

TEST_P(Outage, PastTheTrailNoMoveIsTakenOrShown) {
  for (const rules::ModeId& mode : {rules::ModeId{"sprint"}, rules::ModeId{"marathon"}}) {
    FakeWorld world(GetParam());
    FakeClient& ada = world.playing("Ada", mode, kNearby);
    world.run(500);
    ada.wire->held_until = world.rig.now() + 1600;
    ada.act({rules::Action::Left});
    world.run(900);
    EXPECT_FALSE(ada.session.cut_off());
    world.run(250);
    ASSERT_TRUE(ada.session.cut_off());
    const rules::Board frozen = ada.board();
    ada.act({rules::Action::Drop});
    world.run(400);
    EXPECT_EQ(ada.board(), frozen);
    EXPECT_EQ(ada.session.board_at(ada.now()), nullptr);

    world.run(250);
    EXPECT_FALSE(ada.session.cut_off());
    EXPECT_EQ(ada.wire->opens, 1);
    EXPECT_NEAR(ada.board().time, 2300, 100) << "the clock has run on";
    ada.act({rules::Action::Drop});
    const rules::Field seen = ada.board().field;
    world.run(200);
    EXPECT_EQ(ada.served_board().locks, 1);
    EXPECT_EQ(ada.served_board().field, seen);
  }
}

TEST_P(Outage, AMoveThatFindsNoOtherNodeIsAChangeToShow) {
  FakeWorld world(GetParam());
  FakeClient& ada = world.add("Ada", kNearby);
  world.run(500);
  pb::ServerMessage message = wire::fatal_refusal(pb::Refusal::SHUTTING_DOWN, "this node is stopping");
  message.mutable_refusal()->set_moving(true);
  ada.wire->unreachable = true;
  ada.session.receive(message);
  ASSERT_TRUE(ada.model().link.moving);
  bool changed = false;
  for (int frame = 0; frame < 100 && ada.model().link.moving; ++frame) {
    world.rig.wait(FakeWorld::kFrame);
    changed = ada.session.update(ada.now());
  }
  EXPECT_FALSE(ada.model().link.moving);
  EXPECT_TRUE(ada.model().link.server_stopped);
  EXPECT_TRUE(changed);
}

TEST_P(Outage, ItIsNoticedWithoutAKeyBeingPressed) {
  FakeWorld world(GetParam());
  FakeClient& ada = world.playing("Ada", {"sprint"}, kNearby);
  world.run(1100);
  ada.wire->held_until = world.rig.now() + 5000;
  world.run(1450);
  EXPECT_TRUE(ada.session.cut_off());
}

TEST_P(Outage, ALinkThatIsOnlySlowIsNeverCutOff) {
  FakeWorld world(GetParam());
  FakeClient& ada = world.playing("Ada", {"sprint"}, {.delay = 350, .jitter = 40, .stall = 400});
  for (int frame = 0; frame < 1000; ++frame) {
    if (frame % 10 == 0) ada.act({frame % 20 == 0 ? rules::Action::Left : rules::Action::Right});
    world.step();
    ASSERT_FALSE(ada.session.cut_off()) << frame;
  }
}

TEST_P(Outage, AGameThatCannotWaitIsBackWithinASecond) {
  for (const bool silent : {true, false}) {
    for (Millis outage = 1500; outage < 12'000; outage += 730) {
      FakeWorld world(GetParam());
      FakeClient& ada = world.playing("Ada", {"sprint"}, kNearby);
      world.run(500);
      // Either every packet is lost, and the old link never recovers, or connections are refused.
      ada.wire->black_hole = silent;
      ada.wire->unreachable = !silent;
      silent ? ada.wire->strand() : ada.wire->cut();
      world.run(outage);
      EXPECT_TRUE(ada.session.cut_off());
      EXPECT_LE(ada.wire->opens + ada.wire->dials, 4 + outage / 300);
      ada.wire->black_hole = ada.wire->unreachable = false;
      world.run(outage < 2000 ? 950 : 800);
      EXPECT_EQ(ada.model().link.state, client::LinkState::Online) << outage;
      EXPECT_FALSE(ada.session.cut_off()) << outage;
    }
  }
}

TEST_P(Outage, AnAnswerThatWasHeldUpDoesNotHideADeadLink) {
  FakeWorld world(GetParam());
  FakeClient& ada = world.playing("Ada", {"sprint"}, kNearby, {.bot = true, .predict = false});
  world.run(100);
  ada.wire->strand();
  ada.act({rules::Action::Left});
  world.run(1500);
  ada.wire->deliver(pb::ServerMessage());
  world.run(900);
  EXPECT_EQ(ada.wire->opens, 2);
  EXPECT_TRUE(ada.session.settled());
}

TEST_P(Outage, TheHurryEndsOnceTheGameMustBeLost) {
  FakeWorld world(GetParam());
  FakeClient& ada = world.playing("Ada", {"sprint"}, kNearby);
  ada.wire->unreachable = true;
  ada.wire->cut();
  world.run(31'000);
  const int opens = ada.wire->opens;
  world.run(20'000);
  EXPECT_LE(ada.wire->opens - opens, 11);
}

TEST_P(Outage, APausedGameComesBackWithoutTheMovesThatWereMadeBlind) {
  FakeWorld world(GetParam());
  FakeClient& ada = world.playing("Ada", {"marathon"}, kNearby);
  world.run(500);
  const int column = ada.board().falling->pivot.x;
  ada.wire->strand();
  ada.act({rules::Action::Left, rules::Action::Drop, rules::Action::Drop});
  world.run_until([&] { return ada.wire->opens == 2; });
  world.run(500);
  ASSERT_TRUE(ada.session.paused());
  EXPECT_FALSE(ada.session.cut_off());
  ada.session.pause(false);
  world.run(500);
  EXPECT_EQ(ada.board().locks, 0);
  EXPECT_EQ(ada.board().falling->pivot.x, column);
  ada.act({rules::Action::Drop});
  world.run(200);
  EXPECT_EQ(ada.served_board().locks, 1);
}

}  // namespace
}  // namespace tenwide::test
