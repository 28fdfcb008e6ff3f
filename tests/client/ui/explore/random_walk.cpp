#include "tests/client/ui/explore/random_walk.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <vector>

#include "tests/client/ui/explore/incidents.hpp"
#include "tests/client/ui/explore/way_out.hpp"

namespace tenwide::explore {
namespace {

using EventKind = ui::InputEvent::Kind;

Key any_key(Dice& dice) {
  using enum Key;
  static constexpr std::array kOften{Escape, Enter,    Space,     Tab,       Up,       Down, Left, Right,
                                     PageUp, PageDown, Backspace, LeftShift, LeftCtrl, PadA, PadB, PadDown};
  if (!dice.one_in(3)) return dice.pick(kOften);
  if (dice.one_in(6)) return static_cast<Key>(static_cast<int>(PadLeft) + dice.below(16));
  while (true) {
    if (const auto key = client::key_from_x11_keycode(static_cast<unsigned>(dice.below(128)))) return *key;
  }
}

ui::Vec any_point(User& user) {
  const ui::Rect area = user.app().gui().canvas.area().inset(-10);
  return {user.dice.between(area.x, area.right()), user.dice.between(area.y, area.bottom())};
}

void tap_a_key(User& user) {
  const Key key = any_key(user.dice);
  user.note("tap " + client::name_of(key));
  user.tap(key);
}

void hold_a_key(User& user) {
  const Key key = any_key(user.dice);
  user.note("hold " + client::name_of(key));
  user.send({.kind = EventKind::KeyDown, .key = key});
  user.send({.kind = EventKind::KeyDown, .key = key});
}

void let_go(User& user) {
  user.note("let go of every key");
  user.let_go_of_everything();
}

void give_a_command(User& user) {
  const client::Command command = user.dice.pick(client::kCommands);
  user.note(fmt::format("tap the key for {}", client::name_of(command)));
  user.tap(command);
}

void type_something(User& user) {
  static constexpr std::array kTexts{"a",       " ",    "gg",   "{}",     "%n",  "漢字",
                                     "e\u0301", "שלום", "👍🏽", "\u202e", "\t\b"};
  const std::string typed = user.dice.pick(kTexts);
  user.note("type " + typed);
  user.type(typed);
  user.platform.copied = user.dice.one_in(2) ? std::string(3000, 'W') : "two\nlines\xff";
}

void drag_anywhere(User& user) {
  const ui::Vec from = any_point(user);
  const ui::Vec to = user.dice.one_in(2) ? from : any_point(user);
  user.note(fmt::format("drag from ({:.0f}, {:.0f}) to ({:.0f}, {:.0f})", from.x, from.y, to.x, to.y));
  user.drag(from, to);
}

/// The pointer may stay down while the screen changes under it.
void send_half_a_click(User& user) {
  const std::vector<Widget> widgets = user.widgets();
  const ui::Vec at = widgets.empty() ? any_point(user) : user.dice.pick(widgets).rect.centre();
  const bool down = user.dice.one_in(2);
  user.note(fmt::format("{} the pointer at ({:.0f}, {:.0f})", down ? "press" : "release", at.x, at.y));
  user.send({.kind = down ? EventKind::PointerDown : EventKind::PointerUp,
             .at = at * user.app().gui().canvas.scale()});
}

/// Fingers come, move and go in any order, and may stay down while the screen changes.
void use_a_finger(User& user) {
  using enum EventKind;
  const EventKind kind =
      user.dice.pick(std::array{PointerDown, PointerMove, PointerUp, PointerUp, PointerCancel});
  const int finger = 1 + user.dice.below(User::kFingers);
  const ui::Vec at = any_point(user);
  user.note(fmt::format("send event {} of finger {} at ({:.0f}, {:.0f})", static_cast<int>(kind), finger,
                        at.x, at.y));
  user.send({.kind = kind, .at = at * user.app().gui().canvas.scale(), .finger = finger});
}

void flick(User& user) {
  ui::Vec at = any_point(user) * user.app().gui().canvas.scale();
  const float stride = user.dice.between(-60, 60);
  user.note(fmt::format("flick from pixel ({:.0f}, {:.0f}) by {:.0f} a frame", at.x, at.y, stride));
  for (const EventKind kind : {EventKind::PointerDown, EventKind::PointerMove, EventKind::PointerUp}) {
    user.send({.kind = kind, .at = at, .finger = 1});
    user.wait(20);
    at.y += stride;
  }
}

/// Any operation on any element, whether or not that makes sense.
void operate_an_element(User& user) {
  if (user.app().elements().empty()) return;
  using enum ui::Operation::Kind;
  const std::string id = user.dice.pick(user.app().elements()).id;
  const ui::Operation operation{
      user.dice.pick(std::array{Focus, Blur, Press, Press, SetText, Submit, SetValue}),
      user.dice.one_in(2) ? std::string(3000, 'W') : "two\nlines",
      user.dice.pick(std::array{-2'000'000'000, 0, 1, 50, 2'000'000'000})};
  user.note(fmt::format("send operation {} to {}", static_cast<int>(operation.kind), id));
  user.operate(id, operation);
}

void change_device(User& user) {
  // The last is what a keyboard leaves of a phone.
  static constexpr std::array<ui::Vec, 6> kSizes{
      {{360, 640}, {640, 360}, {390, 844}, {844, 340}, {1024, 768}, {360, 300}}};
  test::HeadlessPlatform& platform = user.platform;
  platform.touch = !user.dice.one_in(3);
  platform.ratio = platform.touch ? user.dice.pick(std::array{1.F, 2.F, 2.625F}) : 1;
  const ui::Vec size = platform.touch ? user.dice.pick(kSizes) : ui::Vec{1280, 720};
  user.note(fmt::format("change to {} by {} at {} pixels each, {} touch", size.x, size.y, platform.ratio,
                        platform.touch ? "with" : "without"));
  user.resize({std::round(size.x * platform.ratio), std::round(size.y * platform.ratio)});
}

void turn_the_wheel(User& user) {
  user.note("turn the wheel");
  user.send({.kind = EventKind::Wheel, .at = {0, user.dice.one_in(2) ? 1.F : -1.F}});
}

void lose_something(User& user) {
  const bool focus = user.dice.one_in(2);
  user.note(focus ? "look at another window" : "unplug the gamepad");
  user.send({.kind = focus ? EventKind::FocusLost : EventKind::GamepadGone});
}

void use_a_widget(User& user) {
  const std::vector<Widget> widgets = user.widgets();
  if (widgets.empty()) return tap_a_key(user);
  const Widget widget = user.dice.pick(widgets);
  const bool by_keys = widget.focusable && user.dice.one_in(5);
  user.note(fmt::format("{} \"{}\" {}", by_keys ? "choose" : "click", widget.id.key, widget.id.index));
  if (by_keys) {
    user.reach_by_keys(widget);
  } else {
    user.click(widget);
  }
}

void meet_an_incident(User& user) {
  Incident incident = user.dice.pick(incidents());
  while (!incident.matters(user) && !user.dice.one_in(12)) incident = user.dice.pick(incidents());
  user.note(incident.name);
  incident.happen(user);
  if (!user.dice.one_in(3)) user.wait(incident.takes);
}

/// Menus have few states, and a room has many.
void join_the_crowd(User& user) {
  user.note("start the program in a room whose players are ready");
  ui::LaunchOptions launch = User::online();
  launch.room = Crowd::kRoom;
  user.open(launch);
  user.world.crowd.get_ready();
}

struct UserAction {
  int weight;
  void (*step)(User& user);
};

constexpr std::array<UserAction, 19> kHabits{{{36, tap_a_key},
                                              {4, hold_a_key},
                                              {12, let_go},
                                              {12, give_a_command},
                                              {10, type_something},
                                              {10, drag_anywhere},
                                              {6, send_half_a_click},
                                              {4, turn_the_wheel},
                                              {8, use_a_finger},
                                              {6, flick},
                                              {14, operate_an_element},
                                              {5, change_device},
                                              {2, leave_by_going_back},
                                              {2, lose_something},
                                              {50, use_a_widget},
                                              {48, meet_an_incident},
                                              {2, join_the_crowd},
                                              {2, leave_by_escape},
                                              {2, leave_by_back_buttons}}};

}  // namespace

void walk_at_random(User& user, std::size_t steps) {
  std::vector<void (*)(User&)> choices;
  for (const UserAction& habit : kHabits)
    choices.insert(choices.end(), static_cast<std::size_t>(habit.weight), habit.step);
  for (const std::size_t end = user.steps().size() + steps; user.steps().size() < end;) {
    user.dice.pick(choices)(user);
    // With no wait, the next input comes before the window has drawn what the last one did.
    user.wait(user.dice.pick(std::array{0, 0, 10, 20, 60, 300}));
  }
}

}  // namespace tenwide::explore
