#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "client/ui/paint/widgets.hpp"
#include "client/ui/screens/draw_context.hpp"
#include "common/text/unicode.hpp"

namespace tenwide::ui {

/// A room's messages and the one being written, wherever they are shown. It is open while its field has the
/// focus.
class ChatBox {
 public:
  static constexpr WidgetId kField{"message"};

  /// Why the server would take no message, or empty.
  static std::string why_silent(const client::Model& model);
  static bool can_write(const client::Model& model) { return why_silent(model).empty(); }

  /// Returns whether a message has arrived.
  bool update(const client::RoomView& room);
  void opened() { sent_.clear(); }
  /// Puts the last message back in the field, unless another has been begun.
  void take_back();
  /// A message was sent, and no other has been begun.
  [[nodiscard]] bool finished() const { return !sent_.empty() && draft_.characters().empty(); }

  /// Takes the page keys ahead of a list beside it, if it is open or under the pointer.
  void take_scrolling(Gui& gui, Rect rect);
  /// The messages over the field. With `choosable` speakers, returns the one chosen.
  std::optional<std::string> draw(DrawContext& context, Gui& gui, Rect rect, bool choosable);
  void draw_field(DrawContext& context, Gui& gui, Rect rect);

 private:
  struct WrappedMessage {
    client::ChatLine said;
    int number = 0;  ///< Stays the same while older messages are dropped.
    std::string speaker;
    float indent = 0;
    std::vector<std::string> lines;  ///< Empty until it is wrapped.
  };

  /// Keeps the reader's place when messages come and go.
  void follow(const std::deque<client::ChatLine>& chat);
  /// Returns the height of them all.
  float wrap(Canvas& canvas, float width);
  /// Returns whether the speaker was chosen.
  static bool draw_message(Gui& gui, Rect rect, const WrappedMessage& message, bool own, bool choosable);

  TextEdit draft_{text::kLongestMessage, TextKind::Chat};
  std::string sent_;  // The last message since it was opened.
  std::size_t messages_ = 0;
  client::ChatLine newest_;

  std::vector<WrappedMessage> history_;
  int next_number_ = 0;
  Vec wrapped_for_;  // The width and the scale.
  float overflow_ = 0;
  Scroller scroller_;
};

}  // namespace tenwide::ui
