#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "client/play/keys.hpp"
#include "common/rules/action.hpp"

namespace tenwide::client {

/// What a key can be bound to. The first eight are the rules' actions.
enum class Command : std::uint8_t {
  Left,
  Right,
  Clockwise,
  Anticlockwise,
  Soft,
  Drop,
  Hold,
  Flip,
  Pause,
  Restart,
  Hint
};

inline constexpr std::array kCommands{
    Command::Left, Command::Right, Command::Clockwise, Command::Anticlockwise, Command::Soft, Command::Drop,
    Command::Hold, Command::Flip,  Command::Pause,     Command::Restart,       Command::Hint};

std::string_view name_of(Command command);
std::optional<rules::Action> action_of(Command command);
constexpr Command command_for(rules::Action action) {
  return static_cast<Command>(action);
}

enum class Layout { Standard, Original };

std::string_view name_of(Layout layout);
/// Takes either letter case.
std::optional<Layout> layout_from_name(std::string_view name);

/// The keyboard keys and gamepad controls of each command.
class Bindings {
 public:
  Bindings() : Bindings(Layout::Standard) {}
  explicit Bindings(Layout layout);

  [[nodiscard]] const std::vector<Key>& keys(Command command) const;
  /// The first of kCommands that has this key.
  [[nodiscard]] std::optional<Command> command_of(Key key) const;
  /// The other commands that have this key: the conflicts to show.
  [[nodiscard]] std::vector<Command> conflicts(Command command, Key key) const;

  /// Other commands keep the key, and so conflict, until it is unbound from them.
  void bind(Command command, Key key);
  void unbind(Command command, Key key);
  /// Makes `key` the command's only key on its device, the keyboard or the gamepad.
  void rebind(Command command, Key key);
  /// Sets the keyboard to a layout, and leaves the gamepad as it is.
  void use_layout(Layout layout);
  /// For settings that were made before there was a flip: gives it the first of its usual keys on a device
  /// that no other command has, or none.
  void give_flip_a_free_key(bool gamepad);
  /// The layout that the keyboard has exactly, if any.
  [[nodiscard]] std::optional<Layout> layout() const;

  bool operator==(const Bindings&) const = default;

 private:
  std::array<std::vector<Key>, kCommands.size()> keys_;
};

}  // namespace tenwide::client
