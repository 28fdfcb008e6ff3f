// Whichever node a client lands on, it is on the same server.
#include <list>
#include <set>

#include "tests/server/cluster/cluster_rig.hpp"

namespace tenwide::test {
namespace {

using M = pb::ServerMessage;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

using OneService = ClusterRig;

std::vector<std::string> live_names(RawClient& client) {
  const pb::Games games = ask(client, M::kGames, [](auto& message) { message.mutable_games(); }).games();
  std::vector<std::string> names;
  for (const pb::Games::Entry& entry : games.entries()) names.push_back(entry.name());
  return names;
}

void quick_match(RawClient& client) {
  pb::ClientMessage message;
  message.mutable_quick_match();
  client.send(message);
}

TEST_F(OneService, NodesThatStartAtOnceMakeOneSchemaAndShowOneCertificate) {
  std::list<Process> starting;
  for (int count = 0; count < 4; ++count)
    starting.emplace_back(command_line({"--listen", "127.0.0.1:0", "--data", folder / "unused"}));
  std::set<std::string> fingerprints;
  for (Process& node : starting) {
    const std::string listening = node.read_line().value_or("");
    ASSERT_THAT(listening, HasSubstr("listening on")) << node.errors();
    const auto port = static_cast<std::uint16_t>(std::stoi(listening.substr(listening.rfind(':') + 1)));
    fingerprints.insert(RawSocket(port, {.tls = true}).fingerprint());
  }
  EXPECT_EQ(fingerprints.size(), 1U);
  EXPECT_EQ(sql("SELECT count(*) FROM live_nodes"), "4");
  EXPECT_FALSE(std::filesystem::exists(folder / "unused"));
}

TEST_F(OneService, NamesResultsAndListsAreTheSameEverywhere) {
  start_nodes(2);
  RawClient follower = player(1, "");
  ask(follower, M::kTop, [](auto& message) { message.mutable_top()->set_follow(true); });
  RawClient ada = player(0, "Ada");
  const std::string game = ada.play().game_id();
  RawClient bob = player(1, "Bob");
  create_room(bob, "Lunch");

  RawClient impostor(nodes[1]->port());
  pb::ClientMessage hello = hello_message("ADA");
  hello.mutable_hello()->set_secret("another secret altogether");
  EXPECT_EQ(refusal_of(impostor, hello), pb::Refusal::NAME_TAKEN);
  EXPECT_TRUE(eventually([&] { return live_names(bob) == std::vector<std::string>{"Ada"}; }));
  EXPECT_TRUE(eventually(
      [&] { return http_get(nodes[0]->port(), "/api/rooms").body.find("Lunch") != std::string::npos; }));
  EXPECT_THAT(http_get(nodes[1]->port(), "/api/games/" + game).body, HasSubstr("Ada"));
  EXPECT_TRUE(eventually([&] {
    return ask(ada, M::kPong, [](auto& message) { message.mutable_ping(); }).pong().online() == 3;
  }));

  EXPECT_EQ(ada.top_out().rank(), 1U);
  EXPECT_EQ(follower.await(M::kTop).top().entries(0).game_id(), game);
  EXPECT_EQ(http_get(nodes[1]->port(), "/api/replays/" + game).status, 200);
  EXPECT_TRUE(eventually([&] { return live_names(bob).empty(); }));
}

TEST_F(OneService, ANameHoldsOnePlaceAndItsSoloGameMovesToWhereItResumes) {
  start_nodes(2);
  RawClient first = player(0, "Ada");
  const std::string game = first.play(pb::MODE_SPRINT).game_id();
  const pb::Snapshot before = first.act(pb::ACTION_DROP);
  RawClient watcher = player(0, "");
  ask(watcher, M::kTable, [&](auto& message) { message.mutable_watch()->set_game_id(game); });

  RawClient second(nodes[1]->port());
  const pb::Resumable offered = second.hello("Ada").resumable();
  EXPECT_EQ(offered.game_id(), game);
  EXPECT_TRUE(offered.connected());
  EXPECT_EQ(refusal_of(second, play_request()), pb::Refusal::ALREADY_PLAYING);

  EXPECT_EQ(resume(second).game_id(), game);
  const pb::Snapshot after = second.await(M::kSnapshot).snapshot();
  EXPECT_EQ(after.ack(), before.ack());
  EXPECT_EQ(after.aim(), before.aim());
  EXPECT_EQ(first.await_close().code(), pb::Refusal::TAKEN_OVER);
  EXPECT_EQ(metric(nodes[1]->port(), "tenwide_relayed_peers"), 0);
  EXPECT_EQ(watcher.await(M::kTable).table().game_id(), game);

  EXPECT_EQ(second.top_out().state(), pb::Saving::SAVED);
  EXPECT_EQ(watcher.await(M::kResult).result().game_id(), game);
  EXPECT_EQ(command({"verify"}).output, "1 game verified, 0 failed\n");
}

TEST_F(OneService, TheClockOfASprintRunsOnWhileItIsBetweenNodes) {
  start_nodes(2);
  RawClient first = player(0, "Ada");
  const std::string game = first.play(pb::MODE_SPRINT).game_id();
  // As if it had been handed over ten seconds before anyone took it.
  run_postgres_sql(url,
                   "CREATE FUNCTION earlier() RETURNS trigger LANGUAGE plpgsql AS"
                   " $$ BEGIN NEW.left_at = now() - interval '10 s'; RETURN NEW; END $$;"
                   "CREATE TRIGGER earlier BEFORE UPDATE ON live_games FOR EACH ROW WHEN (NEW.node IS NULL)"
                   " EXECUTE FUNCTION earlier()");
  RawClient second = player(1, "Ada");
  resume(second, game);
  EXPECT_GE(second.act(pb::ACTION_LEFT).time_ms(), 10'000U);
}

TEST_F(OneService, WhoeverLeavesARoomLastFindsItGoneFromTheList) {
  start_nodes(1);
  RawClient ada = player(0, "Ada");
  const auto rooms = [&] {
    return ask(ada, M::kRooms, [](auto& message) { message.mutable_rooms(); }).rooms().entries_size();
  };
  create_room(ada, "Lunch");
  ASSERT_TRUE(eventually([&] { return rooms() == 1; }));
  ask(ada, M::kLeft, [](auto& message) { message.mutable_leave(); });
  EXPECT_EQ(rooms(), 0);
}

TEST_F(OneService, AnyRoomIsJoinedAndARefusalLeavesTheClientWhereItWas) {
  start_nodes(3);
  RawClient ada = player(0, "Ada");
  const std::string code = create_room(ada, "Ours", true, 2).code();
  RawClient bob = player(1, "Bob");
  bob.play();
  bob.send(join_request(code, true));
  // Whatever ends the previous activity comes before the answer.
  for (const auto kind : {M::kResult, M::kJoined}) bob.await(kind);
  EXPECT_EQ(bob.await(M::kRoom).room().members_size(), 2);

  RawClient cy = player(2, "Cy");
  create_room(cy, "Lunch");
  RawClient di = player(1, "Di");
  di.play();
  pb::ClientMessage same_name;
  same_name.mutable_create_room()->set_name("LUNCH");
  same_name.mutable_create_room()->set_mode(pb::MODE_VERSUS);
  same_name.mutable_create_room()->set_capacity(2);
  EXPECT_EQ(refusal_of(di, same_name), pb::Refusal::ROOM_NAME_TAKEN);
  EXPECT_EQ(refusal_of(di, join_request(code)), pb::Refusal::ROOM_FULL);
  EXPECT_EQ(refusal_of(di, join_request("Nowhere")), pb::Refusal::NO_SUCH_ROOM);
  EXPECT_EQ(di.act(pb::ACTION_DROP).ending(), pb::ENDING_NONE);

  // From one host to another, and then back to the client's own node.
  join_room(di, "Lunch");
  await_such(cy, M::kRoom, [](const M& message) { return message.room().members_size() == 2; });
  join_room(di, code, false, true);
  await_such(cy, M::kRoom, [](const M& message) { return message.room().members_size() == 1; });
  ask(bob, M::kChat, [](auto& message) { message.mutable_say()->set_text("hello"); });
  EXPECT_EQ(di.await(M::kChat).chat().name(), "Bob");
  di.play();

  set_ready(ada);
  const std::string match = bob.await(M::kTable).table().game_id();
  RawClient again = player(2, "Bob");
  EXPECT_EQ(resume(again, match).game_id(), match);
  EXPECT_EQ(bob.await_close().code(), pb::Refusal::TAKEN_OVER);
  // Word of its saving follows the client to its next activity.
  ask(again, M::kResult, [](auto& message) { message.mutable_resign(); });
  again.send(play_request());
  EXPECT_EQ(again.await(M::kSaving).saving().state(), pb::Saving::SAVED);
}

TEST_F(OneService, AFollowerFollowsAPlayerFromNodeToNode) {
  start_nodes(3);
  RawClient follower = player(0, "");
  ask(follower, M::kWaiting, [](auto& message) {
    message.mutable_watch()->set_name("Ada");
    message.mutable_watch()->set_wait(true);
  });
  for (const std::size_t node : {1, 2, 0, 1}) {
    RawClient ada = player(node, "Ada");
    const std::string game = ada.play().game_id();
    ASSERT_EQ(follower.await(M::kTable).table().game_id(), game);
    EXPECT_EQ(player((node + 1) % 3, "").watch("ada").game_id(), game);
    ada.top_out();
    ASSERT_EQ(follower.await(M::kResult).result().game_id(), game);
  }
  pb::ClientMessage nobody;
  nobody.mutable_watch()->set_name("Nobody");
  EXPECT_EQ(refusal_of(follower, nobody), pb::Refusal::NO_SUCH_GAME);
  ask(follower, M::kLeft, [](auto& message) { message.mutable_leave(); });
  EXPECT_EQ(metric(nodes[0]->port(), "tenwide_relayed_peers"), 0);
}

TEST_F(OneService, QuickMatchesPairPlayersOnDifferentNodes) {
  start_nodes(3);
  RawClient ada = player(1, "Ada");
  RawClient bob = player(2, "Bob");
  quick_match(ada);
  quick_match(bob);
  EXPECT_EQ(ada.await(M::kTable).table().game_id(), bob.await(M::kTable).table().game_id());
  EXPECT_LT(ada.top_out().rating_change(), 0);
  EXPECT_EQ(bob.await(M::kSaving).saving().state(), pb::Saving::SAVED);

  // Bob is now a guest, alone in that room, and is brought to a third node.
  ask(ada, M::kLeft, [](auto& message) { message.mutable_leave(); });
  set_ready(bob);
  RawClient cy = player(0, "Cy");
  quick_match(cy);
  EXPECT_EQ(bob.await(M::kTable).table().game_id(), cy.await(M::kTable).table().game_id());
  EXPECT_THAT(top_names(cy, pb::MODE_VERSUS), UnorderedElementsAre("Ada", "Bob"));
}

TEST_F(OneService, ARelayedPeerHasTheLimitsOfADirectOne) {
  start_nodes(2, "chat_burst = 2\nchats_per_minute = 1\ninput_burst = 50\ninputs_per_second = 1");
  RawClient host = player(0, "Host");
  create_room(host, "Lunch");
  for (const std::size_t node : {0, 1}) {
    SCOPED_TRACE(node);
    const std::string name = "Noisy" + std::to_string(node);
    RawClient noisy = player(node, name, {.from = "127.0.0.7"});
    join_room(noisy, "Lunch");
    pb::ClientMessage say;
    say.mutable_say()->set_text("hello");
    for (int count = 0; count < 2; ++count) ask(noisy, M::kChat, [&](auto& message) { message = say; });
    EXPECT_EQ(refusal_of(noisy, say), pb::Refusal::TOO_FAST);
    ask(noisy, M::kLeft, [](auto& message) { message.mutable_leave(); });
    join_room(noisy, "Lunch");
    EXPECT_EQ(refusal_of(noisy, say), pb::Refusal::TOO_FAST) << "joining again gives no new allowance";
    EXPECT_THAT(command({"who"}).output, testing::ContainsRegex(name + " +127.0.0.7 +room +Lunch"));

    pb::ClientMessage flood;
    for (int count = 0; count < 51; ++count) flood.mutable_inputs()->add_inputs();
    noisy.send(flood);
    EXPECT_EQ(noisy.await_close().code(), pb::Refusal::TOO_FAST);
  }
  RawClient banned = player(1, "Banned", {.from = "127.0.0.8"});
  join_room(banned, "Lunch");
  ASSERT_EQ(command({"ban", "--address", "127.0.0.8"}).status, 0);
  EXPECT_EQ(banned.await_close().code(), pb::Refusal::BANNED);
}

}  // namespace
}  // namespace tenwide::test
