#include <gtest/gtest.h>

#include <random>

#include "common/bot/bot.hpp"
#include "common/replay/playback.hpp"
#include "server/hall/saved_game.hpp"
#include "tests/server/hall/client.hpp"

namespace tenwide::test {
namespace {

class OnlyNews : public testing::Test {
 protected:
  OnlyNews() {
    ann.play(pb::MODE_MARATHON);
    rig.wait(1500);
  }

  /// Returns how many snapshots that brings.
  std::size_t answers_to(pb::Action action, std::uint32_t stamp, std::uint32_t aim) {
    const std::size_t before = ann.inbox().count(Kind::kSnapshot);
    ann.send([&](pb::ClientMessage& message) {
      message.mutable_inputs()->set_only_news(true);
      pb::Input& input = *message.mutable_inputs()->add_inputs();
      input.set_seq(++seq);
      input.set_action(action);
      input.set_stamp_ms(stamp);
      input.set_aim(aim);
    });
    return ann.inbox().count(Kind::kSnapshot) - before;
  }

  HallRig rig;
  HallClient ann{rig, "Ann", 1000};
  std::uint32_t seq = 0;
};

TEST_F(OnlyNews, AMoveAndGravityAreNoneButAPingHasThemAnswered) {
  EXPECT_EQ(answers_to(pb::ACTION_LEFT, 1400, 0), 0U);
  rig.wait(3000);
  EXPECT_EQ(ann.inbox().count(Kind::kSnapshot), 1U);
  for (int ping = 0; ping < 2; ++ping) ann.send([](pb::ClientMessage& message) { message.mutable_ping(); });
  EXPECT_EQ(ann.inbox().count(Kind::kSnapshot), 2U);
  EXPECT_EQ(ann.snapshot().ack(), 1U);
}

TEST_F(OnlyNews, ANewPreviewIs) {
  EXPECT_EQ(answers_to(pb::ACTION_HOLD, 1400, 0), 1U);
  EXPECT_EQ(answers_to(pb::ACTION_DROP, 1450, ann.snapshot().aim()), 1U);
  rig.wait(30'000);
  EXPECT_EQ(ann.snapshot().locks(), 2U) << "and so is a piece that locks by itself";
}

TEST_F(OnlyNews, AWrongGuessIs) {
  EXPECT_EQ(answers_to(pb::ACTION_LEFT, 100, 0), 1U) << "too late";
  EXPECT_EQ(answers_to(pb::ACTION_LEFT, 1400, 7), 1U) << "another piece's";
  EXPECT_EQ(answers_to(pb::ACTION_LEFT, 9000, 0), 1U) << "too early";
}

TEST(SavedGame, ItsStateIsWhereItsEventsLeadInEveryMode) {
  std::mt19937 random(5);
  int compared = 0;
  for (const rules::SharedRuleset& ruleset : modes::built_in().all()) {
    const rules::Seed seed{random(), random()};
    rules::Match match(ruleset, seed, 1);
    hall::EventLog log;
    for (Millis time = 0; match.board(0).locks < 80 && !match.board(0).over();) {
      std::vector<rules::Action> actions =
          bot::choose_move(bot::Level::Expert, match.board(0)).value().actions;
      if (random() % 9 == 0) actions = {rules::Action::Hold, rules::Action::Left, rules::Action::Right};
      for (const rules::Action action : actions) {
        time += static_cast<Millis>(random() % 90);
        match.advance(0, time, time);
        match.apply(0, action, time, rules::Keying::Press);
      }
      for (const rules::SeatEvent& logged : match.events()) log.append(logged.event);
      match.forget_events();
      store::Progress progress{
          .seed = seed, .time = time, .events = {log.size()}, .state = hall::state_of(match, log)};
      if (progress.state.empty() || match.board(0).over()) continue;
      const hall::SavedGame saved = hall::saved_game(progress, ruleset).value();
      ASSERT_EQ(saved.game, match.games().front()) << ruleset->id.key;
      ASSERT_EQ(saved.keys, match.key_counter(0));
      ASSERT_EQ(saved.log.last_time(), log.last_time());
      ++compared;
    }
  }
  EXPECT_GT(compared, 100);
}

TEST(SavedGame, ALongOneGoesOnAfterEachRestartAndItsReplayVerifies) {
  HallRig rig;
  HallClient(rig, "Ann", 0, true).play(pb::MODE_MARATHON);
  std::string game_id;
  for (int restarts = 1; restarts <= 3; ++restarts) {
    rig.restart(true);
    HallClient ann(rig, "Ann", 0, true);
    ann.resume();
    ann.pause(false);
    ann.clear_lines(20 * restarts);
    game_id = ann.table().game_id();
    if (restarts == 3) ann.resign();
  }
  const pb::Replay stored = HallClient(rig, "").replay(game_id);
  EXPECT_GE(stored.seats(0).standing().lines(), 60U);
  EXPECT_TRUE(replay::verify(stored));
}

}  // namespace
}  // namespace tenwide::test
