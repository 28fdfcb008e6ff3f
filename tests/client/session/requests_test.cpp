#include <gtest/gtest.h>

#include <set>
#include <string>

#include "tests/client/session/each_release.hpp"

namespace tenwide::test {
namespace {

using client::Activity;
using rules::Action;

using Requests = EachRelease;
INSTANTIATE_TEST_SUITE_P(Server, Requests, each_release());

TEST_P(Requests, TheyHaveIdsOnlyIfTheServerTakesThem) {
  FakeWorld world(GetParam());
  FakeClient& ada = world.add("Ada");
  std::set<std::uint32_t> ids;
  std::size_t requests = 0;
  ada.wire->on_sent = [&](pb::ClientMessage& message) {
    if (message.has_hello() || message.has_inputs()) {
      EXPECT_EQ(message.id(), 0U);
      return;
    }
    ++requests;
    if (message.id() != 0) ids.insert(message.id());
  };
  ada.session.play({"classic"});
  world.run(1000);
  ada.act({Action::Drop});
  ada.session.pause(true);
  ada.session.request_games();
  world.run(1000);
  EXPECT_GE(requests, 3U);
  EXPECT_EQ(ids.size(), GetParam() == ServerRelease::Current ? requests : 0);
}

TEST_P(Requests, ARefusedOneLeavesTheGameGoingOn) {
  FakeWorld world(GetParam());
  FakeClient& ada = world.playing("Ada", {"classic"});
  const std::string game = ada.model().table->game_id;
  ada.act({Action::Drop});
  ada.session.join_room("Nowhere");
  EXPECT_EQ(ada.model().activity, Activity::InRoom);
  EXPECT_FALSE(ada.model().table);
  world.run(500);
  EXPECT_EQ(ada.session.take_refusal().value().code(), pb::Refusal::NO_SUCH_ROOM);
  EXPECT_EQ(ada.model().activity, Activity::Solo);
  EXPECT_EQ(ada.model().table.value().game_id, game);
  EXPECT_EQ(ada.served_board().locks, 1);
  ada.act({Action::Drop});
  world.run(500);
  EXPECT_EQ(ada.served_board().locks, 2);
}

TEST_P(Requests, ARefusedOneLeavesTheRoomWithAllThatWasSaidMeanwhile) {
  FakeWorld world(GetParam());
  FakeClient& ada = world.add("Ada", {.delay = 400});
  FakeClient& bob = world.add("Bob", {.delay = 10});
  bob.session.create_room("Den", {"versus"}, 4, false);
  ada.session.join_room("Den");
  world.run(3000);
  ada.session.watch("Nobody");
  bob.session.say("still there?");
  world.run(1500);
  EXPECT_EQ(ada.session.take_refusal().value().code(), pb::Refusal::NO_SUCH_GAME);
  EXPECT_EQ(ada.model().activity, Activity::InRoom);
  EXPECT_EQ(ada.model().room.value().chat.size(), 1U);
  EXPECT_EQ(bob.model().room.value().state.members_size(), 2);
}

TEST_P(Requests, ARefusalAfterSeveralQuickOnesLeavesBothSidesIdle) {
  FakeWorld world(GetParam());
  FakeClient& ada = world.playing("Ada", {"classic"});
  ada.session.play({"sprint"});
  ada.session.watch("Nobody");
  world.run(500);
  EXPECT_EQ(ada.session.take_refusal().value().code(), pb::Refusal::NO_SUCH_GAME);
  EXPECT_EQ(ada.model().activity, Activity::Idle);
  EXPECT_EQ(world.rig.hall().metrics().tables, 0U);
}

TEST_P(Requests, TheOldGameEndsEvenIfTheLinkDropsBeforeTheRequestArrives) {
  FakeWorld world(GetParam());
  FakeClient& ada = world.playing("Ada", {"classic"});
  clear_a_line(world, ada);
  ada.session.watch("Bob", true);
  ada.wire->cut();
  world.run(2000);
  EXPECT_TRUE(ada.model().waiting);
  EXPECT_FALSE(ada.model().table);
  EXPECT_EQ(world.rig.hall().metrics().games_saved, 1U);
}

TEST_P(Requests, TheRefusalOfAnEarlierDownloadDoesNotEndALaterOne) {
  FakeWorld world(GetParam());
  FakeClient& ada = world.playing("Ada", {"classic"});
  clear_a_line(world, ada);
  ada.session.resign();
  world.run(500);
  ada.session.download_replay(std::string(24, '0'));
  ada.session.download_replay(ada.model().table->game_id);
  world.run(500);
  EXPECT_TRUE(ada.model().download.value().done);
}

TEST_P(Requests, AListArrivesThoughItIsAskedForFasterThanItIsAnswered) {
  FakeWorld world(GetParam());
  FakeClient& fan = world.add("", {.delay = 400});
  for (int turn = 0; turn < 10; ++turn) {
    fan.session.request_games();
    world.run(300);
  }
  EXPECT_TRUE(fan.model().games);
}

TEST(RequestIds, AnAnswerToOneThatWasNeverSentEndsTheLink) {
  FakeWorld world;
  FakeClient& ada = world.playing("Ada", {"classic"});
  pb::ServerMessage done;
  done.mutable_done();
  done.set_request_id(1000);
  ada.session.receive(done);
  EXPECT_EQ(ada.model().link.failure.value().cause, client::Failure::Cause::BadMessage);
}

}  // namespace
}  // namespace tenwide::test
