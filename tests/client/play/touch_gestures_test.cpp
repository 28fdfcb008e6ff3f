#include "client/play/touch_gestures.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include "tests/support/modes.hpp"

namespace tenwide::test {
namespace {

/// Fingers on a screen that reports them every `interval`. Actions are written down as letters: L and R move,
/// C and A turn, S lowers, D drops, H holds and F flips.
class Hand {
 public:
  explicit Hand(const char* key = "marathon") {
    board.ruleset = mode(key);
    gestures.observe(&board, 0);
  }

  Hand& down(float x, float y, int finger = 1) {
    at_[finger] = {x, y, now_};
    gestures.down(finger, at_[finger]);
    return *this;
  }

  Hand& drag(float across, float downward, Millis duration, int finger = 1) {
    const client::TouchPoint from = at_[finger];
    const Millis start = now_;
    do {
      now_ = std::min(now_ + interval, start + duration);
      const float share = duration == 0 ? 1 : static_cast<float>(now_ - start) / static_cast<float>(duration);
      at_[finger] = {from.x + across * share, from.y + downward * share, now_};
      note(gestures.move(finger, at_[finger]));
    } while (now_ < start + duration);
    return *this;
  }

  Hand& wait(Millis duration) {
    now_ += duration;
    return *this;
  }

  Hand& up(int finger = 1) {
    note(gestures.up(finger, {at_[finger].x, at_[finger].y, now_}));
    return *this;
  }

  Hand& next_piece() {
    ++board.locks;
    gestures.observe(&board, now_);
    return *this;
  }

  /// Since the last call.
  std::string done() { return std::exchange(letters_, {}); }
  /// The same without the soft drops, which a flick also makes on its way.
  std::string done_besides_lowering() {
    std::erase(letters_, 'S');
    return done();
  }

  rules::Board board;
  client::TouchSettings settings;
  client::TouchGestures gestures{settings};
  Millis interval = 16;

 private:
  void note(const client::TouchGestures::Actions& actions) {
    for (const rules::Action action : actions) letters_ += "LRCASDHF"[static_cast<std::size_t>(action)];
  }

