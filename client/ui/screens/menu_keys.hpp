#pragma once

#include <map>
#include <optional>
#include <set>

#include "client/play/bindings.hpp"
#include "client/ui/paint/gesture.hpp"
#include "client/ui/platform.hpp"
#include "common/rules/ruleset.hpp"

namespace tenwide::ui {

/// Knows which keys are down, and what they mean in a menu. These meanings cannot be rebound.
class MenuKeys {
 public:
  /// Call it for every event. Returns whether it is the repeat of a key that is held.
  bool note(const InputEvent& event);
  /// Call it for an event that the menus are to have.
  Gesture gesture_of(const InputEvent& event, Platform& platform, Millis now);
  /// Whether holding this key may repeat its gesture: it was not pressed for a game, and chooses nothing.
  [[nodiscard]] bool repeats(client::Key key) const { return repeating_ == key; }
  /// A gamepad has no repeats of its own.
  std::optional<Gesture> gamepad_repeat(Millis now);

  /// Whether a key moves the focus or chooses.
  static bool navigates(client::Key key);

 private:
  [[nodiscard]] KeyMeaning meaning_of(const InputEvent& event) const;

  std::set<client::Key> down_;
  std::optional<client::Key> repeating_;
  Millis repeat_at_ = 0;
};

/// The exception to bindings by place. A Caps Lock that the user has made another key is that key, and Escape
/// is wherever the user has put it, unless the place has a binding of its own.
class RemappedKeys {
 public:
  /// Call it for every event, before anything else sees it.
  InputEvent apply(InputEvent event, const client::Bindings& bindings);

 private:
  std::map<client::Key, client::Key> held_;  // By place.
};

}  // namespace tenwide::ui
