#include <gtest/gtest.h>

#include <algorithm>
#include <iostream>
#include <map>
#include <random>

#include "client/play/game_clock.hpp"
#include "common/bot/bot.hpp"
#include "common/wire/snapshot.hpp"
#include "tests/client/session/fake_network.hpp"
#include "tests/support/modes.hpp"
#include "tests/support/repeats.hpp"

namespace tenwide::test {
namespace {

using rules::Action;

struct Tally {
  int games = 0;
  int locks = 0;
  int timed_locks = 0;
  int differing = 0;
};

/// Plays like a hurried person: thinks, steers, and often slides a piece at the last moment and lets it lock
/// by itself. Compares each lock as it was first shown with the server's.
class HurriedPlayer {
 public:
  HurriedPlayer(FakeWorld& world, FakeClient& client, const rules::ModeId& mode, int level)
      : world_(world), client_(client), mode_(mode), level_(level) {
    client.wire->on_served = [this](pb::ServerMessage& message) {
      if (message.snapshot().has_ack())
        note(served_, wire::read_snapshot(message.snapshot(), test::mode(mode_.key)).value());
    };
  }

  Tally play(int locks) {
    while (tally_.locks < locks && tally_.games < 200) {
      client_.session.play(mode_);
      world_.run_until([&] { return client_.session.own_board() != nullptr; });
      ++tally_.games;
      seen_.clear();
      served_.clear();
      warm_up();
      const int first = client_.board().locks;
      while (!client_.board().over() && client_.board().locks - first < locks - tally_.locks) play_piece();
      client_.session.resign();
      world_.run_until([&] { return client_.model().table->result.has_value(); });
      for (const auto& [number, lock] : seen_) {
        if (number <= first || !served_.contains(number)) continue;
        ++tally_.locks;
        if (served_[number] != lock) ++tally_.differing;
      }
    }
    return tally_;
  }

 private:
  using Locks = std::map<int, std::pair<rules::Lock, rules::Field>>;

  static void note(Locks& locks, const rules::Board& board) {
    if (board.last_lock && !locks.contains(board.locks)) locks[board.locks] = {*board.last_lock, board.field};
  }

  void warm_up() {
    while (!client_.board().over() && client_.board().level() < level_) {
      place_piece(client_);
      const int frames = client_.board().level() < 7 ? 20 : 4;
      for (int frame = 0; frame < frames; ++frame) world_.step(100);
    }
  }

  void act(Action action) {
    client_.act({action});
    note(seen_, client_.board());
  }

  /// Returns false if the piece locks meanwhile.
  bool linger(Millis duration) {
    const int locks = client_.board().locks;
    for (Millis spent = 0; spent < duration && client_.board().locks == locks; spent += FakeWorld::kFrame) {
      world_.step();
      note(seen_, client_.board());
    }
    return client_.board().locks == locks && !client_.board().over();
  }

  void play_piece() {
    if (!linger(1 + static_cast<Millis>(random_() % 200)) || !client_.board().falling) return;
    const bot::Move move = bot::choose_move(bot::Level::Expert, client_.board()).value();
    const int locks = client_.board().locks;
    for (const Action action : move.actions) {
      if (action != Action::Drop && client_.board().locks == locks) act(action);
    }
    if (client_.board().locks != locks || !client_.board().falling) return;
    if (random_() % 8 != 0) return act(Action::Drop);

    for (int row = 0; row < rules::kVisibleRows; ++row) act(Action::Soft);
    const auto at = client_.board().falling;
    act(Action::Left);
    const bool slid = client_.board().falling != at;
    const Millis left = client_.board().step_due - client_.board().time;
    if (client_.board().locks == locks && linger(left - 2 * FakeWorld::kFrame) && slid) act(Action::Right);
    if (client_.board().locks == locks && !linger(3000)) ++tally_.timed_locks;
  }

