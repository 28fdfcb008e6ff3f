#include <gmock/gmock.h>

#include <algorithm>

#include "client/native/network.hpp"
#include "tests/client/ui/two_players.hpp"

namespace tenwide::ui {
namespace {

using ElementRole = Element::Role;

/// Waits for it, and gives an element with no id if it does not come.
Element element_of(Player& player, std::string_view id) {
  player.text();
  Element found;
  player.until([&] {
    const std::vector<Element>& all = player.app().elements();
    const auto at = std::ranges::find(all, id, &Element::id);
    if (at != all.end()) found = *at;
    return at != all.end();
  });
  return found;
}

bool operate_on(Player& player, std::string_view id, const Operation& operation = {}) {
  element_of(player, id);
  return player.app().operate(id, operation, client::steady_now());
}

std::vector<std::string> labels_in(Player& player) {
  player.text();
  std::vector<std::string> labels;
  for (const Element& element : player.app().elements()) labels.push_back(element.label);
  return labels;
}

void send_finger(Player& player, InputEvent::Kind kind, Vec pixels, int finger = 1) {
  player.send({.kind = kind, .at = pixels, .finger = finger});
}

void tap_finger(Player& player, Vec pixels) {
  send_finger(player, InputEvent::Kind::PointerDown, pixels);
  send_finger(player, InputEvent::Kind::PointerUp, pixels);
}

/// A player at the title, with no server yet.
class Elements : public testing::Test {
 protected:
  Elements() : player(LaunchOptions{}) { player.click("continue"); }

  void use_phone(Vec pixels) {
    player.platform.touch = true;
    player.platform.pixels = pixels;
  }

