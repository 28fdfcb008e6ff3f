#include <gtest/gtest.h>

#include "common/replay/file.hpp"
#include "common/replay/playback.hpp"
#include "tests/client/session/each_release.hpp"

namespace tenwide::test {
namespace {

using client::Activity;
using rules::Action;

using Session = EachRelease;
INSTANTIATE_TEST_SUITE_P(Server, Session, each_release());

TEST_P(Session, AFirstConnectionThatFailsSaysWhyAndWaitsToBeRetried) {
  FakeWorld world(GetParam());
  FakeClient& ada = world.add("Ada");
  ada.session.play({"classic"});
  ada.wire->cut();
  world.run(10'000);
  EXPECT_EQ(ada.model().link.state, client::LinkState::Failed);
  EXPECT_EQ(ada.model().link.failure->cause, client::Failure::Cause::Dropped);
  EXPECT_EQ(ada.wire->opens, 1);
  ada.session.retry();
  world.run(1000);
  EXPECT_TRUE(ada.board().falling);
}

TEST_P(Session, AGameIsSavedRankedAndItsReplayDownloaded) {
  FakeWorld world(GetParam());
  FakeClient& ada = world.playing("Ada", {"classic"}, kRoughWeather);
  clear_a_line(world, ada);
  world.run_until([&] {
    ada.act({Action::Drop});
    return ada.model().table->saving.has_value();
  });
  const client::Table& table = *ada.model().table;
  EXPECT_EQ(table.result.value().standings(0).ending(), pb::ENDING_TOPPED_OUT);
  EXPECT_EQ(table.saving->rank(), 1U);

  ada.session.download_replay(table.game_id);
  world.run_until([&] { return ada.model().download->done; });
  EXPECT_EQ(
      replay::verify(replay::from_file(ada.model().download->bytes).value()).value().at(0).board().field,
      ada.board().field);
}

TEST_P(Session, ADownloadInPartsGoesOnAfterADrop) {
  FakeWorld world(GetParam());
  FakeClient& ada = world.playing("Ada", {"classic"});
  clear_a_line(world, ada);
  ada.session.resign();
  world.run(500);
  int parts = 0;
  ada.wire->on_served = [&](pb::ServerMessage& message) {
    if (!message.has_replay()) return;
    *message.mutable_replay()->mutable_data() = message.replay().data().substr(0, 20);
    ++parts;
  };
  ada.session.download_replay(ada.model().table->game_id);
  world.run_until([&] { return parts == 3; });
  ada.wire->cut();
  world.run_until([&] { return ada.model().download->done; });
  EXPECT_EQ(replay::from_file(ada.model().download->bytes).value().game_id(), ada.model().table->game_id);
}

TEST_P(Session, OnlyTheLatestOfSeveralQuickRequestsShows) {
  FakeWorld world(GetParam());
  FakeClient& ada = world.playing("Ada", {"classic"});
  ada.session.watch("Nobody");
  ada.session.play({"sprint"});
  ada.session.play({"marathon"});
  ada.session.request_top({"sprint"}, pb::VIEW_GAMES);
  ada.session.request_top({"classic"}, pb::VIEW_BOTS);
  world.run_until([&] { return ada.model().table && ada.model().top; });
  EXPECT_EQ(ada.model().table->ruleset->id.key, "marathon");
  EXPECT_EQ(ada.model().top->view(), pb::VIEW_BOTS);
  EXPECT_FALSE(ada.session.take_refusal());
}

TEST_P(Session, AWatcherFollowsIntoTheNextGameAndSeesTheEndOfEach) {
  FakeWorld world(GetParam());
  FakeClient& fan = world.add("");
  fan.session.watch("ada", true);
  world.run(1000);
  EXPECT_TRUE(fan.model().waiting);
  FakeClient& ada = world.playing("Ada", {"classic"});
  world.run(1000);
  EXPECT_EQ(ada.model().table->watchers, 1U);
  fan.act({Action::Drop});
  ada.session.pause_if_allowed();
  world.run(500);
  EXPECT_TRUE(fan.model().table.value().seats[0].paused);
  EXPECT_EQ(ada.board().locks, 0);

  ada.session.play({"sprint"});
  world.run_until([&] { return fan.model().table->result.has_value(); });
  world.run_until([&] { return fan.model().table->ruleset->id.key == "sprint"; });
}

TEST_P(Session, ARefusedRequestLeavesTheLinkUp) {
  FakeWorld world(GetParam());
  FakeClient& fan = world.add("");
  const auto refusal = [&] {
    world.run(1000);
    return fan.session.take_refusal().value().code();
  };
  fan.session.play({"classic"});
  EXPECT_EQ(refusal(), pb::Refusal::NAME_REQUIRED);
  EXPECT_EQ(fan.model().activity, Activity::Idle);
  fan.session.watch(std::string(5000, 'x'));
  EXPECT_EQ(refusal(), pb::Refusal::FRAME_TOO_LARGE);
  fan.session.watch_game("\xff");
  EXPECT_EQ(refusal(), pb::Refusal::NO_SUCH_GAME);
  fan.session.download_replay(std::string(24, '0'));
  EXPECT_EQ(refusal(), pb::Refusal::NO_SUCH_REPLAY);
  EXPECT_FALSE(fan.model().download);
  EXPECT_EQ(fan.model().link.state, client::LinkState::Online);
}

TEST_P(Session, APauseHidesTheFieldAndCostsNoTime) {
  FakeWorld world(GetParam());
  FakeClient& ada = world.playing("Ada", {"classic"}, kRoughWeather);
  for (const Millis length : {5000, 1, 60, 300, 150, 20}) {
    ada.act({Action::Drop});
    world.run(3300);  // Long enough for the clock to make up what the last pause set it back.
    const rules::Board before = ada.board();
    ada.session.pause(true);
    EXPECT_EQ(ada.board().field.stack_height(), 0);
    EXPECT_FALSE(ada.board().falling);
    ada.act({Action::Drop});
    world.run(length);
    ada.session.pause(false);
    world.run_until([&] { return !ada.session.paused(); });
    EXPECT_EQ(ada.board(), before) << length;
  }
}

TEST_P(Session, SprintDoesNotPause) {
  FakeWorld world(GetParam());
  FakeClient& ada = world.playing("Ada", {"sprint"});
  ada.session.pause_if_allowed();
  world.run(2000);
  EXPECT_FALSE(ada.session.paused());
  EXPECT_GT(ada.board().time, 1900);
}

TEST_P(Session, PracticeIsSavedButNotRanked) {
  FakeWorld world(GetParam());
  FakeClient& ada = world.playing("Ada", {"classic"});
  ada.session.mark_practice();
  EXPECT_TRUE(ada.model().table->practice);
  clear_a_line(world, ada);
  ada.session.resign();
  world.run(500);
  EXPECT_EQ(ada.model().table->saving.value().state(), pb::Saving::SAVED);
  EXPECT_EQ(ada.model().table->saving->rank(), 0U);
}

TEST_P(Session, AFloodOfActionsIsPacedUnderTheServersLimit) {
  FakeWorld world(GetParam());
  FakeClient& ada = world.playing("Ada", {"classic"}, kRoughWeather, {.predict = false});
  for (int pair = 0; pair < 2500; ++pair) ada.act({Action::Left, Action::Right});
  world.run_until([&] { return ada.session.settled(); });
  EXPECT_EQ(world.rig.hall().metrics().inputs, 5000U);
  EXPECT_EQ(ada.wire->opens, 1);
}

TEST_P(Session, UnderOtherRulesItStopsPredicting) {
  FakeWorld world(GetParam());
  FakeClient& ada = world.add("Ada");
  ada.wire->on_served = [](pb::ServerMessage& message) {
    if (message.has_welcome()) message.mutable_welcome()->set_rules_revision(2);
    if (message.table().has_ruleset()) message.mutable_table()->mutable_ruleset()->set_engine(2);
  };
  ada.session.play({"classic"});
  world.run(1500);
  EXPECT_GT(ada.board().time, 300) << "the board does not lag by a trail";
  ada.act({Action::Drop});
  EXPECT_EQ(ada.board().locks, 0);
  world.run(300);
  EXPECT_EQ(ada.board().locks, 1);
}

TEST_P(Session, AtRestThereIsNothingToDraw) {
  FakeWorld world(GetParam());
  FakeClient& fan = world.add("");
  world.run(1000);
  fan.frozen = true;
  int redraws = 0;
  for (int frame = 0; frame < 1000; ++frame) {
    world.step();
    redraws += fan.session.update(fan.now()) ? 1 : 0;
  }
  EXPECT_EQ(redraws, 3) << "one for each ping in 16 seconds";
}

}  // namespace
}  // namespace tenwide::test
