#include "client/ui/screens/chat_box.hpp"

#include <algorithm>
#include <ranges>
#include <vector>

#include "client/ui/paint/words.hpp"
#include "common/text/unicode.hpp"

namespace tenwide::ui {
namespace {

constexpr float kChatTextSize = 12;
constexpr float kChatLineHeight = kChatTextSize * Canvas::kLineSpacing;

struct WrappedLine {
  std::string_view speaker;  ///< Only on a message's first line.
  float indent = 0;
  std::string text;
};

/// Adds a message's lines, the last first.
void wrap_message(Canvas& canvas, const client::ChatLine& said, float width,
                  std::vector<WrappedLine>& lines) {
  const float indent = std::min(canvas.width_of(said.name, kChatTextSize), width * 0.4F) + 8;
  std::vector<std::string> parts = canvas.wrap(said.text, width - indent, kChatTextSize);
  if (parts.empty()) parts.emplace_back();
  for (std::string& part : parts | std::views::reverse) lines.push_back({{}, indent, std::move(part)});
  lines.back().speaker = said.name;
}

/// Returns whether the speaker was chosen.
bool draw_chat_line(Gui& gui, Rect rect, const WrappedLine& line, bool own, bool choosable) {
  const Rect speaker = rect.cut_left(line.indent);
  gui.canvas.text(rect, line.text, {.size = kChatTextSize});
  if (line.speaker.empty()) return false;
  const Gui::State state = choosable && !own ? gui.widget("speaker", speaker) : Gui::State{};
  if (state.hovered || state.focused) gui.canvas.rounded(speaker.moved(-4, 0), 4, theme::kHover);
  gui.canvas.text({speaker.x, speaker.y, speaker.w - 6, speaker.h}, line.speaker,
                  {kChatTextSize, own ? theme::kAccent : theme::kGood});
  return state.activated;
}

}  // namespace

bool ChatBox::update(const client::RoomView& room) {
  if (room.chat.empty()) return false;
  const std::size_t before = arrived_;
  // A full history keeps its length, so what is new is found by looking for the newest that was seen.
  const auto backwards = room.chat | std::views::reverse;
  const auto seen = std::ranges::find_if(backwards, [&](const client::ChatLine& said) {
    return said.name == newest_.name && said.text == newest_.text;
  });
  if (room.chat.size() > messages_) {
    arrived_ += room.chat.size() - messages_;
  } else if (seen != backwards.end()) {
    arrived_ += static_cast<std::size_t>(seen - backwards.begin());
  }
  messages_ = room.chat.size();
  newest_ = room.chat.back();
  return arrived_ > before;
}

void ChatBox::take_back() {
  if (finished()) draft_.set(sent_);
}

void ChatBox::take_page_keys(Gui& gui) {
  if (gui.take(Gesture::Kind::PageUp)) scrolled_ += page_;
  if (gui.take(Gesture::Kind::PageDown)) scrolled_ = std::max(scrolled_ - page_, 0);
}

void ChatBox::take_scrolling(Gui& gui, Rect rect) {
  if (gui.focused() == kField || rect.contains(gui.pointer())) take_page_keys(gui);
}

void ChatBox::draw_scroll_buttons(Gui& gui, Rect rect, bool more_above) {
  const auto arrow = [&](WidgetKey key, Rect place, float direction, bool useful) {
    const bool pressed = row(gui, key, place);
    const Vec tip = place.centre() + Vec{0, 2.5F * direction};
    for (const float side : {-4.F, 4.F}) {
      gui.canvas.line(tip, tip + Vec{side, -4.5F * direction}, 1.6F,
                      useful ? theme::kText : theme::kEdge.mixed(theme::kMuted, 0.3F));
    }
    return pressed && useful;
  };
  if (arrow("older", rect.cut_top(22), -1, more_above)) scrolled_ += page_;
  if (arrow("newer", rect.cut_bottom(22), 1, scrolled_ > 0)) scrolled_ = std::max(scrolled_ - page_, 0);
}

std::optional<std::string> ChatBox::draw(DrawContext& context, Gui& gui, Rect rect, bool choosable) {
  Canvas& canvas = gui.canvas;
  const client::Model& model = context.model();
  const Rect entry = rect.cut_bottom(30, 4);
  card(canvas, rect);
  if (model.room->chat.empty()) empty_state(canvas, rect, tr("No messages yet."));
  const Rect buttons = rect.inset(4).cut_right(20);
  Rect inside = rect.inset(8, 4);
  inside.cut_right(20);
  const int fitting = std::max(static_cast<int>(inside.h / kChatLineHeight), 1);
  page_ = std::max(fitting - 1, 1);
  take_page_keys(gui);

  // From the newest, and only as far back as is in view.
  std::vector<WrappedLine> lines;
  for (const client::ChatLine& said : model.room->chat | std::views::reverse) {
    if (std::ssize(lines) > scrolled_ + fitting) break;
    const auto before = std::ssize(lines);
    wrap_message(canvas, said, inside.w, lines);
    if (arrived_ == 0) continue;
    --arrived_;
    if (scrolled_ > 0) scrolled_ += static_cast<int>(std::ssize(lines) - before);
  }
  arrived_ = 0;
  const int count = static_cast<int>(lines.size());
  scrolled_ = std::clamp(scrolled_, 0, std::max(count - fitting, 0));

  std::optional<std::string> chosen;
  for (const WrappedLine& line : lines | std::views::drop(scrolled_) | std::views::take(fitting)) {
    const bool own = model.welcome && line.speaker == model.welcome->name();
    if (draw_chat_line(gui, inside.cut_bottom(kChatLineHeight), line, own, choosable)) chosen = line.speaker;
  }
  if (count > fitting) draw_scroll_buttons(gui, buttons, count > scrolled_ + fitting);
  draw_field(context, gui, entry);
  return chosen;
}

void ChatBox::draw_field(DrawContext& context, Gui& gui, Rect rect) {
  const bool open = gui.focused() == kField;
  const bool entered =
      text_field(gui, "message", rect, draft_, open ? tr("Enter sends, Esc closes") : tr("Press T to chat"));
  if (entered && !text::trimmed(draft_.text()).empty()) {
    context.queue([this](Context& next) {
      sent_ = draft_.text();
      next.session().say(sent_);
      draft_.set("");
      scrolled_ = 0;
    });
  }
  if (open && gui.take(Gesture::Kind::Back)) gui.focus({});
}

}  // namespace tenwide::ui
