#include <gmock/gmock.h>

#include "tests/server/hall/client.hpp"

namespace tenwide::test {
namespace {

const hall::Origin kFarAway{.address = "192.0.2.1"};

/// The refusal that ends a new connection which sends this first.
pb::Refusal::Code refusal_of_first(HallRig& rig, const pb::ClientMessage& message,
                                   const hall::Origin& origin = kFarAway) {
  HallClient client(rig, origin);
  client.send(message);
  EXPECT_EQ(client.inbox().closed, client.refusal() != pb::Refusal::UNKNOWN);
  return client.refusal();
}

TEST(Handshake, ANameIsItsFirstUsersInAnyLetterCase) {
  HallRig rig;
  const HallClient first(rig, "Ann");
  EXPECT_EQ(HallClient(rig, "ANN").last(Kind::kWelcome).welcome().name(), "Ann");
  pb::ClientMessage thief = hello_from("ann");
  thief.mutable_hello()->set_secret("some other long secret");
  EXPECT_EQ(refusal_of_first(rig, thief), pb::Refusal::NAME_TAKEN);
  EXPECT_FALSE(first.inbox().closed);
}

TEST(Handshake, ABadHelloEndsTheConnectionWithItsCause) {
  HallRig rig;
  pb::ClientMessage newer = hello_from("Ann");
  newer.mutable_hello()->set_protocol_version(99);
  pb::ClientMessage weak = hello_from("Ann");
  weak.mutable_hello()->set_secret("short");
  pb::ClientMessage early;
  early.mutable_play();
  EXPECT_EQ(refusal_of_first(rig, newer), pb::Refusal::UNSUPPORTED_VERSION);
  EXPECT_EQ(refusal_of_first(rig, weak), pb::Refusal::BAD_SECRET);
  EXPECT_EQ(refusal_of_first(rig, hello_from("a\nb")), pb::Refusal::BAD_NAME);
  EXPECT_EQ(refusal_of_first(rig, early), pb::Refusal::OUT_OF_TURN);
  EXPECT_EQ(refusal_of_first(rig, hello_from("Ann"),
                             {.name_refusal = hall::NameRefusal{pb::Refusal::TLS_REQUIRED, "no TLS"}}),
            pb::Refusal::TLS_REQUIRED);
}

TEST(Handshake, NonsenseAfterItEndsTheConnection) {
  HallRig rig;
  HallClient twice(rig, "Ann");
  twice.send(hello_from("Ann"));
  HallClient empty(rig, "");
  empty.send(pb::ClientMessage());
  HallClient unknown_action(rig, "");
  unknown_action.act(static_cast<pb::Action>(99));
  EXPECT_EQ(twice.refusal(), pb::Refusal::OUT_OF_TURN);
  EXPECT_EQ(empty.refusal(), pb::Refusal::MALFORMED);
  EXPECT_EQ(unknown_action.refusal(), pb::Refusal::MALFORMED);
  EXPECT_EQ(rig.hall().metrics().peers, 0U);
}

TEST(Handshake, RequestsSentBeforeTheWelcomeAreServedAfterIt) {
  HallRig rig;
  const hall::PeerId peer = rig.connect();
  pb::ClientMessage play;
  play.mutable_play();
  rig.hall().received(peer, hello_from("Ann"), rig.now());
  rig.receive(peer, play);
  EXPECT_TRUE(rig.inbox(peer).messages.at(0).has_welcome());
  EXPECT_TRUE(rig.inbox(peer).messages.at(1).has_table());
}

TEST(Handshake, PlayingNeedsAName) {
  HallRig rig;
  HallClient nobody(rig, "");
  nobody.play();
  EXPECT_EQ(nobody.refusal(), pb::Refusal::NAME_REQUIRED);
  EXPECT_FALSE(nobody.inbox().closed);
}

TEST(Limits, AnAddressMayClaimOnlySoManyNewNames) {
  HallRig rig({.new_names_per_hour = 2});
  for (const char* name : {"a", "a", "a", "b", "b"}) {
    EXPECT_EQ(refusal_of_first(rig, hello_from(name)), pb::Refusal::UNKNOWN);
  }
  EXPECT_EQ(refusal_of_first(rig, hello_from("c")), pb::Refusal::TOO_MANY_NAMES);
  EXPECT_EQ(refusal_of_first(rig, hello_from("c"), {.address = "192.0.2.2"}), pb::Refusal::UNKNOWN);
  rig.wait(1'800'000);
  EXPECT_EQ(refusal_of_first(rig, hello_from("d")), pb::Refusal::UNKNOWN);
}

TEST(Limits, ABurstOfInputsIsHonestButAFloodIsNot) {
  HallRig rig({.inputs_per_second = 10, .input_burst = 50});
  HallClient ann(rig, "Ann");
  ann.play();
  for (int input = 0; input < 50; ++input) ann.act(pb::ACTION_LEFT);
  rig.wait(100);
  ann.act(pb::ACTION_LEFT);
  EXPECT_FALSE(ann.inbox().closed);
  ann.act(pb::ACTION_LEFT);
  EXPECT_EQ(ann.refusal(), pb::Refusal::TOO_FAST);
  EXPECT_TRUE(ann.inbox().closed);
  EXPECT_EQ(rig.hall().metrics().waiting_games, 1U);
}

TEST(Limits, TooManyRequestsAreRefusedAndThenEndTheConnection) {
  HallRig rig({.request_burst = 3});
  HallClient reader(rig, "");
  for (int request = 0; request < 4; ++request) reader.games();
  EXPECT_EQ(reader.inbox().count(Kind::kGames), 3U);
  EXPECT_EQ(reader.refusal(), pb::Refusal::TOO_FAST);
  EXPECT_FALSE(reader.inbox().closed);
  for (int request = 0; request < 100; ++request) reader.games();
  EXPECT_TRUE(reader.inbox().closed);
}

TEST(Limits, ASilentPeerIsClosedAndOneThatPingsIsNot) {
  HallRig rig({.idle_seconds = 60});
  const HallClient silent(rig, "");
  HallClient pinging(rig, "");
  rig.wait(40'000);
  pinging.send([](pb::ClientMessage& m) { m.mutable_ping()->set_token(7); });
  rig.wait(40'000);
  EXPECT_EQ(silent.refusal(), pb::Refusal::TIMED_OUT);
  EXPECT_EQ(pinging.last(Kind::kPong).pong().token(), 7U);
  EXPECT_FALSE(pinging.inbox().closed);
}

TEST(Limits, AGameThatLastsTooLongCountsAsItStands) {
  HallRig rig({.game_hours = 1});
  HallClient ann(rig, "Ann", 0, true);
  ann.inbox().keep_snapshots = false;
  ann.play();
  while (!ann.board().over()) {
    ann.place_piece();
    rig.wait(900);
  }
  EXPECT_EQ(ann.refusal(), pb::Refusal::GAME_TOO_LONG);
  EXPECT_EQ(ann.top(pb::MODE_CLASSIC, pb::VIEW_BOTS).entries(0).time_ms(), 3'600'000U);
  EXPECT_LT(rig.largest_checkpoint, 200U) << "events that are stored should have been let go";
}

TEST(Operator, BanningANameEndsItsConnectionsAndItsGame) {
  HallRig rig;
  HallClient ann(rig, "Ann");
  const HallClient bob(rig, "Bob");
  ann.play();
  rig.tell(store::AdminChanges{.banned = {{"ann", {}}}});
  EXPECT_EQ(ann.refusal(), pb::Refusal::BANNED);
  EXPECT_EQ(rig.hall().metrics().tables, 0U);
  EXPECT_FALSE(bob.inbox().closed);
}

}  // namespace
}  // namespace tenwide::test
