#pragma once

#include <optional>
#include <source_location>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "client/ui/paint/canvas.hpp"
#include "client/ui/paint/gesture.hpp"
#include "client/ui/paint/pointer.hpp"

namespace tenwide::ui {

/// A widget's key, and the place in the source that gives it, by which a test knows what it has not reached.
struct WidgetKey {
  WidgetKey(const char* literal, std::source_location at = std::source_location::current())
      : text(literal), site(at) {}

  std::string_view text;
  std::source_location site;
};

/// Pointer and focus for widgets that are made afresh in every pass. A pass is given at most one gesture,
/// and a widget reports in that same pass what it did.
class Gui {
 public:
  struct State {
    bool hovered = false;
    bool focused = false;
    bool held = false;  ///< The pointer went down on it, and is not up yet.
    bool activated = false;
    bool ringed = false;     ///< It is focused, and should show that.
    bool chosen = false;     ///< It is ringed, or the player put the focus there.
    bool addressed = false;  ///< It is the target of the gesture.
  };

  struct PlacedWidget {
    WidgetId id;
    Rect rect;              ///< The part that shows.
    bool focusable = true;  ///< By keys.
    bool preferred = false;
    std::source_location site;
    Rect whole;
    int view = 0;  ///< The number of the scrolling area that it is in, from 1.
  };

  explicit Gui(Canvas& on) : canvas(on) {}

  /// A finger that just misses a widget is taken to be on it.
  void put_down(Vec pixels, bool finger, Millis now);
  Pointer& pointer_state() { return pointer_; }
  /// In units.
  [[nodiscard]] Vec pointer() const { return pointer_.at() * (1 / canvas.scale()); }

  void begin(Gesture gesture, WidgetId focus, Millis now = 0);
  /// Moves the focus, if no widget took the gesture, and returns where it now is.
  WidgetId end();

  /// Makes a rectangle a widget. The first `preferred` one gets the focus when no other has it.
  State widget(WidgetKey key, Rect rect, bool preferred = false);
  /// Only tells a screen reader that it is there.
  void disabled_widget(WidgetKey key, Rect rect);
  /// Names the last widget, where the text drawn in it does not.
  void label(std::string_view words);
  /// The last widget's description, to add to. Null unless one is being made.
  Element* element();

  /// For the next pass, so it may be a widget that a closing dialog still covers.
  void focus(WidgetId id) { wanted_ = id; }
  [[nodiscard]] WidgetId focused() const { return focus_; }
  /// The focus stays where it is, but no longer counts as put there by the player.
  void forget_choice() { chosen_ = {}; }
  /// Someone who only uses fingers is shown no focus.
  void set_shows_focus(bool shows) { shows_focus_ = shows; }
  [[nodiscard]] bool shows_focus() const { return shows_focus_; }
  /// Forgets a press of the pointer, so that its release activates nothing.
  void cancel_press() { held_ = {}; }
  /// Widgets work again from here on. A dialog that the last pass did not have starts with nothing focused.
  void open_dialog(std::source_location site);
  /// While set, widgets are drawn but do nothing, as behind a dialog.
  void set_inert(bool inert) { inert_ = inert; }
  /// The same for a whole screen, its own dialogs included.
  void set_covered(bool covered) { covered_ = covered; }
  [[nodiscard]] bool covered() const { return covered_; }
  /// While set, widgets answer the pointer alone, because the keys are playing a game.
  void set_pointer_only(bool pointer_only) { pointer_only_ = pointer_only; }
  [[nodiscard]] bool pointer_only() const { return pointer_only_; }
  [[nodiscard]] bool usable() const { return !inert_ && !covered_; }

  /// For ScrollView. `offset` is changed in `end`, if that brings the focus into view.
  void open_view(Rect rect, double& offset);
  void enter_row(int index);
  void close_view();
  /// The pointer is in this scrolling area, or in no other.
  [[nodiscard]] bool wheel_reaches(Rect rect) const;
  /// Asks for another frame, because something is scrolling.
  void keep_moving() { moving_ = true; }
  [[nodiscard]] bool moving() const { return moving_; }
  [[nodiscard]] Millis now() const { return now_; }

  [[nodiscard]] const Gesture& gesture() const { return gesture_; }
  /// Whether the gesture is of this kind. If so, nothing else will see it.
  bool take(Gesture::Kind kind);

  /// The widgets that could be used in the last pass, but for those scrolled away.
  [[nodiscard]] const std::vector<PlacedWidget>& widgets() const { return placed_; }
  /// Where the source opens the dialog that had the input in the last pass.
  [[nodiscard]] std::optional<std::source_location> dialog() const { return dialog_; }
  /// Whether the last pass had another dialog than the one before it, or opened or closed one.
  [[nodiscard]] bool dialog_changed() const;
  /// How often a widget has been activated.
  [[nodiscard]] int activations() const { return activations_; }
  /// Where a widget was in the last pass.
  [[nodiscard]] std::optional<Rect> place_of(WidgetId id) const;

  void copy(std::string text) { copied_ = std::move(text); }
  /// What should go to the clipboard, once.
  std::string take_copied() { return std::exchange(copied_, {}); }

  Canvas& canvas;

 private:
  /// Whether to scroll to the focus.
  enum class Reveal { No, IfHidden, Wholly };

  struct Viewport {
    Rect rect;
    double* offset = nullptr;  ///< Valid until the end of its pass.
  };

  static constexpr std::string_view kScrollBar = "scroll";

  [[nodiscard]] WidgetId id_for(std::string_view key) const;
  Element* describe(WidgetId id, Rect rect);
  /// Returns whether it activates the widget.
  bool take_operation(WidgetId id);
  [[nodiscard]] WidgetId default_focus(const std::vector<PlacedWidget>& candidates) const;
  void reveal(const PlacedWidget& target);
  void move_focus(const std::vector<PlacedWidget>& candidates, std::size_t from);

  Gesture gesture_;
  Millis now_ = 0;
  Rect area_;
  Pointer pointer_;
  WidgetId focus_;
  WidgetId chosen_;
  Reveal reveal_ = Reveal::No;
  WidgetId held_;
  std::optional<WidgetId> wanted_;
  bool released_ = false;
  bool inert_ = false;
  bool covered_ = false;
  bool pointer_only_ = false;
  bool shows_focus_ = true;
  bool moving_ = false;
  bool described_ = false;
  std::vector<PlacedWidget> placed_;
  std::vector<PlacedWidget> beyond_;
  std::vector<std::string_view> disabled_;
  std::vector<Viewport> views_;
  std::vector<Viewport> views_before_;
  int view_ = 0;
  std::optional<int> row_;
  std::optional<std::source_location> dialog_;
  std::optional<std::source_location> dialog_before_;
  int activations_ = 0;
  std::string copied_;
};

}  // namespace tenwide::ui
