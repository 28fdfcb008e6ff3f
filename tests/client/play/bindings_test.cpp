#include "client/play/bindings.hpp"

#include <gmock/gmock.h>

namespace tenwide::client {
namespace {

TEST(Keys, EveryKeyIsFoundByItsName) {
  int named = 0;
  for (unsigned keycode = 0; keycode < 300; ++keycode) {
    const auto key = key_from_x11_keycode(keycode);
    if (!key) continue;
    ++named;
    EXPECT_FALSE(is_gamepad(*key));
    EXPECT_EQ(key_from_name(name_of(*key)), key);
  }
  EXPECT_GT(named, 95);
  for (unsigned button = 0; button < kPadButtons; ++button) {
    EXPECT_EQ(key_from_name(name_of(pad_button(button))), pad_button(button));
  }
  EXPECT_EQ(key_from_name("leftSHIFT"), Key::LeftShift);
  EXPECT_EQ(name_of(Key::PadStart), "PadStart");
}

TEST(Keys, AKeycodeIsAPlaceWhateverItsLabel) {
  EXPECT_EQ(name_of(key_from_x11_keycode(52).value()), "Z");
  EXPECT_EQ(key_from_x11_keycode(38), Key::A);
  EXPECT_EQ(key_from_x11_keycode(65), Key::Space);
  EXPECT_EQ(key_from_x11_keycode(113), Key::Left);
  EXPECT_EQ(key_from_x11_keycode(95), Key::F11);
}

TEST(Bindings, TheTwoLayouts) {
  using enum Command;
  const Bindings standard;
  const Bindings original(Layout::Original);
  const std::vector<std::tuple<Key, std::optional<Command>, std::optional<Command>>> meanings{
      {Key::Left, Left, Anticlockwise},
      {Key::Right, Right, Clockwise},
      {Key::Down, Soft, Drop},
      {Key::Up, Clockwise, {}},
      {Key::X, Clockwise, {}},
      {Key::Z, Anticlockwise, {}},
      {Key::LeftCtrl, Anticlockwise, {}},
      {Key::Space, Drop, {}},
      {Key::A, Flip, Left},
      {Key::W, {}, Flip},
      {Key::D, {}, Right},
      {Key::S, {}, Soft},
      {Key::C, Hold, Hold},
      {Key::LeftShift, Hold, Hold},
      {Key::P, Pause, Pause},
      {Key::Escape, Pause, Pause},
      {Key::R, Restart, Restart}};
  for (const auto& [key, in_standard, in_original] : meanings) {
    EXPECT_EQ(standard.command_of(key), in_standard) << name_of(key);
    EXPECT_EQ(original.command_of(key), in_original) << name_of(key);
  }
  for (const Bindings& bindings : {standard, original}) {
    for (const Command command : kCommands) {
      EXPECT_TRUE(is_gamepad(bindings.keys(command).back()));
      for (const Key key : bindings.keys(command))
        EXPECT_THAT(bindings.conflicts(command, key), testing::IsEmpty());
    }
  }
}

TEST(Bindings, RebindingKeepsTheOtherDeviceAndShowsConflicts) {
  Bindings bindings;
  bindings.rebind(Command::Hold, Key::Space);
  EXPECT_THAT(bindings.keys(Command::Hold),
              testing::ElementsAre(Key::Space, Key::PadLeftBumper, Key::PadRightBumper));
  EXPECT_THAT(bindings.conflicts(Command::Hold, Key::Space), testing::ElementsAre(Command::Drop));
  EXPECT_EQ(bindings.layout(), std::nullopt);
  bindings.unbind(Command::Drop, Key::Space);
  EXPECT_EQ(bindings.command_of(Key::Space), Command::Hold);

  bindings.rebind(Command::Hold, pad_button(20));
  bindings.use_layout(Layout::Original);
  EXPECT_EQ(bindings.layout(), Layout::Original);
  EXPECT_EQ(bindings.command_of(pad_button(20)), Command::Hold);
}

}  // namespace
}  // namespace tenwide::client
