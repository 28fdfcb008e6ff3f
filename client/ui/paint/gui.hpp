#pragma once

#include <optional>
#include <source_location>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "client/ui/paint/canvas.hpp"
#include "client/ui/paint/gesture.hpp"

namespace tenwide::ui {

/// A widget is known from one pass to the next by its key, and by how many before it had the same key.
struct WidgetId {
  std::string_view key;  ///< A string literal.
  int index = 0;

  bool operator==(const WidgetId&) const = default;
};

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
  };

  struct PlacedWidget {
    WidgetId id;
    Rect rect;
    bool focusable = true;  ///< By keys.
    bool preferred = false;
    std::source_location site;
  };

  explicit Gui(Canvas& on) : canvas(on) {}

  void point_at(Vec units) { pointer_ = units; }
  [[nodiscard]] Vec pointer() const { return pointer_; }

  void begin(Gesture gesture, WidgetId focus);
  /// Moves the focus, if no widget took the gesture, and returns where it now is.
  WidgetId end();

  /// Makes a rectangle a widget. The first `preferred` one gets the focus when no other has it.
  State widget(WidgetKey key, Rect rect, bool preferred = false);
  /// For the next pass, so it may be a widget that a closing dialog still covers.
  void focus(WidgetId id) { wanted_ = id; }
  [[nodiscard]] WidgetId focused() const { return focus_; }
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

  [[nodiscard]] const Gesture& gesture() const { return gesture_; }
  /// Whether the gesture is of this kind. If so, nothing else will see it.
  bool take(Gesture::Kind kind);

  /// The widgets that could be used in the last pass.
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
  void move_focus(const std::vector<PlacedWidget>& candidates, std::size_t from);

  Gesture gesture_;
  Vec pointer_{-1, -1};
  WidgetId focus_;
  WidgetId held_;
  std::optional<WidgetId> wanted_;
  bool released_ = false;
  bool inert_ = false;
  bool covered_ = false;
  bool pointer_only_ = false;
  std::vector<PlacedWidget> placed_;
  std::optional<std::source_location> dialog_;
  std::optional<std::source_location> dialog_before_;
  int activations_ = 0;
  std::string copied_;
};

}  // namespace tenwide::ui
