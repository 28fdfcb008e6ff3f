#include "client/ui/screens/bindings_page.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "client/ui/paint/words.hpp"
#include "client/ui/screens/explain.hpp"
#include "client/ui/screens/page.hpp"

namespace tenwide::ui {
namespace {

/// Any key may be the one wanted, so waiting is the way to cancel that every device has.
constexpr Millis kCaptureTime = 5000;

std::string first_conflict(const DrawContext& context) {
  const client::Bindings& bindings = context.settings().bindings;
  for (const client::Command command : client::kCommands) {
    for (const client::Key key : bindings.keys(command)) {
      const auto others = bindings.conflicts(command, key);
      if (others.empty()) continue;
      return tr("{} is bound to both {} and {}.", context.label_of(key), title_of(command),
                title_of(others.front()));
    }
  }
  return {};
}

}  // namespace

std::optional<WidgetId> BindingsPage::take(Context& context, const InputEvent& event) {
  if (!capture_ || event.kind != InputEvent::Kind::KeyDown) return std::nullopt;
  const Capture capture = *std::exchange(capture_, std::nullopt);
  const bool escaping = event.key == client::Key::Escape && capture.command != client::Command::Pause;
  if (client::is_gamepad(event.key) == capture.gamepad && !escaping) {
    client::Bindings& bindings = context.settings().bindings;
    if (adding_) {
      bindings.bind(capture.command, event.key);
    } else {
      bindings.rebind(capture.command, event.key);
    }
  }
  return capture.cell;
}

std::optional<WidgetId> BindingsPage::update(Context& context) {
  if (!capture_ || context.now < capture_->until) return std::nullopt;
  context.redraw_in(0);
  return std::exchange(capture_, std::nullopt)->cell;
}

void BindingsPage::draw_cell(DrawContext& context, Gui& gui, Rect rect, client::Command command,
                             bool gamepad) {
  const client::Bindings& bindings = context.settings().bindings;
  if (row(gui, gamepad ? "pad" : "key", rect)) {
    const Capture capture{command, gamepad, context.now() + kCaptureTime, gui.focused()};
    context.queue([this, capture](Context&) { capture_ = capture; });
  }
  const bool clash = std::ranges::any_of(bindings.keys(command), [&](client::Key key) {
    return client::is_gamepad(key) == gamepad && !bindings.conflicts(command, key).empty();
  });
  if (clash) gui.canvas.outline(rect, kRadius, 1.5F, theme::kDanger);
  const auto labels = context.labels_of(command, gamepad);
  const std::string keys = labels.empty() ? "–" : fmt::format("{}", fmt::join(labels, ", "));
  gui.label(fmt::format("{}, {}: {}", title_of(command), gamepad ? tr("Gamepad") : tr("Keyboard"), keys));
  gui.canvas.text(rect.inset(4, 0), keys, {12, clash ? theme::kDanger : theme::kText, Align::Centre});
}

void BindingsPage::draw(DrawContext& context, Gui& gui, Rect area, Scroller& form) {
  Canvas& canvas = gui.canvas;
  const float for_fingers = (canvas.finger_sized(0) + 3) * (client::kCommands.size() + 2) + 16;
  const ScrollView view = form.open(gui, area, std::max(area.h, for_fingers));
  area = view.content();
  layout_choice(context, gui, area.cut_top(canvas.finger_sized(28), 2));
  const Rect last = area.cut_bottom(canvas.finger_sized(26), 2);
  Rect head = area.cut_top(18);
  if (const std::string conflict = first_conflict(context); !conflict.empty()) {
    canvas.text(head, conflict, {11, theme::kDanger, Align::Centre});
  } else {
    canvas.text(head.column(1, 3, 4), tr("Keyboard"), {10, theme::kMuted, Align::Centre});
    canvas.text(head.column(2, 3, 4), tr("Gamepad"), {10, theme::kMuted, Align::Centre});
  }
  const float height = area.h / client::kCommands.size();
  for (const client::Command command : client::kCommands) {
    const Rect line = area.cut_top(height - 3, 3);
    canvas.text(line.column(0, 3, 4), title_of(command), {12, theme::kMuted});
    draw_cell(context, gui, line.column(1, 3, 4), command, false);
    draw_cell(context, gui, line.column(2, 3, 4), command, true);
  }
  toggle(gui, "adding", last, tr("Keep the old keys too"), adding_);
}

void BindingsPage::draw_prompt(DrawContext& context, Gui& gui) {
  const Capture capture = *capture_;
  const Millis left = capture.until - context.now();
  context.redraw_in(std::max<Millis>(left % 1000, 1));
  Rect inside = dialog(gui, gui.canvas.area(), title_of(capture.command), 84, 260);
  gui.set_pointer_only(true);
  gui.canvas.text(inside.cut_top(20), capture.gamepad ? tr("Press a gamepad button") : tr("Press a key"),
                  {14, theme::kAccent, Align::Centre});
  gui.canvas.text(inside.cut_top(20), std::to_string((left + 999) / 1000),
                  {12, theme::kMuted, Align::Centre});
  const Rect foot = inside.cut_bottom(kButtonHeight);
  const bool clear = button(gui, "clear", foot.column(0, 2, kGap), tr("Clear"));
  if (clear) {
    context.queue([capture](Context& next) {
      client::Bindings& bindings = next.settings().bindings;
      for (const client::Key key : std::vector(bindings.keys(capture.command))) {
        if (client::is_gamepad(key) == capture.gamepad) bindings.unbind(capture.command, key);
      }
    });
  }
  if (button(gui, "cancel", foot.column(1, 2, kGap), tr("Cancel")) || clear) {
    context.queue([this](Context&) { capture_.reset(); });
    gui.focus(capture.cell);
  }
}

}  // namespace tenwide::ui
