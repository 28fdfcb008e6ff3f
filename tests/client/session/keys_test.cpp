// Presses and repeats on their way from the keys to the replay, and the countdown to a game.
#include <gtest/gtest.h>

#include "client/play/handling.hpp"
#include "common/replay/file.hpp"
#include "common/replay/performance.hpp"
#include "common/replay/playback.hpp"
#include "common/wire/frame.hpp"
#include "tests/client/session/fake_network.hpp"

namespace tenwide::test {
namespace {

using client::Key;

/// A person at a keyboard, in a solo game.
struct Typist {
  explicit Typist(const char* mode, ServerRelease server = ServerRelease::Current)
      : world(server), player(world.playing("Ann", {mode}, {.delay = 20}, {.countdown = true})) {}

  void pass(Millis duration) {
    for (; duration > 0; duration -= 10) {
      world.step(10);
      handling.advance_to(player.now());
    }
  }
  void press(Key key, Millis held = 20) {
    handling.press(key, player.now());
    pass(held);
    handling.release(key, player.now());
  }
  /// Four presses, of which two are faults: the second into the wall does nothing.
  void place_clumsily() {
    press(Key::Left);
    press(Key::Left, 400);
    press(Key::Left);
    press(Key::Space, 100);
  }
  [[nodiscard]] std::optional<rules::KeyCounts> counts() const { return player.model().table->seats[0].keys; }

  /// Ends the game, and gives its file.
  std::string top_out() {
    while (!player.model().table->result) press(Key::Space, 60);
    world.run_until([&] { return player.model().table->saving.has_value(); });
    player.session.download_replay(player.model().table->game_id);
    world.run_until([&] { return player.model().download->done; });
    return player.model().download->bytes;
  }

  FakeWorld world;
  FakeClient& player;
  client::Bindings bindings;
  client::Timing timing;
  client::Handling handling{player.session, bindings, timing, player.now()};
};

TEST(Keys, AreCountedLiveAndAlikeFromAReplayOfFormat1ThroughARestart) {
  Typist ann("marathon");
  ann.place_clumsily();
  EXPECT_EQ(ann.counts(), (rules::KeyCounts{4, 2}));

  ann.world.rig.restart(true);
  ann.world.run_until([&] { return ann.player.session.stays_paused(); });
  ann.player.session.pause(false);
  ann.pass(200);
  ann.place_clumsily();
  EXPECT_EQ(ann.counts(), (rules::KeyCounts{8, 4}));

  const std::string file = ann.top_out();
  EXPECT_EQ(file[8], 1) << "the format";
  const pb::Replay record = replay::from_file(file).value();
  ASSERT_TRUE(replay::verify(record));
  const replay::Performance played = replay::performance_of(record, 0);
  EXPECT_EQ(played.keys, (rules::KeyCounts{played.pieces + 6, 4}));
  EXPECT_EQ(played.keys, ann.counts());
}

TEST(Keys, AreUnknownOnceAnActionHasNotTold) {
  Typist ann("marathon");
  ann.place_clumsily();
  ann.player.act({rules::Action::Drop});
  const pb::Replay record = replay::from_file(ann.top_out()).value();
  EXPECT_TRUE(replay::verify(record));
  EXPECT_EQ(ann.counts(), std::nullopt);
  EXPECT_FALSE(record.seats(0).has_repeats());
  EXPECT_EQ(replay::performance_of(record, 0).kpp(), std::nullopt);
}

TEST(Keys, AServerOfRelease1IsToldOfNoneAndStartsAtOnce) {
  Typist ann("sprint", ServerRelease::V10);
  EXPECT_EQ(ann.player.session.starts_in(), 0);
  ann.place_clumsily();
  EXPECT_EQ(ann.player.served_board().locks, 1);
  EXPECT_EQ(ann.counts(), std::nullopt);
}

TEST(Countdown, IsOnlyForAModeThatIsRankedByTimeAndAClientThatAsks) {
  EXPECT_EQ(Typist("marathon").player.session.starts_in(), 0);
  FakeWorld world;
  EXPECT_EQ(world.playing("Bob", {"sprint"}).session.starts_in(), 0);
  EXPECT_EQ(Typist("dig").player.session.starts_in(), 1500);
}

TEST(Countdown, KeysActOnTheFirstPieceAtTheStart) {
  Typist ann("sprint");
  const rules::Board opening = ann.player.board();
  ASSERT_NE(opening.next.front(), rules::Piece::O);
  ann.handling.count_down(&opening.ruleset);
  for (const Key key : {Key::Up, Key::Z, Key::Z, Key::Space, Key::C}) ann.press(key);
  ann.handling.press(Key::Right, ann.player.now());
  ann.pass(1350);
  EXPECT_EQ(ann.player.board(), opening);

  while (ann.player.session.starts_in() > 0) ann.pass(10);
  const rules::Board first = ann.player.board();
  EXPECT_LE(first.time, 10);
  EXPECT_EQ(first.held, opening.falling->piece);
  EXPECT_EQ(first.falling->turns, 3);
  EXPECT_EQ(first.falling->pivot.x, opening.falling->pivot.x + 1) << "the direction is charged";
  ann.pass(700);
  EXPECT_EQ(ann.player.served_board().falling, ann.player.board().falling);
  EXPECT_EQ(ann.player.served_board().locks, 0);
}

TEST(Countdown, TheServerDropsActionsThatComeBeforeItsEnd) {
  Typist ann("sprint");
  const rules::Board opening = ann.player.served_board();
  for (const bool stamped : {true, false}) {
    pb::ClientMessage early;
    pb::Input& input = *early.mutable_inputs()->add_inputs();
    input.set_action(pb::ACTION_HOLD);
    if (stamped) input.set_stamp_ms(0);
    ann.player.wire->send(wire::frame_of(early));
    ann.pass(1200 * static_cast<Millis>(stamped) + 100);
    EXPECT_EQ(ann.player.served_board(), opening);
  }
}

}  // namespace
}  // namespace tenwide::test
