#pragma once

#include <optional>
#include <source_location>
#include <string>
#include <string_view>
#include <vector>

#include "client/ui/paint/gui.hpp"
#include "client/ui/paint/icons.hpp"
#include "client/ui/paint/scrolling.hpp"
#include "client/ui/paint/text_edit.hpp"

/// Each widget draws itself, and returns whether it was activated or its value changed.
namespace tenwide::ui {

inline constexpr float kRadius = 6;
inline constexpr float kGap = 8;
inline constexpr float kButtonHeight = 34;
inline constexpr float kCaptionHeight = 20;
inline constexpr float kSliderHeight = 44;

struct ButtonStyle {
  bool primary = false;    ///< Filled with the accent, and the first to get the focus.
  bool preferred = false;  ///< The first to get the focus.
  bool enabled = true;
  float size = 14;
  bool quiet = false;  ///< Only its words show, until it is pointed at.
};

bool button(Gui& gui, WidgetKey key, Rect rect, std::string_view label, ButtonStyle style = {});
/// The face of a button, for the caller to draw on.
bool row(Gui& gui, WidgetKey key, Rect rect, bool marked = false, bool preferred = false);
/// The same in any colour.
bool tinted_row(Gui& gui, WidgetKey key, Rect rect, Colour colour, bool preferred = false);
/// The icon stands over the label if the button is high enough, and else before it.
bool icon_button(Gui& gui, WidgetKey key, Rect rect, std::string_view label, Icon icon, Colour tint);
/// A button with a few words under its title. `chosen` is given if it is one of several alternatives.
bool option(Gui& gui, WidgetKey key, Rect rect, std::string_view title, std::string_view about,
            std::optional<bool> chosen = std::nullopt);
void focus_ring(Canvas& canvas, Rect rect);
void mark_as_own(Canvas& canvas, Rect rect);

/// A strip of alternatives, of which one is chosen.
bool choice(Gui& gui, WidgetKey key, Rect rect, const std::vector<std::string>& labels, int& chosen,
            int rows = 1);
/// For an enumeration whose values count up from 0.
template <typename Enum>
bool choice(Gui& gui, WidgetKey key, Rect rect, const std::vector<std::string>& labels, Enum& chosen) {
  int index = static_cast<int>(chosen);
  const bool changed = choice(gui, key, rect, labels, index);
  chosen = static_cast<Enum>(index);
  return changed;
}

bool toggle(Gui& gui, WidgetKey key, Rect rect, std::string_view label, bool& on);

struct Range {
  int least = 0;
  int most = 0;
  int step = 1;
};

/// The label and the value as `shown` stand over the track.
bool slider(Gui& gui, WidgetKey key, Rect rect, std::string_view label, std::string_view shown, Range range,
            int& value);
/// A slider's track alone, for a time in milliseconds.
bool scrubber(Gui& gui, WidgetKey key, Rect rect, Range range, int& value);

/// Activated by Enter.
bool text_field(Gui& gui, WidgetKey key, Rect rect, TextEdit& edit, std::string_view placeholder = "",
                bool preferred = false);

/// A stripe of the seven colours of the logo.
void draw_ribbon(Canvas& canvas, Rect rect);
void card(Canvas& canvas, Rect rect);
/// A small label at the left of `rect`. Returns its width.
float badge(Canvas& canvas, Rect rect, std::string_view label, Colour colour);
/// A small heading over whatever comes next, cut from the top of `rect`.
void caption(Canvas& canvas, Rect& rect, std::string_view label);
/// Quiet text in the middle of an area that has nothing else to show.
void empty_state(Canvas& canvas, Rect rect, std::string_view message);

/// Dims all that is drawn so far, and puts a card in the middle of `over`. Widgets work again after it.
/// Returns the area under the title, which is `height` high. On a phone it enlarges the canvas, so rectangles
/// from before it no longer apply.
Rect dialog(Gui& gui, Rect over, std::string_view title, float height, float width = 280,
            std::source_location site = std::source_location::current());
/// A dialog with a message over a column of buttons, the first of them primary. Gives the one chosen, or
/// -1. Going back chooses `on_back`, or else the last.
int ask(Gui& gui, std::string_view title, std::string_view message, const std::vector<std::string>& answers,
        std::optional<int> on_back = std::nullopt,
        std::source_location site = std::source_location::current());

}  // namespace tenwide::ui
