#include <fmt/format.h>
#include <gmock/gmock.h>

#include "client/ui/paint/widgets.hpp"
#include "client/ui/screens/menu_keys.hpp"
#include "tests/client/ui/player.hpp"

namespace tenwide::ui {
namespace {

using enum Gesture::Kind;

TEST(TextEdit, EditsByCharacterByWordAndBySelection) {
  TextEdit edit(40, "one 二 three");
  edit.apply({.kind = Backspace, .by_word = true});
  EXPECT_EQ(edit.text(), "one 二 ");
  edit.apply({Left});
  edit.apply({.kind = Left, .select = true});
  EXPECT_EQ(edit.selection(), "二");
  edit.apply({Type, "é"});
  edit.apply({Home});
  edit.apply({Delete});
  edit.apply({End});
  edit.apply({Delete});
  EXPECT_EQ(edit.text(), "ne é ");
  edit.apply({SelectAll});
  edit.apply({Cut});
  edit.apply({Backspace});
  EXPECT_EQ(edit.text(), "");
}

TEST(TextEdit, APasteIsOneCleanLineWithinTheLimit) {
  TextEdit edit(5);
  edit.apply({Paste, " a\x1b\r\n小明xyz"});
  EXPECT_EQ(edit.text(), "a 小明x");
}

TEST(TextEdit, AnAccentGoesWithItsLetter) {
  TextEdit edit(5, "ae\u0301");
  edit.apply({Backspace});
  EXPECT_EQ(edit.text(), "a");
}

TEST(TextEdit, MovesAndErasesByWholeClusters) {
  for (const std::string cluster : {"क्षि", "น้ำ", "שָׁ", "👍🏽", "🇨🇿"}) {
    TextEdit edit(20, fmt::format("a{0}{0}{0}", cluster));
    edit.apply({.kind = Left, .select = true});
    EXPECT_EQ(edit.selection(), cluster);
    edit.apply({Left});
    edit.apply({Backspace});
    edit.apply({Delete});
    EXPECT_EQ(edit.text(), "a" + cluster);
    EXPECT_EQ(TextEdit(2, "a" + cluster).text(), "a");
  }
}

TEST(TextEdit, LeftGoesOnInTextFromRightToLeft) {
  TextEdit edit(20, "שלום");
  edit.apply({Home});
  edit.apply({.kind = Left, .select = true});
  EXPECT_EQ(edit.selection(), "ש");
}

TEST(CanvasText, IsCutAndWrappedBetweenClustersAtEveryWidth) {
  test::HeadlessPlatform platform;
  Canvas canvas(platform);
  for (int width = 5; width < 100; ++width) {
    const auto room = static_cast<float>(width);
    const std::string name = "क्षिक्षिक्षिक्षिक्षिक्षिक्षिक्षि";
    canvas.begin(kPanelSize);
    canvas.text({0, 0, room, 20}, name);
    EXPECT_THAT(text_in(canvas.picture()), testing::MatchesRegex(" (क्षि)*…")) << width;
    EXPECT_THAT(canvas.wrap(name, room, 13), testing::Each(testing::MatchesRegex("(क्षि)+"))) << width;
  }
  EXPECT_THAT(canvas.wrap("aa bb cccccccc\n\nd", 30, 12),
              testing::ElementsAre("aa bb", "ccccc", "ccc", "", "d"));
}

class ButtonGrid : public testing::Test {
 protected:
  /// Four buttons, two by two. Gives the one pressed, or -1.
  int pass(Gesture::Kind kind) {
    canvas.begin(kPanelSize);
    gui.begin({kind}, focus);
    int pressed = -1;
    for (int i = 0; i < 4; ++i) {
      if (button(gui, "b", {i % 2 == 0 ? 0.F : 110.F, i < 2 ? 0.F : 50.F, 100, 40}, "")) pressed = i;
    }
    focus = gui.end();
    return pressed;
  }

