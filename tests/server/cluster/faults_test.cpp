// What becomes of games and results when nodes and the database fail.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <csignal>
#include <random>

#include "proto/cluster.pb.h"
#include "tests/server/cluster/cluster_rig.hpp"
#include "tests/server/cluster/crowd.hpp"
#include "tests/support/acts.hpp"
#include "tests/support/repeats.hpp"

namespace tenwide::test {
namespace {

using Habit = Crowd::Habit;
using testing::IsEmpty;

constexpr const char* kShortLease = "lease_seconds = 2";

class ClusterFaults : public ClusterRig {
 protected:
  [[nodiscard]] std::size_t stored(const std::set<std::string>& games) const {
    return std::stoul(
        sql(fmt::format("SELECT count(*) FROM games WHERE game_id IN ('{}')", fmt::join(games, "','"))));
  }

  /// In one statement, since results still arrive from the rated sets that the crowd has left.
  [[nodiscard]] std::string difference(std::string_view first, std::string_view second) const {
    return sql(fmt::format("SELECT (SELECT {}) - (SELECT {})", first, second));
  }

  /// Each game counts once, wherever it is counted.
  void expect_consistent() {
    EXPECT_EQ(difference("sum(solo_games + matches) FROM careers", "count(*) FROM seats"), "0");
    EXPECT_EQ(difference("sum(games) FROM tallies", "3 * count(*) FROM scores"), "0");
    EXPECT_EQ(difference("spare_bytes FROM totals", "sum(bytes) FROM spare_replays"), "0");
    EXPECT_EQ(sql("SELECT count(*) FROM (SELECT player, 1500 + sum(rating_after - rating_before) AS summed "
                  "FROM seats"
                  " WHERE rating_after IS NOT NULL GROUP BY player) sums FULL JOIN ratings USING (player)"
                  " WHERE abs(rating - summed) < 1e-6 IS NOT TRUE"),
              "0");
    const Finished verified = command({"verify"});
    EXPECT_EQ(verified.status, 0) << verified.output;
  }

  [[nodiscard]] int rated_matches() const {
    return std::stoi(sql("SELECT count(rating_after) / 2 FROM seats"));
  }

