#include "client/play/bindings.hpp"

#include <algorithm>

namespace tenwide::client {
namespace {

using KeysByCommand = std::array<std::vector<Key>, kCommands.size()>;

constexpr std::size_t slot_of(Command command) {
  return static_cast<std::size_t>(command);
}

KeysByCommand keyboard_of(Layout layout) {
  using enum Key;
  KeysByCommand keys{{{Left},
                      {Right},
                      {Up, X},
                      {Z, LeftCtrl, RightCtrl},
                      {Down},
                      {Space},
                      {C, LeftShift, RightShift},
                      {A},
                      {P, Escape},
                      {R},
                      {H}}};
  if (layout == Layout::Original) {
    const std::array<Key, 6> moves{A, D, Right, Left, S, Down};
    for (std::size_t slot = 0; slot < moves.size(); ++slot) keys[slot] = {moves[slot]};
    keys[slot_of(Command::Flip)] = {W};
  }
  return keys;
}

KeysByCommand default_gamepad() {
  constexpr unsigned kRightStickPress = 10;  // On an Xbox pad, whose other buttons are all taken.
  using enum Key;
  return {{{PadLeft, StickLeft},
           {PadRight, StickRight},
           {PadA},
           {PadB},
           {PadDown, StickDown},
           {PadUp, PadY},
           {PadLeftBumper, PadRightBumper},
           {pad_button(kRightStickPress)},
           {PadStart},
           {PadBack},
           {PadX}}};
}

}  // namespace

std::string_view name_of(Command command) {
  if (const auto action = action_of(command)) return rules::name_of(*action);
  if (command == Command::Pause) return "pause";
  return command == Command::Restart ? "restart" : "hint";
}

std::optional<rules::Action> action_of(Command command) {
  if (slot_of(command) >= rules::kActions.size()) return std::nullopt;
  return rules::kActions[slot_of(command)];
}

std::string_view name_of(Layout layout) {
  return layout == Layout::Standard ? "standard" : "original";
}

std::optional<Layout> layout_from_name(std::string_view name) {
  for (const Layout layout : {Layout::Standard, Layout::Original}) {
    if (equal_ignoring_case(name, name_of(layout))) return layout;
  }
  return std::nullopt;
}

Bindings::Bindings(Layout layout) : keys_(default_gamepad()) {
  use_layout(layout);
}

const std::vector<Key>& Bindings::keys(Command command) const {
  return keys_[slot_of(command)];
}

std::optional<Command> Bindings::command_of(Key key) const {
  for (const Command command : kCommands) {
    if (std::ranges::count(keys(command), key) > 0) return command;
  }
  return std::nullopt;
}

std::vector<Command> Bindings::conflicts(Command command, Key key) const {
  std::vector<Command> others;
  for (const Command other : kCommands) {
    if (other != command && std::ranges::count(keys(other), key) > 0) others.push_back(other);
  }
  return others;
}

void Bindings::bind(Command command, Key key) {
  auto& bound = keys_[slot_of(command)];
  if (std::ranges::count(bound, key) > 0) return;
  // The keyboard's keys come first.
  bound.insert(is_gamepad(key) ? bound.end() : std::ranges::find_if(bound, is_gamepad), key);
}

void Bindings::unbind(Command command, Key key) {
  std::erase(keys_[slot_of(command)], key);
}

void Bindings::rebind(Command command, Key key) {
  std::erase_if(keys_[slot_of(command)], [&](Key old) { return is_gamepad(old) == is_gamepad(key); });
  bind(command, key);
}

void Bindings::use_layout(Layout layout) {
  const KeysByCommand keyboard = keyboard_of(layout);
  for (const Command command : kCommands) {
    std::erase_if(keys_[slot_of(command)], [](Key key) { return !is_gamepad(key); });
    for (const Key key : keyboard[slot_of(command)]) bind(command, key);
  }
}

void Bindings::give_flip_a_free_key(bool gamepad) {
  std::vector<Key> usual = keys(Command::Flip);
  usual.insert(usual.end(), {Key::A, Key::W});
  std::erase_if(usual, [&](Key key) { return is_gamepad(key) != gamepad; });
  for (const Key key : usual) unbind(Command::Flip, key);
  const auto free = std::ranges::find_if(usual, [&](Key key) { return !command_of(key); });
  if (free != usual.end()) bind(Command::Flip, *free);
}

std::optional<Layout> Bindings::layout() const {
  for (const Layout layout : {Layout::Standard, Layout::Original}) {
    Bindings laid_out = *this;
    laid_out.use_layout(layout);
    if (laid_out == *this) return layout;
  }
  return std::nullopt;
}

}  // namespace tenwide::client