  FakeWorld& world_;
  FakeClient& client_;
  rules::ModeId mode_;
  int level_;
  std::mt19937 random_{7};
  Locks seen_;
  Locks served_;
  Tally tally_;
};

void expect_no_lock_to_differ(const rules::ModeId& mode, int level) {
  FakeWorld world;
  world.rig.storage_fails = true;  // Hours of checkpoints would be most of the test's time.
  const Tally tally =
      HurriedPlayer(world, world.add("Ada", kRoughWeather), mode, level).play(test::repeats(10'000));
  std::cout << tally.differing << " of " << tally.locks << " locks differ; " << tally.timed_locks
            << " were timed\n";
  EXPECT_GE(tally.locks, test::repeats(10'000));
  EXPECT_EQ(tally.differing, 0);
  EXPECT_GT(tally.timed_locks, test::repeats(500));
}

TEST(Prediction, NoneOfTenThousandClassicLocksDiffersOnARoughLink) {
  expect_no_lock_to_differ(rules::ModeId{"classic"}, 1);
}

TEST(Prediction, NoneOfTenThousandLocksDiffersAtTheFastestLevel) {
  expect_no_lock_to_differ(rules::ModeId{"versus"}, 15);
}

TEST(Prediction, NoLockDiffersAt300Ms) {
  FakeWorld world;
  world.rig.storage_fails = true;
  const Tally tally =
      HurriedPlayer(world, world.add("Ada", {.delay = 150, .jitter = 30}), {"marathon"}, 8).play(1000);
  EXPECT_GE(tally.locks, 1000);
  EXPECT_EQ(tally.differing, 0);
}

TEST(Prediction, LocksDoDifferWithoutTheTrail) {
  FakeWorld world;
  FakeClient& client = world.add("Ada", kRoughWeather);
  client.wire->on_sent = [](pb::ClientMessage& message) {
    if (message.has_hello()) message.mutable_hello()->set_trail_ms(0);
  };
  EXPECT_GT(HurriedPlayer(world, client, rules::ModeId{"classic"}, 1).play(200).differing, 0);
}

TEST(Prediction, AMoveShowsBeforeTheServerHasIt) {
  FakeWorld world;
  FakeClient& ada = world.playing("Ada", {"classic"});
  ada.act({Action::Left});
  EXPECT_EQ(ada.board().falling->pivot.x, 4);
  EXPECT_EQ(ada.served_board().falling->pivot.x, 5);
  world.run(600);
  EXPECT_EQ(ada.served_board().falling->pivot.x, 4);
  EXPECT_NEAR(ada.model().link.ping.value(), 220, 30);
}

TEST(Prediction, KeysWaitForAPieceThatIsNotKnownYet) {
  FakeWorld world;
  FakeClient& ada = world.playing("Ada", {"classic"});
  ada.act({Action::Drop, Action::Drop});
  ASSERT_FALSE(ada.board().falling);
  ada.act({Action::Left, Action::Left, Action::Drop, Action::Drop});
  world.run(1000);
  EXPECT_EQ(ada.served_board().locks, 3) << "a second blind drop is not kept";
  EXPECT_EQ(ada.served_board().last_lock->placement.pivot.x, 3);
}

TEST(Prediction, AfterAnOutageItConvergesAndNoLateDropLandsOnTheNextPiece) {
  FakeWorld world;
  FakeClient& ada = world.playing("Ada", {"marathon"});
  for (int row = 0; row < 20; ++row) ada.act({Action::Soft});
  world.run(470);
  // The server locks the resting piece where it lies, and then hears of a slide and two drops.
  ada.wire->held_until = world.rig.now() + 3000;
  const rules::Placement resting = ada.board().falling.value();
  ada.act({Action::Left, Action::Drop, Action::Drop});
  ASSERT_EQ(ada.board().locks, 2);
  world.run(2000);
  EXPECT_TRUE(ada.model().link.stalled);

  world.run(2000);
  EXPECT_FALSE(ada.model().link.stalled);
  EXPECT_EQ(ada.served_board().locks, 1);
  EXPECT_EQ(ada.served_board().last_lock->placement, resting);
  EXPECT_EQ(ada.board().field, ada.served_board().field);
  EXPECT_EQ(ada.board().aim, ada.served_board().aim);

  ada.act({Action::Drop});
  const rules::Field seen = ada.board().field;
  world.run(500);
  EXPECT_EQ(ada.served_board().field, seen);
}

/// How far the game has run ahead of the server's clock, at its least and at its most.
std::pair<Millis, Millis> drift_of(Millis clock_percent, bool silent) {
  FakeWorld world;
  FakeClient& ada = world.add("Ada");
  ada.clock_percent = clock_percent;
  Millis start = 0;
  std::pair<Millis, Millis> drift{0, -1000};
  Millis latest = 0;
  ada.wire->on_served = [&](pb::ServerMessage& message) {
    if (message.has_table()) start = world.rig.now();
    if (!message.has_snapshot()) return;
    latest = message.snapshot().time_ms();
    const Millis lead = latest - (world.rig.now() - start);
    drift = {std::min(drift.first, lead), std::max(drift.second, lead)};
  };
  ada.session.play({"classic"});
  world.run_until([&] { return ada.session.own_board() != nullptr; });
  ada.frozen = silent;
  for (int turn = 0; turn < 100; ++turn) {
    if (!silent) ada.act({turn % 2 == 0 ? Action::Left : Action::Right});
    world.run(400);
  }
  EXPECT_GT(latest, 38'000);
  return drift;
}

TEST(Prediction, AWrongOrSilentClockMovesTheGameByNoMoreThanTheTrail) {
  for (const auto& [percent, silent] : {std::pair(50, false), std::pair(200, false), std::pair(100, true)}) {
    const auto [least, most] = drift_of(percent, silent);
    EXPECT_GE(least, -1000 - FakeWorld::kFrame) << percent;
    EXPECT_LE(most, 100) << percent;
  }
}

TEST(Prediction, GravitySendsAtMostTenEmptyInputsASecondForSpectators) {
  int inputs = 0;  // It outlives the session, which sends as it closes.
  FakeWorld world;
  FakeClient& ada = world.playing("Ada", {"versus"});
  world.add("").session.watch("Ada");
  while (ada.board().level() < 10) {
    place_piece(ada);
    for (int frame = 0; frame < 5; ++frame) world.step(100);
    ASSERT_FALSE(ada.board().over());
  }
  place_piece(ada);
  world.step();
  ada.wire->on_sent = [&](pb::ClientMessage& message) { inputs += message.inputs().inputs_size(); };
  world.run(800);
  EXPECT_GE(inputs, 5);
  EXPECT_LE(inputs, 8);
}

TEST(GameClock, NeverGoesBackAndSettlesOnTheQuickestSnapshot) {
  client::GameClock clock;
  std::mt19937 random(3);
  clock.observe(0, 1500);
  Millis last = 0;
  for (Millis now = 1500; now < 30'000; now += 10) {
    if (now % 200 == 0)
      clock.observe(now - 1100 - static_cast<Millis>(random() % 4 == 0 ? 0 : random() % 400), now);
    const Millis time = clock.read(now);
    ASSERT_GE(time, last);
    ASSERT_LE(time, now - 1100);
    last = time;
  }
  EXPECT_EQ(clock.read(30'000), 28'900);
}

}  // namespace
}  // namespace tenwide::test
