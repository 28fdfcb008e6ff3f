#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "client/play/keys.hpp"
#include "client/ui/mood.hpp"
#include "client/ui/paint/picture.hpp"
#include "common/base/millis.hpp"

namespace tenwide::ui {

/// What the user's keyboard set-up makes of a key, wherever it is.
struct KeyMeaning {
  client::Key key{};  ///< The key of a US keyboard that does the same, or Key{} if none does.
  bool shift = false;
  bool ctrl = false;
};

struct InputEvent {
  enum class Kind {
    KeyDown,  ///< Of a keyboard or a gamepad. A keyboard key that is held sends it again and again.
    KeyUp,
    Text,
    PointerMove,
    PointerDown,
    PointerUp,
    PointerCancel,  ///< The system took the finger away, so its stroke asks for nothing.
    Wheel,
    FocusLost,
    FocusGained,
    GamepadGone,
    Exposed,  ///< What was shown has been lost, or the size has changed.
    Closed,
  };

  Kind kind = Kind::Exposed;
  client::Key key{};  ///< Its place, for the game's bindings.
  Vec at;             ///< In pixels. For the wheel, y is how many notches it turned upward.
  char32_t character = 0;
  std::optional<KeyMeaning>
      meaning;     ///< Of KeyDown and Text. Without it, a key means what its place is called.
  int finger = 0;  ///< 0 for a mouse. Fingers that are down together have different numbers.
  /// When a finger was there. It can be earlier than the last frame, which would otherwise slow a flick down.
  std::optional<Millis> when;

  /// For menus and shortcuts.
  [[nodiscard]] client::Key meant_key() const { return meaning ? meaning->key : key; }
};

/// The window that the screens are shown in, with its fonts, keyboard, clipboard and sound. The rest of what
/// they need from the machine is in services.hpp.
class Platform : public Typeface {
 public:
  /// In pixels.
  [[nodiscard]] virtual Vec size() const = 0;
  virtual void set_full_screen(bool full_screen) = 0;
  /// The player's main pointer is a finger, as on a phone.
  [[nodiscard]] virtual bool touch_screen() const { return false; }
  /// Pixels in a CSS pixel. Menus grow where a unit would be smaller than that.
  [[nodiscard]] virtual float pixel_ratio() const { return 1; }

  virtual std::string clipboard() = 0;
  virtual void set_clipboard(const std::string& utf8) = 0;
  /// The Latin letter, digit or sign that the user's layout has on a key, in upper case; or 0.
  virtual char32_t legend_of(client::Key key) = 0;

  /// Sounds are told apart by `id`: the samples of each are read once. The volume is from 0 to 100.
  virtual void play(int id, std::span<const std::int16_t> samples, unsigned rate, int volume) = 0;
  /// Keeps a ui::Music playing, and is called at every turn of the loop. With a volume of 0 it fades out.
  virtual void play_music(const Mood& mood, int volume) = 0;
};

}  // namespace tenwide::ui