  /// Connects until the node lets the name in, as clients do.
  RawClient come_back(std::size_t node, std::string_view name, pb::Welcome& welcome) {
    std::optional<RawClient> client;
    EXPECT_TRUE(eventually([&] {
      client.emplace(nodes.at(node)->port()).send(hello_message(name));
      const pb::ServerMessage answer = client->read().value();
      if (answer.has_refusal()) {
        EXPECT_EQ(answer.refusal().code(), pb::Refusal::STORAGE_UNAVAILABLE);
      }
      welcome = answer.welcome();
      return answer.has_welcome();
    }));
    return *std::move(client);
  }
};

void add_every_habit(Crowd& crowd) {
  crowd.add(Habit::ShortGames, 3);
  crowd.add(Habit::OneLongGame, 3);
  crowd.add(Habit::Sprints, 2);
  crowd.add(Habit::Room, 3);
  crowd.add(Habit::QuickMatches, 6);
  crowd.play_until([&] { return crowd.all_online(); });
}

TEST_F(ClusterFaults, ARollingRestartUnderLoadLosesNoGameMatchOrResult) {
  share_one_port();
  start_nodes(3);
  Crowd crowd(shared_port);
  add_every_habit(crowd);
  for (std::size_t node = 0; node < nodes.size(); ++node) {
    crowd.play_until([&, before = crowd.seen.room_matches] { return crowd.seen.room_matches > before; });
    Process drain(command_line({"drain", "--node", address_of(node)}));
    crowd.play_until([&] { return !drain.running(); });
    ASSERT_EQ(drain.wait(), 0) << drain.errors();
    ASSERT_EQ(nodes[node]->wait(), 0) << nodes[node]->errors();
    start_node(node);
  }
  crowd.finish();

  EXPECT_THAT(crowd.seen.refusals, IsEmpty());
  EXPECT_THAT(crowd.seen.not_kept, IsEmpty());
  EXPECT_EQ(stored(crowd.seen.begun), crowd.seen.begun.size());
  EXPECT_GE(crowd.seen.resumptions, 3);
  EXPECT_EQ(crowd.seen.long_games_lost, 0);
  EXPECT_EQ(crowd.seen.most_time_lost, 0);
  EXPECT_GE(crowd.seen.room_matches, 3U) << "the room has gone on counting";
  EXPECT_GT(rated_matches(), 0);
  expect_consistent();
}

TEST_F(ClusterFaults, AHundredKillsLoseAndDoubleNothingThatWasSaved) {
  share_one_port();
  start_nodes(5, kShortLease);
  Crowd crowd(shared_port);
  add_every_habit(crowd);
  std::mt19937 random(18);
  for (int kills = 1; kills <= repeats(100); ++kills) {
    const std::size_t node = random() % nodes.size();
    crowd.play_during([&] {
      kill(node);
      start_node(node);
    });
    // In bursts, so that matches have time to end in between.
    crowd.play_for(static_cast<Millis>(random() % (kills % 10 == 0 ? 6000 : 600)));
  }
  crowd.play_until([&] { return rated_matches() > 0; });
  crowd.finish();

  EXPECT_EQ(stored(crowd.seen.saved), crowd.seen.saved.size());
  EXPECT_EQ(stored(crowd.seen.not_kept), 0U);
  EXPECT_EQ(crowd.seen.long_games_lost, 0);
  EXPECT_GE(crowd.seen.resumptions, 3);
  EXPECT_LE(crowd.seen.longest_absence, 15 * kSecond);
  EXPECT_LE(crowd.seen.most_time_lost, 5 * kSecond);
  expect_consistent();
  fmt::print("{} games saved, {} rated, {} not kept; {} resumptions, within {} ms and at most {} ms back\n",
             crowd.seen.saved.size(), rated_matches(), crowd.seen.not_kept.size(), crowd.seen.resumptions,
             crowd.seen.longest_absence, crowd.seen.most_time_lost);
}

TEST_F(ClusterFaults, WithTheUsualLeaseASoloGameGoesOnWithinFifteenSeconds) {
  share_one_port();
  start_nodes(1);
  Crowd crowd(shared_port);
  crowd.add(Habit::OneLongGame, 4);
  crowd.play_until([&] { return crowd.seen.begun.size() == 4; });
  crowd.play_for(4 * kSecond);
  nodes.resize(2);
  start_node(1);
  kill(0);
  crowd.play_until([&] { return crowd.seen.resumptions == 4; });
  EXPECT_LE(crowd.seen.longest_absence, 15 * kSecond);
  EXPECT_LE(crowd.seen.most_time_lost, 5 * kSecond);
  EXPECT_EQ(crowd.seen.begun.size(), 4U);
}

TEST_F(ClusterFaults, AGameThatNobodyComesBackForIsSavedAsItStands) {
  start_nodes(2, std::string(kShortLease) + "\nresume_seconds = 1");
  RawClient ada = player(0, "Ada");
  const std::string game = ada.play().game_id();
  Crowd crowd(nodes[0]->port());
  crowd.add(Habit::OneLongGame, 1);
  crowd.play_for(11 * kSecond);
  kill(0);
  EXPECT_TRUE(eventually([&] { return sql("SELECT count(*) FROM live_games") == "0"; }));
  EXPECT_EQ(stored(crowd.seen.begun), 1U);
  EXPECT_EQ(stored({game}), 0U) << "it had no lines";
  EXPECT_EQ(sql("SELECT count(*) FROM places"), "0");
  expect_consistent();
}

TEST_F(ClusterFaults, ThePageIsToldThatAGameOfADeadNodeHasNotEnded) {
  start_nodes(2, kShortLease);
  RawClient ada = player(0, "Ada");
  const std::string game = ada.play().game_id();
  ASSERT_TRUE(eventually([&] { return sql("SELECT count(checkpoint) FROM live_games") == "1"; }));
  kill(0);
  ASSERT_TRUE(eventually([&] { return metric(nodes[1]->port(), "tenwide_cluster_nodes") == 1; }));
  const auto answer = http_get(nodes[1]->port(), "/api/games/" + game);
  EXPECT_EQ(answer.status, 503);
  EXPECT_THAT(answer.body, testing::HasSubstr("has not ended"));
}

TEST_F(ClusterFaults, AFrozenNodeThatWakesChangesNothingThatAnotherHasTakenOver) {
  start_nodes(2, kShortLease);
  RawClient bob = player(0, "Bob");
  RawClient cy = player(0, "Cy");
  create_room(bob, "Lunch");
  join_room(cy, "Lunch", true);
  set_ready(bob);
  const std::string match = bob.await(pb::ServerMessage::kTable).table().game_id();
  RawClient ada = player(0, "Ada");
  const std::string game = ada.play().game_id();
  RawClient stays = player(0, "Di");
  stays.play();
  ASSERT_TRUE(eventually([&] { return sql("SELECT count(*) FROM live_games") == "3"; }));

  nodes[0]->signal(SIGSTOP);
  // These wait in its sockets, and end both games the moment that it wakes.
  pb::ClientMessage drops;
  for (int count = 0; count < 40; ++count) drops.mutable_inputs()->add_inputs()->set_action(pb::ACTION_DROP);
  ada.send(drops);
  cy.send(drops);
  pb::Welcome welcome;
  RawClient ada_again = come_back(1, "Ada", welcome);
  EXPECT_EQ(welcome.resumable().game_id(), game);
  resume(ada_again, game);
  RawClient bob_again = come_back(1, "Bob", welcome);
  EXPECT_FALSE(welcome.has_resumable());
  create_room(bob_again, "Lunch");
  const std::string held =
      "SELECT string_agg(concat_ws(' ', key, node, epoch), ',' ORDER BY key) FROM places WHERE key < 'c'";
  const std::string before = sql(held);

  nodes[0]->signal(SIGCONT);
  EXPECT_EQ(cy.await(pb::ServerMessage::kSaving).saving().state(), pb::Saving::NOT_KEPT);
  EXPECT_EQ(bob.await_close().code(), pb::Refusal::TAKEN_OVER);
  EXPECT_EQ(stays.top_out().state(), pb::Saving::SAVED) << "nobody took that one over";
  EXPECT_EQ(stored({game, match}), 0U);
  EXPECT_EQ(sql(held), before);

  ask(ada_again, pb::ServerMessage::kSnapshot, [](auto& message) { message.mutable_pause(); });
  ada_again.act(pb::ACTION_LEFT);
  EXPECT_EQ(ada_again.top_out().state(), pb::Saving::SAVED);
  RawClient eve = player(1, "Eve");
  EXPECT_EQ(join_room(eve, "Lunch").members(0).name(), "Bob");
  expect_consistent();
}

TEST_F(ClusterFaults, GamesGoOnWhileTheDatabaseRestartsOrIsAwayForAMinute) {
  share_one_port();
  start_nodes(2);
  Crowd crowd(shared_port);
  add_every_habit(crowd);
  crowd.play_until([&] { return crowd.seen.room_matches > 0; });
  for (const int signal : {SIGINT, SIGQUIT}) {
    postgres.stop(signal);
    postgres.start();
    crowd.play_until([&, before = crowd.seen.saved.size()] { return crowd.seen.saved.size() > before + 3; });
  }

  postgres.stop(SIGQUIT);
  const std::size_t saved_before = crowd.seen.saved.size();
  crowd.play_for(repeats(60) * kSecond);
  EXPECT_TRUE(crowd.all_online());
  EXPECT_GT(crowd.seen.begun.size(), saved_before + 3) << "results are waiting";
  postgres.start();
  crowd.finish();

  EXPECT_THAT(crowd.seen.not_kept, IsEmpty());
  EXPECT_EQ(stored(crowd.seen.begun), crowd.seen.begun.size());
  EXPECT_EQ(crowd.seen.long_games_lost + crowd.seen.resumptions, 0);
  expect_consistent();
}

TEST_F(ClusterFaults, WhileTheDatabaseIsAwayANameThatTheNodeHasSeenComesBackAndPlaysOn) {
  start_nodes(1);
  std::optional<RawClient> ada = player(0, "Ada");
  const std::string game = ada->play(pb::MODE_SPRINT).game_id();
  postgres.stop(SIGQUIT);
  ada = player(0, "Ada");
  EXPECT_EQ(resume(*ada).game_id(), game);
  while (ada->act(pb::ACTION_DROP).ending() == pb::ENDING_NONE) {
  }
  EXPECT_EQ(ada->await(pb::ServerMessage::kSaving).saving().state(), pb::Saving::NOT_YET);
  const std::string next = ada->play().game_id();
  RawClient stranger(nodes[0]->port());
  EXPECT_EQ(refusal_of(stranger, hello_message("Stranger")), pb::Refusal::STORAGE_UNAVAILABLE);
  RawClient impostor(nodes[0]->port());
  pb::ClientMessage hello = hello_message("Ada");
  hello.mutable_hello()->set_secret("another secret altogether");
  EXPECT_EQ(refusal_of(impostor, hello), pb::Refusal::STORAGE_UNAVAILABLE);

  postgres.start();
  EXPECT_EQ(ada->await(pb::ServerMessage::kSaving).saving().game_id(), game);
  ada->top_out();
  EXPECT_EQ(stored({game, next}), 2U);
}

TEST_F(ClusterFaults, WhileTheDatabaseIsAwayAGuestComesBackToItsMatch) {
  start_nodes(2);
  RawClient ada = player(0, "Ada");
  create_room(ada, "Den");
  std::optional<RawClient> bob = player(1, "Bob");
  join_room(*bob, "Den", true);
  set_ready(ada);
  const std::string match = bob->await(pb::ServerMessage::kTable).table().game_id();
  postgres.stop(SIGQUIT);
  bob.reset();
  ASSERT_TRUE(eventually([&] { return metric(nodes[1]->port(), "tenwide_relayed_peers") == 0; }));

  RawClient back(nodes[1]->port());
  EXPECT_EQ(back.hello("Bob").resumable().game_id(), match);
  EXPECT_EQ(resume(back).game_id(), match);
  postgres.start();
}

TEST_F(ClusterFaults, WhoeverIsBetweenTwoNodesWhenTheDatabaseGoesStaysConnected) {
  start_nodes(2, "lease_seconds = 30");
  RawClient ada = player(0, "Ada");
  create_room(ada, "Den");
  RawClient bob = player(1, "Bob");
  join_room(bob, "Den");

  // The room's node gives Bob's place up only once his own can no longer take it.
  nodes[0]->signal(SIGSTOP);
  bob.send(play_request());
  // Its welcome shows that the node has looked Bob's place up.
  const RawClient later = player(1, "Cy");
  postgres.stop(SIGQUIT);
  nodes[0]->signal(SIGCONT);
  EXPECT_EQ(bob.await(pb::ServerMessage::kRefusal).refusal().request(), pb::ClientMessage::kPlay);
  bob.await(pb::ServerMessage::kLeft);
  const pb::Refusal cause = bob.await(pb::ServerMessage::kRefusal).refusal();
  EXPECT_EQ(cause.code(), pb::Refusal::STORAGE_UNAVAILABLE);
  EXPECT_FALSE(cause.fatal());

  postgres.start();
  ASSERT_TRUE(eventually([&] { return http_get(nodes[1]->port(), "/healthz").status == 200; }));
  bob.play();
  EXPECT_EQ(bob.top_out().state(), pb::Saving::SAVED);
}

TEST_F(ClusterFaults, TheLinkBetweenNodesRefusesAnyoneWhoIsNotANode) {
  start_nodes(1);
  RawClient listener = modern_player(0, "Ada");
  const std::string address = address_of(0);
  const auto port = static_cast<std::uint16_t>(std::stoi(address.substr(address.rfind(':') + 1)));
  const auto certificate = [&](const std::string& purpose) {
    return folder.write(purpose, sql("SELECT pem FROM certificates WHERE purpose = '" + purpose + "'"))
        .string();
  };
  // Returns whether anything but TLS's own refusal comes back.
  const auto is_answered = [&](const SocketOptions& options, const std::string& text, std::int64_t node = 1) {
    pb::ToHost greeting;
    greeting.set_node(node);
    pb::ToHost say;
    *say.mutable_act()->mutable_act() = act_of(pb::Moderate::SAY, "", text);
    RawSocket socket(port, options);
    socket.write(wire::frame_of(greeting) + wire::frame_of(say));
    const std::string answer = socket.read_some();
    return options.tls && !answer.empty();
  };
  EXPECT_FALSE(is_answered({}, "with no TLS"));
  EXPECT_FALSE(is_answered({.tls = true}, "with no certificate"));
  EXPECT_FALSE(
      is_answered({.tls = true, .certificate = certificate("clients")}, "with the one that clients see"));
  EXPECT_FALSE(is_answered({.tls = true, .certificate = certificate("nodes")}, "for another node", 2));
  EXPECT_TRUE(is_answered({.tls = true, .certificate = certificate("nodes")}, "from a node"));
  EXPECT_EQ(listener.await(pb::ServerMessage::kNotice).notice().text(), "from a node");
}

}  // namespace
}  // namespace tenwide::test
