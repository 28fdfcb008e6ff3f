#pragma once

#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "client/ui/paint/gui.hpp"

namespace tenwide::ui {

/// While it lives, what is drawn is cut to a scrolling area, and so are widgets. These do not nest.
class ScrollView {
 public:
  ScrollView(Gui& gui, Rect rect, double& offset, double height);
  ScrollView(ScrollView&& other) noexcept
      : gui_(std::exchange(other.gui_, nullptr)),
        rect_(other.rect_),
        offset_(other.offset_),
        height_(other.height_) {}
  ScrollView& operator=(ScrollView&&) = delete;
  ~ScrollView();

  /// Where the whole content lies. It is at least as high as the area.
  [[nodiscard]] Rect content() const { return strip(0, static_cast<float>(height_)); }
  /// Where a part of the content lies.
  [[nodiscard]] Rect strip(double top, float height) const {
    return {rect_.x, rect_.y + static_cast<float>(top - offset_), rect_.w, height};
  }
  [[nodiscard]] double offset() const { return offset_; }
  [[nodiscard]] Gui& gui() const { return *gui_; }

 private:
  Gui* gui_;
  Rect rect_;
  double offset_;
  double height_;
};

/// Keeps the position of content that may be higher than its area. Dragging, the wheel, the page keys, the
/// focus and a bar all move it.
class Scroller {
 public:
  /// The room that the bar needs, to the right of the area.
  static constexpr float kBarWidth = 10;

  [[nodiscard]] ScrollView open(Gui& gui, Rect rect, double content_height);
  /// Takes the page keys ahead of any area that is opened earlier.
  void take_page_keys(Gui& gui);

  [[nodiscard]] bool at_end() const { return offset_ > most_ - 1; }
  /// The next `open` keeps it within the content.
  void move_by(double distance) { offset_ += distance; }
  void move_to_end();

 private:
  struct Grip {
    int stroke = 0;
    float travel = 0;
  };

  void follow_pointer(Gui& gui, Rect rect);
  void glide(Gui& gui);
  void draw_bar(Gui& gui, Rect rect);

  double offset_ = 0;
  double most_ = 0;
  float page_ = 0;
  std::optional<Grip> grip_;
  float speed_ = 0;  // Units a millisecond.
  Millis moved_at_ = 0;
  float thumb_grip_ = 0;  // From the top of the bar's thumb to the mouse.
};

/// A scrolling list of rows of one height.
class ScrollList {
 public:
  struct Slot {
    int index = 0;
    Rect rect;
  };

  /// To go through in a range-based `for`. A widget made meanwhile has the number of its row as its index.
  struct Rows {
    struct Iterator {
      Slot operator*() const;
      void operator++() { ++at; }
      bool operator==(const Iterator&) const = default;

      const Rows* rows = nullptr;
      std::size_t at = 0;
    };

    [[nodiscard]] Iterator begin() const { return {this, 0}; }
    [[nodiscard]] Iterator end() const { return {this, slots.size()}; }

    ScrollView view;
    std::vector<Slot> slots;
    int skipped = 0;  ///< Rows of the list before the one whose slot has the index 0.
  };

  static constexpr float kRowGap = 4;

  /// Gives the rows in view, and a few more on each side for the keys and a screen reader to move to.
  [[nodiscard]] Rows lay_out(Gui& gui, Rect rect, int count, float row_height, int columns = 1);

 private:
  Scroller scroller_;
};

}  // namespace tenwide::ui