  test::HeadlessPlatform platform;
  Canvas canvas{platform};
  Gui gui{canvas};
  WidgetId focus;
};

TEST_F(ButtonGrid, ArrowsGoByPlaceAndWrapOnlyVertically) {
  pass(None);
  const std::vector<std::pair<Gesture::Kind, int>> moves{{Right, 1}, {Right, 1}, {Down, 3},     {Down, 1},
                                                         {Left, 0},  {Up, 2},    {Previous, 1}, {Next, 2}};
  for (const auto& [kind, expected] : moves) {
    pass(kind);
    EXPECT_EQ(pass(Confirm), expected);
  }
}

TEST_F(ButtonGrid, AClickMustBeginAndEndOnOneButton) {
  gui.pointer_state().move({150, 70}, 0);
  EXPECT_EQ(pass(Press), -1);
  EXPECT_EQ(pass(Release), 3);
  pass(Press);
  gui.pointer_state().move({10, 10}, 0);
  EXPECT_EQ(pass(Release), -1);
}

TEST_F(ButtonGrid, HoverAndFocusEachChangeThePicture) {
  pass(None);
  pass(None);
  const Picture plain = canvas.picture();
  gui.pointer_state().move({150, 70}, 0);
  pass(None);
  const Picture hovered = canvas.picture();
  pass(Next);
  pass(None);
  EXPECT_FALSE(hovered == plain);
  EXPECT_FALSE(canvas.picture() == hovered);
}

InputEvent press_of(Key place, KeyMeaning meaning) {
  return {.kind = InputEvent::Kind::KeyDown, .key = place, .meaning = meaning};
}

TEST(MenuKeys, AKeyDoesWhatItMeansWhereverItIs) {
  test::HeadlessPlatform platform;
  MenuKeys keys;
  const auto gesture = [&](const InputEvent& event) {
    keys.note(event);
    return keys.gesture_of(event, platform, 0).kind;
  };
  EXPECT_EQ(gesture(press_of(Key::CapsLock, {Key::Escape})), Back);
  EXPECT_EQ(gesture(press_of(Key::Escape, {Key::CapsLock})), None);
  EXPECT_EQ(gesture(press_of(Key::Period, {.key = Key::V, .ctrl = true})), Paste);
  EXPECT_EQ(gesture(press_of(Key::V, {.key = Key::K, .ctrl = true})), None);
  // A right Ctrl that is AltGr.
  gesture(press_of(Key::RightCtrl, {}));
  EXPECT_EQ(gesture({.kind = InputEvent::Kind::Text, .character = U'€', .meaning = KeyMeaning{Key::E}}),
            Type);
}

TEST(RemappedKeys, OnlyEscapeAndAnUnboundCapsLockLeaveTheirPlaces) {
  client::Bindings bindings;
  const auto tap = [&](Key place, Key meant) {
    RemappedKeys keys;
    const Key pressed = keys.apply(press_of(place, {meant}), bindings).key;
    EXPECT_EQ(keys.apply({InputEvent::Kind::KeyUp, place}, bindings).key, pressed);
    return pressed;
  };
  EXPECT_EQ(tap(Key::CapsLock, Key::Escape), Key::Escape);
  EXPECT_EQ(tap(Key::Escape, Key::CapsLock), Key::CapsLock);
  EXPECT_EQ(tap(Key::CapsLock, Key::LeftCtrl), Key::LeftCtrl);
  EXPECT_EQ(tap(Key::Y, Key::Z), Key::Y);
  EXPECT_EQ(tap(Key::Keypad4, Key::Left), Key::Keypad4);
  bindings.bind(client::Command::Hold, Key::CapsLock);
  EXPECT_EQ(tap(Key::CapsLock, Key::Escape), Key::CapsLock);
  EXPECT_EQ(tap(Key::Escape, Key::CapsLock), Key::Escape);
}

TEST(MenuKeys, AHeldGamepadDirectionRepeatsUntilThePadIsUnplugged) {
  test::HeadlessPlatform platform;
  MenuKeys keys;
  const InputEvent press{InputEvent::Kind::KeyDown, Key::PadDown};
  keys.note(press);
  keys.gesture_of(press, platform, 0);
  EXPECT_FALSE(keys.gamepad_repeat(100));
  EXPECT_EQ(keys.gamepad_repeat(500).value().kind, Down);
  keys.note({InputEvent::Kind::GamepadGone});
  EXPECT_FALSE(keys.gamepad_repeat(2000));
}

}  // namespace
}  // namespace tenwide::ui
