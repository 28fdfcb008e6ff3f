// The session takes its modes from the server, whichever release that is.
#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "tests/client/session/fake_network.hpp"

namespace tenwide::test {
namespace {

std::vector<std::string> keys_known_to(const FakeClient& client) {
  std::vector<std::string> keys;
  for (const rules::SharedRuleset& ruleset : client.model().modes.current()) keys.push_back(ruleset->id.key);
  return keys;
}

TEST(ModesOfAServer, AFlipIsPredictedAndTheServerAgrees) {
  FakeWorld world;
  FakeClient& ada = world.playing("Ada", {"dig"});
  EXPECT_THAT(keys_known_to(ada), testing::IsSupersetOf({"ultra", "dig"}));
  world.run_until([&] {
    if (ada.board().falling->piece == rules::Piece::O) ada.act({rules::Action::Hold});
    return ada.board().falling->piece != rules::Piece::O;
  });
  ada.act({rules::Action::Flip});
  EXPECT_EQ(ada.board().falling->turns, 2);
  EXPECT_EQ(ada.served_board().falling->turns, 0);
  world.run_until([&] { return ada.session.settled(); });
  EXPECT_EQ(ada.served_board().falling->turns, 2);
}

TEST(ModesOfAServer, Release1HasFourAndNoFlip) {
  FakeWorld world(ServerRelease::V10);
  for (const bool predict : {true, false}) {
    FakeClient& player = world.playing(predict ? "Ada" : "Bo", {"marathon"}, {}, {.predict = predict});
    EXPECT_THAT(keys_known_to(player), testing::ElementsAre("classic", "marathon", "sprint", "versus"));
    player.act({rules::Action::Flip});
    EXPECT_TRUE(player.session.settled());

    player.session.play({"ultra"});
    world.run(1000);
    EXPECT_EQ(player.session.take_refusal().value().code(), pb::Refusal::UNKNOWN_MODE);
    EXPECT_EQ(player.board().ruleset->id.key, "marathon");
  }
}

TEST(ModesOfAServer, OneWithAnUnknownMechanicIsPlayedWithoutPredictionOrLag) {
  FakeWorld world;
  FakeClient& ada = world.add("Ada", {.delay = 20});
  ada.wire->on_served = [](pb::ServerMessage& message) {
    if (message.has_table()) message.mutable_table()->mutable_ruleset()->set_engine(99);
  };
  ada.session.play({"marathon"});
  world.run_until([&] { return ada.session.own_board() != nullptr; });
  const Millis began = world.rig.now();
  EXPECT_GT(ada.board().field.stack_height(), 0) << "the falling piece is drawn as part of the field";
  world.run(1500);
  EXPECT_GT(ada.board().time, world.rig.now() - began - 500);

  ada.act({rules::Action::Drop});
  EXPECT_EQ(ada.board().locks, 0);
  world.run(500);
  EXPECT_EQ(ada.board().locks, 1);
}

TEST(ModesOfAServer, AnUnknownEndingStillEndsTheGame) {
  FakeWorld world;
  FakeClient& ada = world.playing("Ada", {});
  EXPECT_EQ(ada.board().ruleset->id.key, "classic");
  ada.wire->on_served = [](pb::ServerMessage& message) {
    constexpr auto kUnknown = static_cast<pb::Ending>(77);
    if (message.snapshot().ending() != pb::ENDING_NONE) message.mutable_snapshot()->set_ending(kUnknown);
    if (message.has_result()) message.mutable_result()->mutable_standings(0)->set_ending(kUnknown);
  };
  ada.session.resign();
  world.run_until([&] { return ada.model().table->result.has_value(); });
  EXPECT_TRUE(ada.board().over());
  EXPECT_EQ(ada.model().link.state, client::LinkState::Online);
}

}  // namespace
}  // namespace tenwide::test
