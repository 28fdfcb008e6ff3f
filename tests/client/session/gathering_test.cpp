#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "common/rules/match.hpp"
#include "common/wire/board_changes.hpp"
#include "tests/client/session/fake_network.hpp"

namespace tenwide::test {
namespace {

constexpr Weather kNear{.delay = 10};

/// Counts the snapshots of its own board that a client is sent.
struct AnswerCount {
  explicit AnswerCount(FakeClient& client) {
    client.wire->on_served = [this](const pb::ServerMessage& message) {
      count += message.snapshot().has_ack() ? 1 : 0;
    };
  }
  int count = 0;
};

void tap_four_keys_and_drop(FakeWorld& world, FakeClient& player) {
  for (const rules::Action action :
       {rules::Action::Left, rules::Action::Clockwise, rules::Action::Left, rules::Action::Left}) {
    player.act({action});
    world.run(64);
  }
  player.act({rules::Action::Drop});
  world.run(240);
}

TEST(Gathering, APieceThatNobodyWatchesTakesOneWriteAndOneAnswer) {
  FakeWorld world;
  FakeClient& ada = world.playing("Ada", {"marathon"}, kNear);
  const AnswerCount answers(ada);
  ada.wire->writes = 0;
  for (int piece = 0; piece < 5; ++piece) tap_four_keys_and_drop(world, ada);
  EXPECT_EQ(ada.wire->writes, 5);
  EXPECT_EQ(answers.count, 5);
  EXPECT_EQ(ada.served_board().field, ada.board().field);
}

TEST(Gathering, ASpectatorSeesEachMoveSoonAndThePlayerIsStillSparedAnswers) {
  FakeWorld world;
  FakeClient& ada = world.playing("Ada", {"marathon"}, kNear);
  FakeClient& watcher = world.add("", kNear);
  watcher.session.watch("Ada");
  world.run(1050);
  const AnswerCount answers(ada);
  for (const rules::Action action : {rules::Action::Left, rules::Action::Left, rules::Action::Clockwise}) {
    ada.act({action});
    world.run(96);
    EXPECT_EQ(watcher.model().table->seats[0].board->falling, ada.board().falling);
  }
  EXPECT_LE(answers.count, 1);
  world.run(800);
  EXPECT_EQ(watcher.model().table->seats[0].board->falling, ada.board().falling) << "gravity should show too";
}

TEST(Gathering, AReleaseOneServerAndAProgramSendEachInputAtOnce) {
  for (const bool old_server : {true, false}) {
    FakeWorld world(old_server ? ServerRelease::V10 : ServerRelease::Current);
    FakeClient& ada = world.playing("Ada", {"marathon"}, kNear, {.bot = !old_server});
    const AnswerCount answers(ada);
    tap_four_keys_and_drop(world, ada);
    EXPECT_EQ(answers.count, 5);
  }
}

TEST(Gathering, FivePreviewsNeverRunDryAtSevenPiecesASecondAnd300Ms) {
  FakeWorld world;
  FakeClient& ada = world.playing("Ada", {"marathon"}, {.delay = 150});
  std::size_t fewest = 5;
  ada.wire->on_served = [](const pb::ServerMessage& message) {
    EXPECT_LE(message.snapshot().next().size(), 5U);
  };
  for (int piece = 0; piece < 100; ++piece) {
    place_piece(ada);
    fewest = std::min(fewest, ada.board().next.size());
    world.run(128);
  }
  EXPECT_EQ(ada.board().locks, 100);
  EXPECT_GE(fewest, 2U);
}

TEST(BoardChanges, ShowEveryoneWhatSnapshotsShowAnOlderClient) {
  FakeWorld world;
  std::vector<FakeClient*> players;
  for (const char* const name : {"Ada", "Bob", "Cy", "Di"}) {
    players.push_back(&world.add(name, kNear));
    players.back()->session.join_room("Den", true, rules::ModeId{"versus"});
  }
  FakeClient& current = world.add("", kNear);
  FakeClient& older = world.add("", kNear);
  older.wire->server = ServerRelease::V10;
  int changes = 0;
  current.wire->on_served = [&](const pb::ServerMessage& message) {
    changes += message.has_board_changes() ? 1 : 0;
  };
  world.run(3500);
  for (FakeClient* const watcher : {&current, &older}) watcher->session.watch_room("Den");

  int garbage = 0;
  for (int round = 0; round < 240 && !players[0]->model().table->result; ++round) {
    // For a while it is sent nothing, and later its link drops.
    current.wire->behind = round >= 40 && round < 50;
    if (round == 80) current.wire->cut();
    for (int turn = 0; turn < 2; ++turn) {
      FakeClient& player = *players[turn == 0 ? 0 : round % players.size()];
      if (player.board().falling) place_piece(player);
    }
    world.run(320);
    if (current.wire->behind || (round >= 80 && round < 84)) continue;
    for (std::size_t seat = 0; seat < players.size(); ++seat) {
      const rules::Board& expected = *older.model().table->seats[seat].board;
      rules::Board seen = *current.model().table->seats[seat].board;
      seen.ruleset = expected.ruleset;
      seen.step_due = expected.step_due;
      seen.time = expected.time;
      ASSERT_EQ(seen, expected) << "round " << round << ", seat " << seat;
      garbage += expected.pending_rows();
    }
  }
  EXPECT_GT(changes, 100);
  EXPECT_GT(garbage, 0);
}

TEST(BoardChanges, ReachEverySeatOfAFullRoomAndSurviveDamage) {
  const wire::BoardNumbers before{{500, 7}, {{{1, 2, 3}, {}}}};
  const wire::BoardNumbers after{{900, 0, 1}, {{{8, 1, 3}, {35}}}};
  std::vector seats(rules::kMaxSeats, before);
  pb::BoardChanges changes;
  for (std::size_t seat = 0; seat < seats.size(); ++seat) wire::append_change(changes, seat, before, after);
  ASSERT_TRUE(wire::apply_changes(changes, seats));
  EXPECT_EQ(seats, std::vector(rules::kMaxSeats, after));

  std::mt19937_64 random(3);
  int refused = 0;
  for (int round = 0; round < 300; ++round) {
    pb::BoardChanges damaged = changes;
    damaged.set_numbers(static_cast<int>(random() % 30),
                        static_cast<std::int64_t>(random()) >> (random() % 64));
    std::ranges::fill(seats, before);
    refused += wire::apply_changes(damaged, seats) ? 0 : 1;
    for (std::size_t seat = 0; seat < 3; ++seat)
      EXPECT_LE(wire::snapshot_of(seats[seat]).field().size(), 21'000U);
  }
  EXPECT_GT(refused, 0);
}

}  // namespace
}  // namespace tenwide::test
