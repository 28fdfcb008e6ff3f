#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "client/ui/paint/widgets.hpp"
#include "client/ui/screens/draw_context.hpp"

namespace tenwide::ui {

/// A room's messages and the one being written, wherever they are shown. It is open while its field has the
/// focus.
class ChatBox {
 public:
  static constexpr WidgetId kField{"message"};

  /// Keeps the reader's place when messages arrive. Returns whether any has.
  bool update(const client::RoomView& room);
  void opened() { sent_.clear(); }
  /// Puts the last message back in the field, unless another has been begun.
  void take_back();
  /// A message was sent, and no other has been begun.
  [[nodiscard]] bool finished() const { return !sent_.empty() && draft_.characters().empty(); }

  /// Takes the wheel and the page keys ahead of a list beside it, if it is open or under the pointer.
  void take_scrolling(Gui& gui, Rect rect);
  /// The messages over the field. With `choosable` speakers, returns the one chosen.
  std::optional<std::string> draw(DrawContext& context, Gui& gui, Rect rect, bool choosable);
  void draw_field(DrawContext& context, Gui& gui, Rect rect);

 private:
  void take_page_keys(Gui& gui);
  void draw_scroll_buttons(Gui& gui, Rect rect, bool more_above);

  TextEdit draft_{200};
  std::string sent_;  // The last message since it was opened.
  int scrolled_ = 0;  // Lines hidden below the box.
  int page_ = 1;      // Lines to scroll at a time.
  std::size_t messages_ = 0;
  client::ChatLine newest_;
  std::size_t arrived_ = 0;  // Messages since the last pass.
};

}  // namespace tenwide::ui
