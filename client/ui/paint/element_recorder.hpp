#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "client/ui/paint/element.hpp"
#include "client/ui/paint/gesture.hpp"

namespace tenwide::ui {

/// What a piece of text is to a screen reader.
enum class TextRole {
  Plain,
  Heading,
  Caption,     ///< Also names the field or the choice that is made next.
  Status,      ///< Read out when it appears.
  Decoration,  ///< Not read.
};

/// Notes the widgets and the text of one pass, and makes elements of them when it is asked. Text that lies in
/// a widget becomes its label. Rectangles are in pixels.
class ElementRecorder {
 public:
  /// What an element stands for. Text has no widget.
  struct Source {
    WidgetId widget;
    int option = -1;  ///< Of a radio button.
  };

  struct Outline {
    std::vector<Element> elements;  ///< In reading order.
    std::vector<Source> sources;    ///< One for each.
  };

  void clear();
  /// Forgets all that lies behind it.
  void open_dialog();
  void set_dialog_bounds(Rect bounds) { dialog_ = bounds; }
  /// What is noted from now on scrolls in this area.
  void open_view(Rect bounds);
  /// Text in one row is read as one.
  void enter_row(int index) { place_.row = index; }
  void close_view() { place_ = {}; }

  /// `column` is the left of the room that it was given, which orders the parts of a label.
  void add_text(Rect bounds, float column, std::string_view text, TextRole role);
  /// A button, until the caller makes it something else. The reference lasts until the next call.
  Element& add_widget(WidgetId id, Rect bounds);
  Element& last_widget() { return widgets_.back().element; }
  /// To the last widget, which is a radio group.
  void add_option(Rect bounds, std::string_view label, bool checked);

  /// Each id begins with `screen`.
  [[nodiscard]] Outline outline(std::string_view screen) const;

 private:
  struct Place {
    int view = 0;  ///< From 1, or 0 for what does not scroll.
    int row = -1;
  };

  struct Run {
    std::string text;
    Rect bounds;
    float column = 0;
    TextRole role = TextRole::Plain;
    Place place;
  };

  struct Entry {
    Element element;
    WidgetId widget;
    Place place;
    std::string caption;
    std::vector<Element> options;
    std::vector<const Run*> parts;
  };

  [[nodiscard]] std::vector<Entry> entries_with_text() const;
  void name(Entry& entry) const;
  [[nodiscard]] std::string heading() const;
  [[nodiscard]] std::vector<std::size_t> order_of(const std::vector<Entry>& entries) const;

  std::vector<Entry> widgets_;
  std::vector<Run> runs_;
  std::vector<Rect> views_;
  std::optional<Rect> dialog_;
  std::string caption_;
  Place place_;
};

}  // namespace tenwide::ui
