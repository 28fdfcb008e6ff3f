#include "client/ui/screens/chat_box.hpp"

#include <algorithm>
#include <ranges>

#include "client/ui/paint/words.hpp"
#include "client/ui/screens/announcements.hpp"
#include "client/ui/screens/explain.hpp"
#include "common/text/unicode.hpp"

namespace tenwide::ui {
namespace {

constexpr float kChatTextSize = 12;
constexpr float kChatLineHeight = kChatTextSize * Canvas::kLineSpacing;

bool same_message(const client::ChatLine& a, const client::ChatLine& b) {
  return a.name == b.name && a.text == b.text;
}

float height_of_lines(const std::vector<std::string>& lines) {
  return kChatLineHeight * static_cast<float>(lines.size());
}

}  // namespace

std::string ChatBox::why_silent(const client::Model& model) {
  if (model.rights.chat_off()) return explain(pb::Refusal::CHAT_OFF, "");
  if (model.rights.muted()) return model.mute ? explain(*model.mute) : explain(pb::Refusal::MUTED, "");
  return model.welcome && model.welcome->name().empty() ? tr("Join the room to write here.") : "";
}

bool ChatBox::update(const client::RoomView& room) {
  if (room.chat.empty()) return false;
  // A full history keeps its length, so what is new is found by looking for the newest that was seen.
  const auto seen = [&](const client::ChatLine& said) { return same_message(said, newest_); };
  const bool arrived =
      room.chat.size() > messages_ || (!seen(room.chat.back()) && std::ranges::any_of(room.chat, seen));
  messages_ = room.chat.size();
  newest_ = room.chat.back();
  return arrived;
}

void ChatBox::take_back() {
  if (finished()) draft_.set(sent_);
}

void ChatBox::take_scrolling(Gui& gui, Rect rect) {
  if (gui.focused() == kField || rect.contains(gui.pointer())) scroller_.take_page_keys(gui);
}

void ChatBox::follow(const std::deque<client::ChatLine>& chat) {
  std::size_t kept = 0;
  float dropped = 0;
  for (auto& message : history_) {
    if (kept < chat.size() && same_message(message.said, chat[kept])) {
      std::swap(history_[kept++], message);
    } else if (kept == 0) {
      dropped += height_of_lines(message.lines);
    }
  }
  history_.resize(kept);
  for (; kept < chat.size(); ++kept) history_.push_back({chat[kept], next_number_++});
  if (!scroller_.at_end()) scroller_.move_by(-dropped);
}

float ChatBox::wrap(Canvas& canvas, float width) {
  const Vec now_for{width, canvas.scale()};
  const bool afresh = std::exchange(wrapped_for_, now_for) != now_for;
  float height = 0;
  for (WrappedMessage& message : history_) {
    if (afresh || message.lines.empty()) {
      message.speaker = message.said.announced ? announcer(message.said.name) : message.said.name;
      message.indent = std::min(canvas.width_of(message.speaker, kChatTextSize), width * 0.4F) + 8;
      message.lines = canvas.wrap(message.said.text, width - message.indent, kChatTextSize);
      if (message.lines.empty()) message.lines.emplace_back();
    }
    height += height_of_lines(message.lines);
  }
  return height;
}

bool ChatBox::draw_message(Gui& gui, Rect rect, const WrappedMessage& message, bool own, bool choosable) {
  Canvas& canvas = gui.canvas;
  const std::string& name = message.speaker;
  const bool announced = message.said.announced;
  // No name can pass for this.
  if (announced) canvas.rounded(rect.inset(-4, 0), 4, theme::deep(theme::kBot));
  const Rect speaker = rect.cut_left(message.indent).cut_top(kChatLineHeight);
  Gui::State state;
  if (choosable && !own && !announced) {
    state = gui.widget("speaker", speaker);
    gui.label(name);
  }
  if (state.hovered || state.ringed) canvas.rounded(speaker.moved(-4, 0), 4, theme::kHover);
  TextStyle style{
      .size = kChatTextSize, .colour = own ? theme::kAccent : theme::kGood, .role = TextRole::Decoration};
  if (announced) style.colour = theme::kBot;
  canvas.text({speaker.x, speaker.y, speaker.w - 6, speaker.h}, name, style);
  if (canvas.recorder() != nullptr)
    canvas.note_text(rect, isolated(name) + ": " + isolated(message.said.text));
  style.colour = theme::kText;
  for (const std::string& line : message.lines) canvas.text(rect.cut_top(kChatLineHeight), line, style);
  return state.activated;
}

std::optional<std::string> ChatBox::draw(DrawContext& context, Gui& gui, Rect rect, bool choosable) {
  constexpr float kBeyond = 4 * kChatLineHeight;
  Canvas& canvas = gui.canvas;
  const client::Model& model = context.model();
  const std::string silence = why_silent(model);
  const float excuse = std::min(canvas.height_of(silence, rect.w, 11), rect.h - 28);
  const Rect entry = rect.cut_bottom(std::max(canvas.finger_sized(30), excuse), 4);
  card(canvas, rect);
  if (model.room->chat.empty()) empty_state(canvas, rect, tr("No messages yet."));
  Rect inside = rect.inset(8, 4);
  inside.cut_right(Scroller::kBarWidth - 6);
  follow(model.room->chat);
  const float height = wrap(canvas, inside.w);
  if (std::exchange(overflow_, height - inside.h) != height - inside.h && scroller_.at_end())
    scroller_.move_to_end();

  std::optional<std::string> chosen;
  {
    const ScrollView view = scroller_.open(gui, inside, height);
    Rect rest = view.content().cut_bottom(height);
    for (const WrappedMessage& message : history_) {
      const Rect place = rest.cut_top(height_of_lines(message.lines));
      if (place.bottom() < inside.y - kBeyond || place.y > inside.bottom() + kBeyond) continue;
      gui.enter_row(message.number);
      const bool own = model.welcome && message.said.name == model.welcome->name();
      if (draw_message(gui, place, message, own, choosable)) chosen = message.said.name;
    }
  }
  if (silence.empty()) {
    draw_field(context, gui, entry);
  } else {
    canvas.paragraph(entry.centred(entry.w, excuse), silence, {11, theme::kMuted, Align::Centre});
  }
  return chosen;
}

void ChatBox::draw_field(DrawContext& context, Gui& gui, Rect rect) {
  const bool open = gui.focused() == kField;
  const std::string keys = open ? tr("Enter sends, Esc closes") : tr("Press T to chat");
  const Rect send = rect.cut_right(50, 4);
  bool entered = text_field(gui, "message", rect, draft_, gui.shows_focus() ? keys : tr("Write a message"));
  gui.label(tr("Write a message"));
  // The keys have Enter, and a press of the button must leave them in the field.
  const bool pointer_only = gui.pointer_only();
  gui.set_pointer_only(true);
  if (button(gui, "send", send, tr("Send"), {.size = 12})) {
    entered = true;
    gui.focus(kField);
  }
  gui.set_pointer_only(pointer_only);
  if (entered && !text::trimmed(draft_.text()).empty()) {
    context.queue([this](Context& next) {
      sent_ = draft_.text();
      next.session().say(sent_);
      draft_.set("");
      scroller_.move_to_end();
    });
  }
  if (open && gui.take(Gesture::Kind::Back)) gui.focus({});
}

}  // namespace tenwide::ui