  Player player;
};

TEST_F(Elements, AFormIsReadInOrderAndCanBeFilledIn) {
  using enum Operation::Kind;
  ASSERT_TRUE(operate_on(player, "title.rooms"));
  EXPECT_FALSE(operate_on(player, "lobby.quick")) << "it is disabled offline";
  ASSERT_TRUE(operate_on(player, "lobby.create"));
  ASSERT_TRUE(operate_on(player, "create_room.preset:1"));
  EXPECT_TRUE(element_of(player, "create_room.preset:1").checked);
  std::vector<std::string> labels;
  for (const Element& element : player.app().elements()) {
    if (element.role != ElementRole::Text) labels.push_back(element.label.substr(0, element.label.find(',')));
  }
  EXPECT_THAT(labels,
              testing::ElementsAre("Create a room", "Name", "Private", "Standard", "First to three", "Teams",
                                   "Winner stays on", "Gentle", "Chaos", "Back", "Details", "Create"));

  ASSERT_TRUE(operate_on(player, "create_room.details"));
  ASSERT_TRUE(operate_on(player, "create_room.mode/0"));
  EXPECT_TRUE(element_of(player, "create_room.mode/0").checked);
  EXPECT_TRUE(operate_on(player, "create_room.capacity", {.kind = SetValue, .value = 1000}));
  EXPECT_EQ(element_of(player, "create_room.capacity").value, "100");
  EXPECT_FALSE(operate_on(player, "create_room.capacity", {SetText, "3"}));
  ASSERT_TRUE(operate_on(player, "create_room.details"));
  EXPECT_TRUE(operate_on(player, "create_room.by_code"));
  EXPECT_TRUE(element_of(player, "create_room.by_code").checked);
  EXPECT_TRUE(operate_on(player, "create_room.room_name", {SetText, "小\x1b明\n" + std::string(30, 'W')}));
  const Element field = element_of(player, "create_room.room_name");
  EXPECT_EQ(field.value, "小明 " + std::string(17, 'W'));
  EXPECT_EQ(field.text_kind, TextKind::Name);
  EXPECT_TRUE(operate_on(player, "create_room.room_name", {Submit}));
  EXPECT_EQ(element_of(player, "room.add_bot").label, "Add bot");
  EXPECT_THAT(labels_in(player), testing::Contains(field.value));
  EXPECT_FALSE(player.app().operate("create_room.create", {}, client::steady_now()));
}

TEST_F(Elements, ADialogHidesWhatIsBehindItAndAToastIsAStatus) {
  const std::string long_words =
      "A paragraph that is too long for one line of a dialog is still one element.";
  EXPECT_FALSE(player.app().can_go_back());
  player.app().context().notify("News", long_words);
  player.app().context().toast("Done");
  EXPECT_THAT(labels_in(player), testing::ElementsAre("News", "News", long_words, "OK", "Done"));
  EXPECT_EQ(player.app().elements().front().role, ElementRole::Dialog);
  EXPECT_EQ(player.app().elements().back().role, ElementRole::Status);
  EXPECT_FALSE(player.app().operate("title.play", {}, client::steady_now()));
  EXPECT_TRUE(player.app().can_go_back());
  player.app().go_back(client::steady_now());
  EXPECT_FALSE(player.app().can_go_back());
}

TEST_F(Elements, OnlyTheFirstFingerPressesAndACancelledOnePressesNothing) {
  using enum InputEvent::Kind;
  use_phone({360, 640});
  player.settings().reduced_motion = true;
  const Vec about = element_of(player, "title.about").bounds.centre();
  const Vec settings = element_of(player, "title.settings").bounds.centre();
  const Picture untouched = player.app().picture();
  send_finger(player, PointerDown, about);
  send_finger(player, PointerDown, settings, 2);
  send_finger(player, PointerUp, settings, 2);
  send_finger(player, PointerCancel, about);
  send_finger(player, PointerUp, about);
  player.text();
  EXPECT_TRUE(player.app().picture() == untouched) << "no hover and no focus ring";
  player.tap(Key::Tab);
  player.text();
  EXPECT_FALSE(player.app().picture() == untouched);

  const Rect play = element_of(player, "title.play").bounds;
  tap_finger(player, {play.centre().x, play.y - 8});
  EXPECT_NE(player.screen(), "title") << "a near miss counts";
}

TEST_F(Elements, AFieldAsksForAPhonesKeyboardOnlyOnceItIsChosen) {
  use_phone({360, 640});
  operate_on(player, "title.rooms");
  operate_on(player, "lobby.create");
  const auto field = [&] { return element_of(player, "create_room.room_name"); };
  EXPECT_TRUE(field().focused);
  EXPECT_FALSE(field().editing);
  tap_finger(player, field().bounds.centre());
  EXPECT_TRUE(field().editing);
  // The keyboard leaves little of the window.
  player.platform.pixels = {360, 300};
  EXPECT_TRUE(field().editing && field().in_view);
  operate_on(player, field().id, {Operation::Kind::Blur});
  EXPECT_FALSE(field().editing);
}

TEST_F(Elements, APhoneOnItsSideGetsLargerMenusThatKeepTheirPlace) {
  use_phone({640, 360});
  operate_on(player, "title.modes");
  EXPECT_GE(element_of(player, "modes.back").bounds.h, 34);
  player.platform.pixels = {360, 360};
  operate_on(player, "modes.mode:5", {Operation::Kind::Focus});
  const Rect place = element_of(player, "modes.mode:5").bounds;
  EXPECT_FALSE(element_of(player, "modes.mode").in_view);
  player.app().context().push(about_screen());
  player.text();
  player.app().go_back(client::steady_now());
  EXPECT_EQ(element_of(player, "modes.mode:5").bounds, place);
}

TEST_F(Elements, AToastCoversNoControl) {
  use_phone({360, 640});
  operate_on(player, "title.rooms");
  player.app().context().toast(std::string(150, 'w'));
  const Rect toast = element_of(player, "status:0").bounds;
  for (const Element& element : player.app().elements()) {
    if (element.focusable) {
      EXPECT_EQ(element.bounds.clipped_to(toast).h, 0) << element.id;
    }
  }
}

TEST_F(TwoPlayers, TheLongestNamesAreWholeOnAPhone) {
  const std::string name = "一二三四五六七八九十一二三四五六七八九十";
  ada.platform.touch = bo.platform.touch = true;
  ada.platform.pixels = bo.platform.pixels = {360, 640};
  LaunchOptions launch = Player::on(server.address(), name);
  launch.mode = rules::ModeId{"classic"};
  ada.open(launch);
  ASSERT_TRUE(ada.plays());
  while (ada.board().lines == 0) ada.place_well();
  ada.top_out();
  bo.click("leaderboard");
  EXPECT_TRUE(bo.sees(name));
  bo.click("back");

  launch.room = name;
  ada.open(launch);
  ASSERT_TRUE(ada.sees("Host"));
  EXPECT_THAT(ada.text(), testing::ContainsRegex(name + ".*" + name));
  bo.click("rooms");
  EXPECT_TRUE(bo.sees(name));
}

TEST_F(TwoPlayers, ChatWorksByTouchAlone) {
  meet_in_a_room();
  ada.platform.touch = true;
  ada.platform.pixels = {360, 640};
  tap_finger(ada, element_of(ada, "room.message").bounds.centre());
  EXPECT_TRUE(element_of(ada, "room.message").editing);
  const std::string words = "A message that takes more than one line of a narrow chat box, 你好";
  operate_on(ada, "room.message", {Operation::Kind::SetText, words});
  operate_on(ada, "room.message", {Operation::Kind::Submit});
  EXPECT_EQ(element_of(ada, "room.message").value, "");
  EXPECT_EQ(element_of(bo, "room.speaker").label, "Ada");
  EXPECT_THAT(labels_in(bo), testing::Contains("Ada: " + words));
}

}  // namespace
}  // namespace tenwide::ui