  std::map<int, client::TouchPoint> at_;
  Millis now_ = 0;
  std::string letters_;
};

TEST(TouchGestures, ThePieceFollowsTheFingerAtAnySpeedAndEventRate) {
  for (const Millis interval : {4, 16, 50}) {
    for (const Millis duration : {0, 60, 400, 3000}) {
      Hand hand;
      hand.interval = interval;
      hand.down(0, 9).drag(3, 0.5F, duration).drag(-5, 0, duration).up();
      EXPECT_EQ(hand.done(), "RRRLLLLL") << interval << " " << duration;
    }
  }
}

TEST(TouchGestures, AFingerThatTremblesBetweenColumnsMovesNothing) {
  Hand hand;
  EXPECT_EQ(hand.down(0, 9).drag(0.75F, 0, 100).done(), "R");
  for (int count = 0; count < 10; ++count) hand.drag(-0.3F, 0, 30).drag(0.3F, 0, 30);
  EXPECT_EQ(hand.up().done(), "");
}

TEST(TouchGestures, ATapTurnsTowardItsSideOfTheScreen) {
  Hand hand;
  EXPECT_EQ(hand.down(4, 9).drag(0.2F, 0.2F, 60).up().done(), "C");
  EXPECT_EQ(hand.down(-0.5F, 1).wait(60).up().done(), "A");
  EXPECT_EQ(hand.down(4, 9).wait(600).up().done(), "") << "a resting thumb";
  EXPECT_EQ(hand.down(4, 9).drag(0.5F, 0, 40).drag(-0.5F, 0, 40).up().done(), "") << "a drag that came back";
}

TEST(TouchGestures, TwoFingersTogetherFlipAndTwoInTurnDoNot) {
  Hand hand;
  EXPECT_EQ(hand.down(-3, 9).wait(20).down(3, 9, 2).wait(60).up().wait(10).up(2).done(), "F");
  EXPECT_EQ(hand.down(3, 9).wait(70).down(4, 9, 2).wait(20).up().wait(60).up(2).done(), "CC");
  EXPECT_EQ(hand.down(-3, 9).down(3, 9, 2).drag(-1, 0, 60).up(2).drag(-1, 0, 60).up().done(), "LCL");
}

TEST(TouchGestures, NothingIsAskedThatTheModeDoesNotAllow) {
  Hand hand("classic");
  EXPECT_EQ(hand.down(3, 9).down(4, 9, 2).wait(60).up().up(2).done(), "CC");
  EXPECT_EQ(hand.down(0, 9).drag(0, -4, 60).up().done(), "");
  hand.gestures.observe(nullptr, 200);
  EXPECT_EQ(hand.down(0, 9).drag(3, 0, 60).drag(0, 4, 60).up().done(), "");
}

TEST(TouchGestures, AFlickDropsOrHoldsAtAnyEventRate) {
  for (const Millis interval : {4, 16, 33, 100}) {
    Hand hand;
    hand.interval = interval;
    EXPECT_EQ(hand.down(0, 5).drag(0, 3, 80).wait(8).up().done_besides_lowering(), "D") << interval;
    EXPECT_EQ(hand.down(0, 9).drag(0, -3, 80).wait(8).up().done(), "H") << interval;
  }
}

TEST(TouchGestures, OneStrokeCanMoveThenWaitThenDrop) {
  Hand hand;
  hand.down(0, 5).drag(2.6F, 0, 200).wait(900).drag(0.2F, 0.25F, 16).drag(0.3F, 2, 48).up();
  EXPECT_EQ(hand.done_besides_lowering(), "RRD");
}

TEST(TouchGestures, AFlickThatSlantsOrCurvesDoesNotSlipSideways) {
  Hand hand;
  EXPECT_EQ(hand.down(0, 5).drag(3, 5, 100).up().done_besides_lowering(), "D");
  EXPECT_EQ(hand.down(0, 5).drag(0, 3, 48).drag(-1.5F, 1, 32).up().done_besides_lowering(), "D");
  EXPECT_EQ(hand.down(0, 5).drag(6, 2, 60).up().done(), "RRRRRR");
}

TEST(TouchGestures, OnlyTheSpeedAtReleaseDrops) {
  Hand hand;
  EXPECT_EQ(hand.down(0, 0).drag(0, 8.4F, 800).up().done(), "SSSSSSSSSS");
  EXPECT_EQ(hand.down(0, 0).drag(0, 8.4F, 100).wait(120).up().done(), "SSSSSSSSSS");
  EXPECT_EQ(hand.down(0, 0).drag(0, 5, 60).drag(0, 0.4F, 120).up().done_besides_lowering(), "");
  EXPECT_EQ(hand.down(0, 0).drag(0, 0.6F, 10).up().done(), "") << "a tap that skidded";
  EXPECT_EQ(hand.down(0, 9).drag(0, -5, 800).up().done(), "");
}

TEST(TouchGestures, LateEventsThatArriveTogetherAreNoFlick) {
  Hand hand;
  hand.down(0, 0).drag(0, 1, 200).wait(400).drag(0, 1, 0).drag(0, 1, 0).drag(0, 1, 0).up();
  EXPECT_EQ(hand.done_besides_lowering(), "");
}

TEST(TouchGestures, ALoweredPieceCanBeTuckedInTheSameStroke) {
  Hand hand;
  EXPECT_EQ(hand.down(0, 0).drag(0.4F, 2.6F, 400).drag(-1.3F, 0, 200).up().done(), "SSSL");
}

TEST(TouchGestures, AStrokeThatOutlivesItsPieceLeavesTheNextAlone) {
  Hand hand;
  hand.down(0, 0).drag(0, 2, 200).next_piece().done();
  EXPECT_EQ(hand.drag(0, 2, 300).drag(3, 0, 300).drag(0, 4, 60).up().done(), "");
  EXPECT_EQ(hand.down(3, 0).next_piece().wait(40).up().done(), "");
  EXPECT_EQ(hand.down(3, 0).wait(900).next_piece().wait(40).drag(0, 4, 60).up().done(), "");

  hand.down(0, 0);
  hand.board.hold_used = true;
  hand.gestures.observe(&hand.board, 5000);
  EXPECT_EQ(hand.drag(0, 4, 60).up().done(), "");
}

TEST(TouchGestures, AFingerThatHasRestedSteersTheNextPiece) {
  Hand hand;
  EXPECT_EQ(hand.down(0, 0).drag(1, 0, 100).next_piece().wait(200).drag(-2, 0, 200).up().done(), "RLL");
  EXPECT_EQ(hand.down(3, 0).next_piece().wait(200).up().done(), "");
}

TEST(TouchGestures, AThumbThatLandsWhileTheOtherDropsIsForTheNextPiece) {
  Hand hand;
  hand.down(3, 0).drag(0, 3, 60).down(-3, 5, 2).up().next_piece().wait(50).up(2);
  EXPECT_EQ(hand.done_besides_lowering(), "DA");
}

TEST(TouchGestures, ACancelledStrokeAsksForNothingMore) {
  Hand hand;
  hand.down(0, 0).drag(0, 3, 60).gestures.cancel(1);
  EXPECT_EQ(hand.drag(3, 0, 60).up().done_besides_lowering(), "");
}

TEST(TouchGestures, EachSensitivityScalesItsOwnGesture) {
  Hand hand;
  hand.settings = {.drag = 200, .soft_drop = 50, .flick = 50};
  EXPECT_EQ(hand.down(0, 0).drag(2, 0, 200).up().done(), "RRRR");
  EXPECT_EQ(hand.down(0, 0).drag(0, 5, 200).up().done(), "SSS");
  hand.settings = {.flick = 200};
  EXPECT_EQ(hand.down(0, 0).drag(0, 2.5F, 200).up().done(), "SSSD");
}

}  // namespace
}  // namespace tenwide::test
