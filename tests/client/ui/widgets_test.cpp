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

  test::PaperDesktop desktop;
  Canvas canvas{desktop};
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
  gui.point_at({150, 70});
  EXPECT_EQ(pass(Press), -1);
  EXPECT_EQ(pass(Release), 3);
  pass(Press);
  gui.point_at({10, 10});
  EXPECT_EQ(pass(Release), -1);
}

TEST_F(ButtonGrid, HoverAndFocusEachChangeThePicture) {
  pass(None);
  pass(None);
  const Picture plain = canvas.picture();
  gui.point_at({150, 70});
  pass(None);
  const Picture hovered = canvas.picture();
  pass(Next);
  pass(None);
  EXPECT_FALSE(hovered == plain);
  EXPECT_FALSE(canvas.picture() == hovered);
}

TEST(MenuKeys, AHeldGamepadDirectionRepeatsUntilThePadIsUnplugged) {
  test::PaperDesktop desktop;
  MenuKeys keys;
  const Event press{Event::Kind::KeyDown, Key::PadDown};
  keys.note(press);
  keys.gesture_of(press, desktop, 0);
  EXPECT_FALSE(keys.gamepad_repeat(100));
  EXPECT_EQ(keys.gamepad_repeat(500).value().kind, Down);
  keys.note({Event::Kind::GamepadGone});
  EXPECT_FALSE(keys.gamepad_repeat(2000));
}

}  // namespace
}  // namespace tenwide::ui
