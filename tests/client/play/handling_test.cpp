#include "client/play/handling.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <vector>

#include "client/native/settings.hpp"
#include "tests/client/session/fake_network.hpp"
#include "tests/support/modes.hpp"

namespace tenwide::test {
namespace {

using client::Key;

struct KeyEvent {
  Millis when;
  Key key;
  bool down;
};

/// Handling on a game with no server, fed as a window feeds it: each frame's events, then the frame.
struct Desk {
  explicit Desk(const rules::SharedRuleset& mode = test::mode("classic"), client::Timing chosen = {})
      : field(mode, {1, 2}, 0), timing(chosen) {}

  void feed(const std::vector<KeyEvent>& events, Millis end, int frames_a_second = 60) {
    auto next = events.begin();
    for (Millis frame = 1, start = now; now < end; ++frame) {
      now = std::min(end, start + frame * 1000 / frames_a_second);
      for (; next != events.end() && next->when <= now; ++next) {
        if (next->down) {
          handling.press(next->key, next->when);
        } else {
          handling.release(next->key, next->when);
        }
      }
      handling.advance_to(now);
    }
  }

  [[nodiscard]] int column() const { return field.board().falling.value().pivot.x; }
  [[nodiscard]] bool can_move(int columns) const {
    const rules::Board& board = field.board();
    return board.ruleset->rotation().fits(board.field, board.falling.value().moved({columns, 0}));
  }

