#include "client/ui/screens/late_key_filter.hpp"

#include <gtest/gtest.h>

namespace tenwide::ui {
namespace {

class LateKeyFilterTest : public testing::Test {
 protected:
  using Key = client::Key;

  bool stops(Key key, Millis now, const LateKeyFilter::Target& target) {
    const bool stopped = keys.stops({InputEvent::Kind::KeyDown, key}, target, bindings, now);
    keys.stops({InputEvent::Kind::KeyUp, key}, target, bindings, now);
    return stopped;
  }
  bool stops_text(Millis now, const LateKeyFilter::Target& target) {
    return keys.stops({.kind = InputEvent::Kind::Text, .character = U'a'}, target, bindings, now);
  }

  LateKeyFilter keys;
  client::Bindings bindings;
  LateKeyFilter::Target game{"room", {}, true};
  LateKeyFilter::Target chat{"room", {"message"}};
  LateKeyFilter::Target menu{"lobby", {"quick"}};
};

TEST_F(LateKeyFilterTest, MovesAreKeptFromMenusUntilTheyPause) {
  keys.note_play(1000);
  EXPECT_FALSE(stops(Key::Space, 1000, game));
  for (Millis now = 1400; now <= 5000; now += 400) EXPECT_TRUE(stops(Key::PadA, now, menu)) << now;
  EXPECT_FALSE(stops(Key::PadA, 5000 + LateKeyFilter::kPlayPause, menu));
}

TEST_F(LateKeyFilterTest, APlayerWhoPausesHasTheMenuAtOnceButAStrayHintIsStillGuarded) {
  keys.note_play(1000);
  EXPECT_FALSE(stops(Key::PadX, 1000, game));
  EXPECT_TRUE(stops(Key::PadA, 1001, menu));
  EXPECT_FALSE(stops(Key::PadStart, 1002, game));
  EXPECT_FALSE(stops(Key::PadA, 1003, menu));
}

TEST_F(LateKeyFilterTest, TypingThatLosesItsFieldIsDroppedUpToItsEnter) {
  keys.note_typing(chat, 1000);
  EXPECT_FALSE(stops(Key::Space, 1500, chat));
  EXPECT_TRUE(stops(Key::Space, 2400, menu));
  EXPECT_TRUE(stops_text(3300, menu));
  EXPECT_TRUE(stops(Key::Enter, 4200, menu));
  EXPECT_FALSE(stops(Key::Enter, 4201, menu));
}

TEST_F(LateKeyFilterTest, APauseOrEscapeEndsTheTyping) {
  keys.note_typing(chat, 1000);
  EXPECT_FALSE(stops(Key::Space, 1000 + LateKeyFilter::kTypingPause, menu));
  keys.note_typing(chat, 3000);
  EXPECT_FALSE(stops(Key::Escape, 3001, menu));
  EXPECT_FALSE(stops(Key::Space, 3002, menu));
}

TEST_F(LateKeyFilterTest, AKeyUsedAsACommandTypesNothingWhileItIsHeld) {
  keys.note_used({InputEvent::Kind::KeyDown, Key::T});
  EXPECT_TRUE(stops_text(1000, chat));
  EXPECT_TRUE(stops_text(1600, chat));
  EXPECT_FALSE(stops(Key::H, 1700, chat));
  EXPECT_FALSE(stops_text(1700, chat));
}

}  // namespace
}  // namespace tenwide::ui
