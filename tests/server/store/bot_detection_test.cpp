#include "common/replay/bot_detection.hpp"

#include "common/bot/bot.hpp"
#include "common/replay/playback.hpp"
#include "common/wire/values.hpp"
#include "tests/server/store/rig.hpp"
#include "tests/server/store/script.hpp"
#include "tests/support/modes.hpp"

namespace tenwide::store {
namespace {

using rules::Action;

pb::Flag status(const Script& script, const rules::SharedRuleset& mode = test::mode("marathon")) {
  const pb::Replay replay = scripted_game(1, "Ada", script, mode).replay;
  EXPECT_TRUE(replay::verify(replay));
  return replay::detect_bots(replay).at(0);
}

Script::Timing alternating(Millis one, Millis other) {
  return [=](int piece) { return piece % 2 == 0 ? one : other; };
}

/// A classic game of 100 pieces. `steer` is given the keys that place each piece, and presses what it likes.
class SteeredGame {
 public:
  template <typename Steer>
  explicit SteeredGame(const Steer& steer) {
    pb::ReplaySeat& seat = *replay.add_seats();
    game_.emplace(replay::opening_game(replay).value());
    for (int piece = 0; piece < 100; ++piece) {
      std::vector<Action> keys = bot::choose_move(bot::Level::Novice, game_->board()).value().actions;
      keys.pop_back();
      steer(*this, keys);
      while (game_->board().locks == piece) game_->advance_to(game_->next_timer().value());
    }
    writer_.append(*seat.mutable_events(), {game_->board().time, rules::Ending::Resigned});
    game_->end(rules::Ending::Resigned);
    *seat.mutable_standing() = wire::standing_of(game_->board());
  }

  void press(Millis after, Action action) {
    const rules::Event event{game_->board().time + after, action};
    rules::play_event(*game_, event);
    writer_.append(*replay.mutable_seats(0)->mutable_events(), event);
  }

  pb::Replay replay = empty_replay(1, test::mode("classic"));

 private:
  std::optional<rules::Game> game_;
  replay::EventWriter writer_;
};

TEST(Judge, FlagsOverTenPiecesASecond) {
  EXPECT_EQ(status({.drop_interval = alternating(60, 140)}), pb::FLAG_NONE);
  EXPECT_EQ(status({.drop_interval = alternating(60, 139)}), pb::FLAG_SPEED);
  EXPECT_EQ(status({.drop_interval = always(0), .drop_delay = always(0)}, test::mode("sprint")),
            pb::FLAG_SPEED);
}

TEST(Judge, FlagsKeysWithinAMillisecondOnOverNinetyPercentOfPieces) {
  const auto instant_on = [](int pieces) {
    return Script{.pieces = 100, .drop_delay = [=](int piece) { return piece < pieces ? 1 : 2; }};
  };
  EXPECT_EQ(status(instant_on(90)), pb::FLAG_NONE);
  EXPECT_EQ(status(instant_on(91)), pb::FLAG_INSTANT_KEYS);
}

TEST(Judge, FlagsAPaceThatVariesByUnderFifteenPercent) {
  EXPECT_EQ(status({.drop_interval = alternating(424, 576)}), pb::FLAG_NONE);
  EXPECT_EQ(status({.drop_interval = alternating(426, 574)}), pb::FLAG_STEADY_PACE);
  EXPECT_EQ(status({.pieces = 100, .drop_interval = [](int piece) { return piece == 0 ? 5000 : 200; }}),
            pb::FLAG_STEADY_PACE);
}

TEST(Judge, LeavesShortGamesAloneUnlessTheyAreFinishedAgainstTheClock) {
  EXPECT_EQ(status({.pieces = 99, .drop_interval = always(60)}), pb::FLAG_NONE);
  EXPECT_EQ(status({.pieces = 100, .drop_interval = always(60)}), pb::FLAG_SPEED);

  pb::Replay sprint =
      scripted_game(1, "Ada", {.pieces = 20, .drop_interval = always(60)}, test::mode("sprint")).replay;
  EXPECT_EQ(replay::detect_bots(sprint).at(0), pb::FLAG_NONE);
  sprint.mutable_seats(0)->mutable_standing()->set_ending(pb::ENDING_GOAL);
  EXPECT_EQ(replay::detect_bots(sprint).at(0), pb::FLAG_SPEED);
}

TEST(Judge, JudgesEachSeatThatClaimsToBeAPerson) {
  pb::Replay match = scripted_match(1, "Ada", {}, "Tin", hasty_script()).replay;
  EXPECT_THAT(replay::detect_bots(match), testing::ElementsAre(pb::FLAG_NONE, pb::FLAG_SPEED));
  match.mutable_seats(1)->mutable_standing()->set_bot(true);
  EXPECT_THAT(replay::detect_bots(match), testing::Each(pb::FLAG_NONE));
}

TEST(Judge, DoesNotTakeGravitysPaceForAProgram) {
  const SteeredGame never_drops([](SteeredGame& game, const std::vector<Action>& keys) {
    for (const Action key : keys) game.press(40, key);
  });
  EXPECT_EQ(replay::detect_bots(never_drops.replay).at(0), pb::FLAG_NONE);
}

TEST(Judge, StartsAfreshAfterAPieceThatLocksByItself) {
  const SteeredGame all_at_once([](SteeredGame& game, const std::vector<Action>& keys) {
    for (const Action key : keys) game.press(0, key);
    game.press(0, Action::Soft);
  });
  EXPECT_EQ(replay::detect_bots(all_at_once.replay).at(0), pb::FLAG_INSTANT_KEYS);
}

TEST(Judge, TakesARunOfShiftsOrSoftDropsForOneKey) {
  // A finished sprint is judged at any length, so these pieces need not be placed well.
  const auto verdict_on = [](const std::vector<Action>& keys) {
    pb::Replay replay = empty_replay(1, test::mode("sprint"));
    pb::ReplaySeat& seat = *replay.add_seats();
    replay::EventWriter writer;
    for (const Millis time : {500, 1000, 1500}) {
      for (const Action key : keys) writer.append(*seat.mutable_events(), {time, key});
      writer.append(*seat.mutable_events(), {time, Action::Drop});
    }
    seat.mutable_standing()->set_ending(pb::ENDING_GOAL);
    seat.mutable_standing()->set_pieces(3);
    seat.mutable_standing()->set_time_ms(1500);
    return replay::detect_bots(replay).at(0);
  };
  using enum Action;
  EXPECT_EQ(verdict_on({Left, Left, Left}), pb::FLAG_NONE);
  EXPECT_EQ(verdict_on({Right, Right, Right}), pb::FLAG_NONE);
  EXPECT_EQ(verdict_on({Soft, Soft, Soft}), pb::FLAG_NONE);
  EXPECT_EQ(verdict_on({Left, Left, Right}), pb::FLAG_INSTANT_KEYS);
  EXPECT_EQ(verdict_on({Clockwise, Clockwise}), pb::FLAG_INSTANT_KEYS);
}

}  // namespace
}  // namespace tenwide::store