  client::HandlingPreview field;
  client::Bindings bindings;
  client::Timing timing;
  client::Handling handling{field, bindings, timing, 0};
  Millis now = 0;
};

std::vector<KeyEvent> random_typing(unsigned seed, Millis end) {
  constexpr std::array kTyped{Key::Left, Key::Right, Key::Up, Key::Z, Key::Down, Key::Space, Key::C};
  std::mt19937 random(seed);
  std::vector<KeyEvent> events;
  for (Millis when = 1; when < end; when += static_cast<Millis>(random() % 120)) {
    events.push_back({when, kTyped[random() % kTyped.size()], random() % 2 == 0});
  }
  return events;
}

TEST(Handling, TheSameKeysGiveTheSameFieldAtAnyFrameRate) {
  constexpr Millis kEnd = 12'000;
  for (const client::Timing timing :
       {client::Timing{}, client::Timing{80, 0, 0, 100}, client::Timing{0, 7, 3, 0}}) {
    for (const rules::SharedRuleset& mode : {test::mode("classic"), test::mode("marathon")}) {
      const std::vector<KeyEvent> events = random_typing(timing.repeat_delay, kEnd);
      Desk at_60(mode, timing);
      at_60.feed(events, kEnd, 60);
      EXPECT_GT(at_60.field.board().locks, 2);
      for (const int rate : {30, 144}) {
        Desk other(mode, timing);
        other.feed(events, kEnd, rate);
        EXPECT_EQ(other.field.board(), at_60.field.board()) << rate;
      }
    }
  }
}

TEST(Handling, PressesWithinAFrameKeepTheirOrder) {
  Desk move_first;
  move_first.feed({{3, Key::Left, true}, {3, Key::Space, true}, {4, Key::Left, false}}, 16);
  EXPECT_EQ(move_first.field.board().last_lock.value().placement.pivot.x, 4);
  EXPECT_EQ(move_first.column(), 5);

  Desk drop_first;
  drop_first.feed({{3, Key::Space, true}, {3, Key::Left, true}, {4, Key::Left, false}}, 16);
  EXPECT_EQ(drop_first.field.board().last_lock.value().placement.pivot.x, 5);
  EXPECT_EQ(drop_first.column(), 4);
}

TEST(Handling, ATapShorterThanAFrameIsNotLost) {
  Desk desk;
  desk.feed({{5, Key::Left, true}, {5, Key::Left, false}, {6, Key::Left, true}, {7, Key::Left, false}}, 500,
            30);
  EXPECT_EQ(desk.column(), 3);
}

TEST(Handling, RepeatsComeAfterTheDelayAndThenAtTheInterval) {
  Desk desk(test::mode("classic"), {.repeat_delay = 100, .repeat_interval = 40});
  desk.feed({{10, Key::Left, true}}, 109);
  EXPECT_EQ(desk.column(), 4);
  desk.feed({}, 110);
  EXPECT_EQ(desk.column(), 3);
  desk.feed({}, 149);
  EXPECT_EQ(desk.column(), 3);
  desk.feed({}, 150);
  EXPECT_EQ(desk.column(), 2);
}

TEST(Handling, AnIntervalOfZeroGoesStraightToTheWallOrTheFloor) {
  Desk desk(test::mode("classic"), {.repeat_delay = 100, .repeat_interval = 0, .soft_drop_interval = 0});
  desk.feed({{10, Key::Right, true}, {109, Key::Down, true}}, 110);
  EXPECT_FALSE(desk.can_move(1));
  EXPECT_EQ(rules::kClassicRotation.bottom(*desk.field.board().falling), 0);
  EXPECT_EQ(desk.field.board().locks, 0);
}

TEST(Handling, HoldRightTapLeftGoesBackToTheRightWall) {
  for (const int interval : {0, 30}) {
    Desk desk(test::mode("classic"), {.repeat_interval = interval});
    desk.feed({{10, Key::Right, true}, {500, Key::Left, true}}, 540);
    EXPECT_TRUE(desk.can_move(1));
    desk.feed({{550, Key::Left, false}}, 590);
    EXPECT_FALSE(desk.can_move(1));
  }
}

TEST(Handling, OneOfTwoKeysForAMoveCanBeLetGo) {
  Desk desk;
  desk.feed({{10, Key::Right, true}, {20, Key::PadRight, true}, {30, Key::PadRight, false}}, 500);
  EXPECT_FALSE(desk.can_move(1));
}

TEST(Handling, NoKeySticksAfterLosingFocusOrAGamepad) {
  Desk desk;
  desk.feed({{10, Key::Left, true}}, 20);
  desk.handling.lose_focus(20);
  desk.feed({}, 500);
  EXPECT_EQ(desk.column(), 4);
  desk.feed({{510, Key::PadRight, true}}, 520);
  desk.handling.unplug_gamepad(520);
  desk.feed({}, 900);
  EXPECT_EQ(desk.column(), 5);
  desk.feed({{910, Key::Left, true}}, 920);
  EXPECT_EQ(desk.column(), 4) << "a key whose release was never seen works again";
}

TEST(Handling, LosingFocusPausesASoloGame) {
  FakeWorld world;
  FakeClient& ada = world.playing("Ada", {"classic"});
  const client::Settings settings;
  client::Handling handling(ada.session, settings.bindings, settings.timing, ada.now());
  handling.press(Key::Left, ada.now());
  handling.lose_focus(ada.now());
  world.run(500);
  EXPECT_TRUE(ada.model().table->seats[0].paused);
  ada.session.pause(false);
  world.run(900);
  handling.advance_to(ada.now());
  EXPECT_EQ(ada.board().falling.value().pivot.x, 4);
}

TEST(Handling, HoldingTheDropKeyDropsOnePiece) {
  Desk desk;
  desk.feed({{10, Key::Space, true}, {600, Key::Space, true}, {630, Key::Space, true}}, 3000);
  EXPECT_EQ(desk.field.board().locks, 1);
}

TEST(Handling, ADropJustAfterAPieceLockedByItselfIsIgnored) {
  Desk desk(test::mode("marathon"), {.soft_drop_interval = 0});
  desk.feed({{10, Key::Down, true}, {20, Key::Down, false}}, 520);
  ASSERT_EQ(desk.field.board().locks, 1);
  desk.feed({{560, Key::Space, true}, {600, Key::Space, false}}, 690);
  EXPECT_EQ(desk.field.board().locks, 1);
  desk.feed({{700, Key::Space, true}, {710, Key::Space, false}, {720, Key::Space, true}}, 730);
  EXPECT_EQ(desk.field.board().locks, 3) << "the guard has passed, and the key's own lock starts none";
}

TEST(Handling, ANewPieceNeedsANewPressOfSoftDrop) {
  for (const Key next_piece : {Key::Space, Key::C}) {
    for (const bool carries_over : {false, true}) {
      Desk desk(test::mode("marathon"), {.soft_drop_interval = 0, .soft_drop_carries_over = carries_over});
      const auto height = [&] { return desk.field.board().falling.value().pivot.y; };
      desk.feed({{10, Key::Down, true}, {50, next_piece, true}, {90, Key::Down, false}}, 100);
      EXPECT_EQ(height() < 10, carries_over);
      desk.feed({{110, Key::Down, true}}, 120);
      EXPECT_LT(height(), 10);
    }
  }
}

TEST(Handling, SoftDropEndsWithAPieceThatLocksByItself) {
  Desk desk(test::mode("marathon"), {.soft_drop_interval = 0});
  desk.feed({{10, Key::Down, true}}, 3000);
  EXPECT_EQ(desk.field.board().locks, 1);
}

TEST(Handling, ADirectionThatIsHeldBeforePlayActsAsItStarts) {
  FakeWorld world;
  FakeClient& ada = world.add("Ada", {.delay = 5});
  const client::Bindings bindings;
  const client::Timing timing{.repeat_delay = 1000, .repeat_interval = 0};
  client::Handling handling(ada.session, bindings, timing, ada.now());
  const auto column_at_start = [&] {
    world.run_until([&] { return ada.session.board_at(ada.now()) != nullptr; });
    handling.advance_to(ada.now() + 1);
    return ada.board().falling.value().pivot.x;
  };
  ada.session.play({"classic"});
  handling.adopt(std::array{Key::Space, Key::Down, Key::Right, Key::Left}, ada.now());
  const int left_wall = column_at_start();
  EXPECT_LE(left_wall, 2);
  EXPECT_EQ(ada.board().locks, 0);

  const auto pause = [&] {
    handling.lose_focus(ada.now());
    world.run(200);
    ada.session.pause(false);
  };
  pause();
  handling.press(Key::Right, ada.now());
  EXPECT_EQ(column_at_start(), left_wall + 1) << "a press that is not charged yet has its one step";
  pause();
  handling.adopt(std::array{Key::Right}, ada.now());
  EXPECT_GE(column_at_start(), 7);
}

TEST(Handling, OtherCommandsAreHandedBackOnce) {
  Desk desk;
  EXPECT_EQ(desk.handling.press(Key::Escape, 1), client::Command::Pause);
  EXPECT_EQ(desk.handling.press(Key::Escape, 2), std::nullopt);
  EXPECT_EQ(desk.handling.press(Key::F5, 3), std::nullopt);
}

}  // namespace
}  // namespace tenwide::test
