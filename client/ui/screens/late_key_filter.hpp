#pragma once

#include <optional>
#include <string_view>

#include "client/play/bindings.hpp"
#include "client/ui/paint/gui.hpp"
#include "client/ui/platform.hpp"
#include "common/rules/ruleset.hpp"

namespace tenwide::ui {

/// A player keeps pressing keys for a moment after a game has stopped or a text field has gone. This hides
/// those keys from whatever is shown next, until the player pauses.
class LateKeyFilter {
 public:
  /// Where a key would go.
  struct Target {
    std::string_view screen;  ///< Empty for a dialog over all screens.
    WidgetId focus;
    bool playing = false;

    bool operator==(const Target&) const = default;
  };

  static constexpr Millis kPlayPause = 450;
  static constexpr Millis kTypingPause = 1000;

  /// The keys control a piece.
  void note_play(Millis now) { playing_until_ = now + kPlayPause; }
  /// A text field has taken a character.
  void note_typing(const Target& field, Millis now);
  /// The player has pointed at something, so no key after it is late.
  void note_deliberate_act() { playing_until_ = typing_until_ = 0; }
  /// A screen has used this event as a command. If it is a key, that key types nothing.
  void note_used(const InputEvent& event);

  /// Call it for every event but a key's repeats. Returns whether nothing else should see it.
  bool stops(const InputEvent& event, const Target& target, const client::Bindings& bindings, Millis now);

 private:
  bool stops_typing(const InputEvent& event, const Target& target, Millis now);
  bool stops_move(client::Key key, const Target& target, const client::Bindings& bindings, Millis now);

  Millis playing_until_ = 0;
  Millis typing_until_ = 0;
  Target field_;
  std::optional<client::Key> used_;
};

}  // namespace tenwide::ui
