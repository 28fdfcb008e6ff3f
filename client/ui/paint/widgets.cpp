#include "client/ui/paint/widgets.hpp"

#include <algorithm>
#include <cmath>

#include "client/ui/paint/whole_text.hpp"
#include "client/ui/paint/words.hpp"

namespace tenwide::ui {
namespace {

using Kind = Gesture::Kind;

constexpr Colour kShine = rgb(0xFFFFFF);
constexpr float kLip = 2.5F;

/// Unlike mixing it with white, this keeps a dark colour rich. A light one changes less.
Colour brightened(Colour colour, float share) {
  const auto lift = [share](float part) {
    return static_cast<std::uint8_t>(part + share * 1.4F * part * (1 - part / 255));
  };
  return {lift(colour.r), lift(colour.g), lift(colour.b)};
}

/// A thing to press is a tile: lit from above, and standing on a lip that it sinks into. Returns its face.
Rect draw_face(Canvas& canvas, Rect rect, Gui::State state, Colour colour, Colour hovered) {
  if (state.hovered || state.ringed) colour = hovered;
  const float lip = canvas.whole(rect.h < 26 ? 1.5F : kLip);
  const Rect face{rect.x, rect.y + (state.hovered && state.held ? lip : 0), rect.w, rect.h - lip};
  canvas.rounded({rect.x, rect.bottom() - 2 * kRadius, rect.w, 2 * kRadius}, kRadius,
                 colour.mixed(theme::kWell, 0.5F));
  canvas.rounded(face, kRadius, brightened(colour, 0.2F), colour.mixed(theme::kWell, 0.1F));
  canvas.fill({face.x + kRadius, face.y, face.w - 2 * kRadius, canvas.whole(0.8F)}, kShine.faded(0.13F));
  if (state.ringed) focus_ring(canvas, rect);
  return face;
}

/// What is slid or chosen along lies flat.
void draw_plate(Canvas& canvas, Rect rect, Gui::State state) {
  canvas.rounded(rect, kRadius, state.hovered || state.ringed ? theme::kHover : theme::kRaised);
  if (state.ringed) focus_ring(canvas, rect);
}

bool pressed(Gui& gui, Gui::State state) {
  return state.activated || (state.focused && gui.take(Kind::Space));
}

/// -1, 0 or 1, from the left and right keys.
int nudge_of(Gui& gui, Gui::State state) {
  if (!state.focused) return 0;
  if (gui.take(Kind::Left)) return -1;
  return gui.take(Kind::Right) ? 1 : 0;
}

/// A finger may yet turn out to be scrolling the page.
bool slides(const Pointer& pointer) {
  return !pointer.finger() || pointer.drag() == Pointer::Drag::Horizontal;
}

bool slide(Gui& gui, Gui::State state, Rect track, Range range, int& value) {
  const int before = value;
  const auto span = static_cast<float>(std::max(range.most - range.least, 1));
  if (const int nudge = nudge_of(gui, state)) {
    value = std::clamp(value + nudge * range.step, range.least, range.most);
  } else if (state.addressed && gui.take(Kind::SetValue)) {
    const int wanted = std::clamp(gui.gesture().value, range.least, range.most);
    value = wanted < range.most ? wanted - (wanted - range.least) % range.step : range.most;
  } else if (state.held && (state.activated || slides(gui.pointer_state()))) {
    const float share = std::clamp((gui.pointer().x - track.x) / track.w, 0.F, 1.F);
    const auto steps = static_cast<int>(std::lround(share * span / static_cast<float>(range.step)));
    value = share < 1 ? std::min(range.least + steps * range.step, range.most) : range.most;
  }
  const float filled = track.w * std::clamp(static_cast<float>(value - range.least) / span, 0.F, 1.F);
  const Rect rail = track.centred(track.w, 4);
  gui.canvas.rounded(rail, 2, theme::kWell);
  gui.canvas.rounded({rail.x, rail.y, filled, rail.h}, 2, theme::kAccent);
  gui.canvas.rounded({track.x + filled - 6, rail.centre().y - 6, 12, 12}, 6, theme::kText);
  if (Element* element = gui.element()) {
    element->role = Element::Role::Slider;
    element->number = value;
    element->least = range.least;
    element->most = range.most;
    element->step = range.step;
  }
  return value != before;
}

/// The option under the pointer.
int option_at(Vec at, Rect rect, int rows, int columns) {
  const auto cell = [](float along, float length, int cells) {
    return std::clamp(static_cast<int>(along / length * static_cast<float>(cells)), 0, cells - 1);
  };
  return cell(at.y - rect.y, rect.h, rows) * columns + cell(at.x - rect.x, rect.w, columns);
}

constexpr float kDialogMargin = 16;
constexpr float kDialogTitle = 36;

/// Round a dialog's content, with a little of the window left to see.
Vec room_for_dialog(float width, float height) {
  return {std::max(width + 16, kPanelSize.x), height + kDialogTitle + 2 * kDialogMargin + 12};
}

}  // namespace

void focus_ring(Canvas& canvas, Rect rect) {
  canvas.outline(rect.inset(-2.5F), kRadius + 2.5F, 1.5F, theme::kText);
}

void mark_as_own(Canvas& canvas, Rect rect) {
  canvas.outline(rect, kRadius, 1, theme::kAccent.faded(0.55F));
  canvas.rounded({rect.x + 3, rect.y + 6, 3, rect.h - 12}, 1.5F, theme::kAccent);
}

bool button(Gui& gui, WidgetKey key, Rect rect, std::string_view label, ButtonStyle style) {
  TextStyle words{.size = style.size, .align = Align::Centre};
  Rect face = rect;
  Gui::State state;
  if (style.enabled) state = gui.widget(key, rect, style.primary || style.preferred);
  if (!style.enabled) {
    gui.disabled_widget(key, rect);
    gui.canvas.outline(rect, kRadius, 1, theme::kEdge);
    words.colour = theme::kMuted.faded(0.6F);
  } else if (style.primary) {
    face = draw_face(gui.canvas, rect, state, theme::kAccent,
                     theme::kAccent.mixed(theme::kText, state.hovered ? 0.3F : 0));
    words.colour = theme::kOnAccent;
    words.bold = true;
  } else if (style.quiet) {
    if (state.hovered || state.ringed) draw_plate(gui.canvas, rect, state);
    if (!state.hovered && !state.ringed) words.colour = theme::kMuted.mixed(theme::kText, 0.4F);
  } else {
    face = draw_face(gui.canvas, rect, state, theme::kRaised, theme::kHover);
  }
  const Rect inside = face.inset(3, 0);
  if (gui.canvas.width_of(label, words.size) > inside.w) words = fitted(gui.canvas, label, inside.w, words);
  gui.canvas.text(inside, label, words);
  return pressed(gui, state);
}

bool row(Gui& gui, WidgetKey key, Rect rect, bool marked, bool preferred) {
  const Gui::State state = gui.widget(key, rect, preferred);
  draw_face(gui.canvas, rect, state, theme::kRaised, theme::kHover);
  if (marked) mark_as_own(gui.canvas, rect);
  return pressed(gui, state);
}

bool tinted_row(Gui& gui, WidgetKey key, Rect rect, Colour colour, bool preferred) {
  const Gui::State state = gui.widget(key, rect, preferred);
  draw_face(gui.canvas, rect, state, colour, brightened(colour, state.hovered ? 0.35F : 0.2F));
  return pressed(gui, state);
}

bool icon_button(Gui& gui, WidgetKey key, Rect rect, std::string_view label, Icon icon, Colour tint) {
  Canvas& canvas = gui.canvas;
  const bool activated = tinted_row(gui, key, rect, theme::deep(tint));
  Rect inside = Rect{rect.x, rect.y, rect.w, rect.h - kLip}.inset(4, 0);
  TextStyle words{.size = 14, .align = Align::Centre, .bold = true};
  if (inside.h >= 48) {
    inside = inside.centred(inside.w, 44);
    draw_icon(canvas, inside.cut_top(21, 4), icon, tint);
  } else {
    if (rect.w < 110) words.size = 12;
    inside = inside.centred(canvas.width_of(label, words.size) + 24, inside.h);
    draw_icon(canvas, inside.cut_left(15, 5), icon, tint);
  }
  canvas.text(inside, label, fitted(canvas, label, inside.w, words));
  return activated;
}

bool option(Gui& gui, WidgetKey key, Rect rect, std::string_view title, std::string_view about,
            std::optional<bool> chosen) {
  Canvas& canvas = gui.canvas;
  const bool activated = row(gui, key, rect);
  const bool lit = chosen.value_or(false);
  if (Element* element = gui.element(); element != nullptr && chosen) {
    element->role = Element::Role::Switch;
    element->checked = lit;
  }
  if (lit) {
    canvas.rounded(rect, kRadius, theme::kHover);
    canvas.outline(rect, kRadius, 1.5F, theme::kAccent);
  }
  Rect inside = rect.inset(10, 2);
  inside = inside.centred(inside.w, 20 + (about.empty() ? 0 : canvas.height_of(about, inside.w, 11)));
  canvas.text(inside.cut_top(19), title,
              {.size = 14, .colour = lit ? theme::kAccent : theme::kText, .bold = true});
  canvas.paragraph(inside, about, {11, theme::kMuted});
  return activated;
}

bool choice(Gui& gui, WidgetKey key, Rect rect, const std::vector<std::string>& labels, int& chosen,
            int rows) {
  const Gui::State state = gui.widget(key, rect);
  const int count = static_cast<int>(labels.size());
  const int columns = (count + rows - 1) / rows;
  const int before = chosen;
  if (state.activated && state.held) {
    chosen = std::min(option_at(gui.pointer(), rect, rows, columns), count - 1);
  } else if (state.addressed && gui.take(Kind::SetValue)) {
    chosen = std::clamp(gui.gesture().value, 0, count - 1);
  } else if (pressed(gui, state)) {
    chosen = (chosen + 1) % count;
  } else if (const int nudge = nudge_of(gui, state)) {
    chosen = std::clamp(chosen + nudge, 0, count - 1);
  }

  gui.canvas.rounded(rect, kRadius, theme::kWell.faded(0.7F));
  gui.canvas.outline(rect, kRadius, 1, theme::kEdge);
  if (state.ringed) focus_ring(gui.canvas, rect);
  for (int i = 0; i < count; ++i) {
    Rect line = rect.inset(2);
    line.h /= static_cast<float>(rows);
    const int row_index = i / columns;
    const Rect part = line.moved(0, line.h * static_cast<float>(row_index)).column(i % columns, columns, 2);
    if (Element* group = gui.element()) {
      group->role = Element::Role::RadioGroup;
      if (i == chosen) group->value = labels[static_cast<std::size_t>(i)];
      gui.canvas.recorder()->add_option(gui.canvas.to_pixels(part), labels[static_cast<std::size_t>(i)],
                                        i == chosen);
    }
    if (i == chosen) {
      gui.canvas.rounded(part, kRadius - 2, brightened(theme::kHover, 0.2F), theme::kHover);
      gui.canvas.fill({part.centre().x - 10, part.bottom() - 2, 20, 2}, theme::kAccent);
    } else if (state.hovered && part.contains(gui.pointer())) {
      gui.canvas.rounded(part, kRadius - 2, theme::kRaised);
    }
    gui.canvas.text(part.inset(2, 0), labels[static_cast<std::size_t>(i)],
                    {12, i == chosen ? theme::kText : theme::kMuted, Align::Centre});
  }
  return chosen != before;
}

bool toggle(Gui& gui, WidgetKey key, Rect rect, std::string_view label, bool& on) {
  const bool flipped = row(gui, key, rect);
  on = on != flipped;
  if (Element* element = gui.element()) {
    element->role = Element::Role::Switch;
    element->checked = on;
  }
  Rect inside = rect.inset(10, 0);
  const Rect slot = inside.cut_right(32, kGap).centred(32, 18);
  gui.canvas.text(inside, label);
  gui.canvas.rounded(slot, 9, on ? theme::kAccent : theme::kWell);
  gui.canvas.rounded({on ? slot.right() - 15 : slot.x + 3, slot.y + 3, 12, 12}, 6,
                     on ? theme::kOnAccent : theme::kMuted);
  return flipped;
}

bool slider(Gui& gui, WidgetKey key, Rect rect, std::string_view label, std::string_view shown, Range range,
            int& value) {
  const Gui::State state = gui.widget(key, rect);
  draw_plate(gui.canvas, rect, state);
  Rect inside = rect.inset(10, 4);
  Rect words = inside.cut_top(inside.h * 0.55F);
  words.cut_right(gui.canvas.text(words, shown, {12, theme::kAccent, Align::Right}), 4);
  gui.canvas.text(words, label, {.size = 12});
  gui.label(label);
  if (Element* element = gui.element()) element->value = shown;
  return slide(gui, state, inside.inset(5, 0), range, value);
}

bool scrubber(Gui& gui, WidgetKey key, Rect rect, Range range, int& value) {
  const Gui::State state = gui.widget(key, rect);
  draw_plate(gui.canvas, rect, state);
  if (Element* element = gui.element()) {
    element->label = tr("Time");
    element->value = clock_text(value);
  }
  return slide(gui, state, rect.inset(12, 0), range, value);
}

void draw_ribbon(Canvas& canvas, Rect rect) {
  // In the order of the logo's letters.
  int place = 0;
  for (const std::size_t cell : {1U, 3U, 7U, 4U, 2U, 6U, 5U})
    canvas.fill(rect.column(place++, 7, 2), theme::kCells[cell].faded(0.95F));
}

void card(Canvas& canvas, Rect rect) {
  canvas.rounded(rect, kRadius, theme::kPanel.mixed(theme::kRaised, 0.45F), theme::kPanel);
  canvas.outline(rect, kRadius, 1, theme::kEdge.faded(0.7F));
}

float badge(Canvas& canvas, Rect rect, std::string_view label, Colour colour) {
  constexpr float kSize = 10;
  const Rect pill{rect.x, rect.centre().y - 7, canvas.width_of(label, kSize) + 8, 14};
  canvas.rounded(pill, 4, colour.faded(0.2F));
  canvas.text(pill, label, {kSize, colour, Align::Centre});
  return pill.w;
}

void caption(Canvas& canvas, Rect& rect, std::string_view label) {
  canvas.text(rect.cut_top(kCaptionHeight - 2, 2), label,
              {.size = 11, .colour = theme::kMuted, .role = TextRole::Caption});
}

void empty_state(Canvas& canvas, Rect rect, std::string_view message) {
  const float width = std::min(rect.w - 24, 300.F);
  canvas.paragraph(rect.centred(width, canvas.height_of(message, width, 13)), message,
                   {13, theme::kMuted, Align::Centre});
}

Rect dialog(Gui& gui, Rect over, std::string_view title, float height, float width,
            std::source_location site) {
  Canvas& canvas = gui.canvas;
  gui.open_dialog(site);
  // Or its edges would show round the dialog that covers it.
  canvas.set_hidden(gui.covered());
  const Vec centre = over.centre() * canvas.scale();
  canvas.enlarge(room_for_dialog(width, height));
  const Rect area = canvas.area();
  canvas.fill(area, theme::kWell.faded(0.66F));
  Rect box = area.centred(width, height + kDialogTitle + 2 * kDialogMargin);
  box.x = std::max(std::min(centre.x / canvas.scale() - box.w / 2, area.w - box.w), 0.F);
  box.y = std::max(std::min(centre.y / canvas.scale() - box.h / 2, area.h - box.h), 0.F);
  canvas.rounded(box.moved(0, 4), 12, theme::kWell.faded(0.7F));
  canvas.rounded(box, 12, theme::kPanel.mixed(theme::kRaised, 0.45F),
                 theme::kPanel.mixed(theme::kWell, 0.2F));
  canvas.outline(box, 12, 1, theme::kHover);
  draw_ribbon(canvas, {box.centre().x - 56, box.y - 1, 112, 4});
  if (canvas.recorder() != nullptr && !gui.covered())
    canvas.recorder()->set_dialog_bounds(canvas.to_pixels(box));
  Rect inside = box.inset(kDialogMargin);
  canvas.text(inside.cut_top(kDialogTitle - 10, 10), title,
              fitted(canvas, title, inside.w, {20, theme::kText, Align::Centre, true, TextRole::Heading}));
  return inside;
}

int ask(Gui& gui, std::string_view title, std::string_view message, const std::vector<std::string>& answers,
        std::optional<int> on_back, std::source_location site) {
  // A phone on its side has width to spare, and no height.
  const bool wordy = gui.canvas.touch() && gui.canvas.height_of(message, 308, 12) > 60;
  const float wide = wordy ? 480 : 340;
  const float width = gui.canvas.wide() ? wide : 296;
  const float each = answers.size() > 3 ? kButtonHeight : gui.canvas.finger_sized(kButtonHeight);
  const float buttons = static_cast<float>(answers.size()) * (each + kGap);
  const float words = std::min(gui.canvas.height_of(message, width - 32, 12) + 6, 400 - buttons);
  Rect inside = dialog(gui, gui.canvas.area(), title, words + buttons, width, site);
  gui.canvas.paragraph(inside.cut_top(words, kGap), message, {12, theme::kMuted, Align::Centre});
  int chosen = -1;
  int index = 0;
  for (const std::string& answer : answers) {
    if (button(gui, {"answer", site}, inside.cut_top(each, kGap), answer, {.primary = index == 0})) {
      chosen = index;
    }
    ++index;
  }
  if (gui.take(Kind::Back)) chosen = on_back.value_or(index - 1);
  if (chosen >= 0) gui.focus({});
  return chosen;
}

}  // namespace tenwide::ui
