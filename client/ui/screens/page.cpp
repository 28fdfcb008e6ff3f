#include "client/ui/screens/page.hpp"

#include <array>
#include <cmath>
#include <ranges>

#include "client/ui/paint/whole_text.hpp"
#include "client/ui/paint/words.hpp"
#include "client/ui/screens/explain.hpp"

namespace tenwide::ui {
namespace {

/// Except on a touch screen.
constexpr float kTallestPage = 540;

/// From the right of `rect`, as many as fit.
void draw_key_caps(Canvas& canvas, Rect& rect, const std::vector<std::string>& labels, Colour colour) {
  for (const std::string& label : labels | std::views::reverse) {
    const float width = std::max(canvas.width_of(label, 11) + 10, 20.F);
    if (width > rect.w) return;
    const Rect cap = rect.cut_right(width, 3).centred(width, std::min(rect.h - 2, 19.F));
    canvas.rounded(cap, 4, theme::kRaised);
    canvas.text(cap, label, {11, colour, Align::Centre});
  }
}

}  // namespace

void draw_backdrop(Canvas& canvas) {
  if (!canvas.wide()) return;
  constexpr std::array kHeights{5, 4, 4, 2, 3, 1, 2, 1, 1, 0, 1, 0};
  constexpr float kTile = 30;
  const Rect area = canvas.area();
  for (std::size_t column = 0; column < kHeights.size(); ++column) {
    const float inward = static_cast<float>(column) * kTile;
    if (inward + kTile > area.w / 2) break;
    const auto stack = [&](float x, int height) {
      for (int y = 1; y <= height; ++y) {
        // They fade as they rise, and toward the middle.
        const Colour colour = theme::kBot.faded(0.075F - 0.008F * static_cast<float>(y) - inward / 7000);
        canvas.chamfered(Rect{x, area.h - static_cast<float>(y) * kTile, kTile, kTile}.inset(1), 2, colour,
                         colour.faded(0.6F));
      }
    };
    stack(inward, kHeights[column]);
    stack(area.w - inward - kTile, kHeights[column] + (column % 3 == 1 ? 2 : -1));
  }
}

void fit_to_phone(Canvas& canvas) {
  canvas.enlarge({kPanelSize.x, 360});
}

Rect page(Canvas& canvas, std::string_view title, float width, std::string_view note) {
  draw_backdrop(canvas);
  Rect area = canvas.area().inset(12, 10).centred(width, canvas.touch() ? 900 : kTallestPage);
  Rect head = area.cut_top(29, kGap + 3);
  const float rule = head.bottom() + 1;
  canvas.fill({head.x + 116, rule + 1, head.w - 116, canvas.whole(1)}, theme::kText.faded(0.12F));
  draw_ribbon(canvas, {head.x, rule, 112, 3});
  head.cut_left(
      canvas.text(head, title,
                  fitted(canvas, title, head.w, {.size = 23, .bold = true, .role = TextRole::Heading})),
      12);
  if (head.w > 24) canvas.text(head, note, {11, theme::kMuted, Align::Right});
  return area;
}

void back_button(DrawContext& context, Gui& gui, Rect rect, ButtonStyle style) {
  // Across a wide page, it would look like the main action.
  if (rect.w > 600 && !style.primary) rect.w = 180;
  if (button(gui, "back", rect, tr("Back"), style) || gui.take(Gesture::Kind::Back))
    context.queue(&Context::pop);
}

void copy_and_say(DrawContext& context, Gui& gui, std::string text, std::string message) {
  gui.copy(std::move(text));
  context.queue([message = std::move(message)](Context& next) { next.toast(message); });
}

void cut_paragraph(Canvas& canvas, Rect& area, const std::string& words, Colour colour) {
  const float height = canvas.height_of(words, area.w - 8, 13) + 2;
  canvas.paragraph(area.cut_top(height, kGap).inset(4, 0), words, {13, colour});
}

Rect footer(Rect& page) {
  // Only an upright phone has this much under its heading.
  const bool tall = page.h > kTallestPage - 39;
  return page.cut_bottom(tall ? 42 : kButtonHeight, kGap + 2);
}

bool footer_is_shared(const Canvas& canvas) {
  return canvas.wide() && canvas.area().h < 440;
}

Rect last_row(const Canvas& canvas, Rect& page, Rect& foot) {
  if (footer_is_shared(canvas)) return foot.cut_right(foot.w * 0.76F, 2 * kGap);
  return page.cut_bottom(canvas.finger_sized(32), kGap);
}

float width_with_side_card(const Canvas& canvas) {
  return footer_is_shared(canvas) ? 560 : kWidePage;
}

std::optional<Rect> side_card(Canvas& canvas, Rect& page, Icon icon, Colour tint) {
  if (!canvas.wide() || footer_is_shared(canvas)) return std::nullopt;
  const Rect box = page.cut_right(220, 2 * kGap);
  canvas.rounded(box, kRadius, theme::deep(tint), theme::kPanel);
  canvas.outline(box, kRadius, 1, tint.faded(0.3F));
  Rect inside = box.inset(12);
  draw_icon(canvas, inside.cut_top(120, kGap).inset(18), icon, tint);
  return inside;
}

void draw_controls(const DrawContext& context, Canvas& canvas, Rect rect, rules::ActionSet actions,
                   bool with_gamepad) {
  std::vector<client::Command> shown;
  for (const client::Command command : client::kCommands) {
    const auto action = action_of(command);
    if (!action || actions.contains(*action)) shown.push_back(command);
  }
  const float height = rect.h / static_cast<float>(shown.size());
  for (const client::Command command : shown) {
    Rect line = rect.cut_top(height);
    if (with_gamepad) {
      Rect part = line.cut_right(90);
      draw_key_caps(canvas, part, context.labels_of(command, true), theme::kBot);
    }
    draw_key_caps(canvas, line, context.labels_of(command, false), theme::kText);
    canvas.text(line, title_of(command), {12, theme::kMuted});
  }
}

void layout_choice(DrawContext& context, Gui& gui, Rect rect) {
  const client::Bindings& bindings = context.settings().bindings;
  int chosen = bindings.layout() ? static_cast<int>(*bindings.layout()) : -1;
  const bool changed = choice(gui, "layout", rect, {tr("Standard keys"), tr("Original keys")}, chosen);
  gui.label(tr("Keyboard"));
  if (changed) {
    context.queue([chosen](Context& next) {
      next.settings().bindings.use_layout(static_cast<client::Layout>(chosen));
    });
  }
}

FieldStyle field_style_of(const client::Settings& settings) {
  return {.ghost = settings.ghost, .distinct = settings.patterns};
}

std::string server_text(const DrawContext& context) {
  if (!context.address()) return tr("This computer");
  const auto& welcome = context.model().welcome;
  const bool named = welcome && !welcome->server_name().empty();
  if (named && context.on_hosted_server()) return isolated(welcome->server_name());
  // In a browser, the port is the page's own.
  if (context.in_browser()) return named ? isolated(welcome->server_name()) : context.address()->host;
  return (named ? isolated(welcome->server_name()) + "  ·  " : "") + context.address()->to_string();
}

void BotForm::draw(Gui& gui, Rect rect) {
  caption(gui.canvas, rect, tr("Skill"));
  choice(gui, "level", rect.cut_top(40, kGap), {tr("Novice"), tr("Expert"), tr("Master")}, level);
  slider(gui, "speed", rect.cut_top(44), tr("Speed"),
         tr_plural("{} piece a minute", "{} pieces a minute", pieces_per_minute), {10, 600, 10},
         pieces_per_minute);
}

void BotForm::send(client::Session& session) const {
  session.add_bot(static_cast<pb::BotLevel>(level), static_cast<std::uint32_t>(pieces_per_minute));
}

}  // namespace tenwide::ui
