#include "client/ui/screens/touch_guide.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "client/ui/paint/field_view.hpp"
#include "client/ui/paint/key_strip.hpp"
#include "client/ui/paint/touch_buttons.hpp"
#include "client/ui/paint/widgets.hpp"
#include "client/ui/paint/words.hpp"

namespace tenwide::ui {
namespace {

/// Draws in cells, from the middle of a picture that is 10 wide and 6 high.
class Sketch {
 public:
  Sketch(Canvas& canvas, Rect box)
      : canvas_(canvas), centre_(box.centre()), cell_(canvas.whole(std::min(box.w / 10, box.h / 6))) {}

  void piece(Vec middle, bool ghost = false, bool flipped = false) const {
    const float bar = flipped ? -1 : 0;
    const Rect origin = canvas_.aligned({place(middle).x - cell_ / 2, place(middle).y, cell_, cell_});
    for (const Vec at : std::array<Vec, 4>{{{-1, bar}, {0, bar}, {1, bar}, {0, -1 - bar}}}) {
      const Rect tile = origin.moved(at.x * cell_, at.y * cell_);
      if (ghost) {
        draw_ghost(canvas_, tile, rules::Cell::T);
      } else {
        draw_tile(canvas_, tile, rules::Cell::T, false);
      }
    }
  }

  void finger(Vec at) const { canvas_.rounded(disc(at, 0.6F), cell_, theme::kText); }

  void tap(Vec at) const {
    canvas_.outline(disc(at, 1), cell_, cell_ / 9, theme::kText.faded(0.55F));
    finger(at);
  }

  void drag(Vec from, Vec to) const {
    draw_arrow(canvas_, place(from), place(to), cell_ / 4, theme::kGood);
    finger(from);
  }

  /// Upright, with lines of speed beside it.
  void flick(Vec from, Vec to) const {
    for (const float side : {-0.9F, 0.9F}) {
      const Vec start = from + Vec{side, 0};
      canvas_.line(place(start + (to - from) * 0.2F), place(start + (to - from) * 0.65F), cell_ / 8,
                   theme::kGood);
    }
    drag(from, to);
  }

  void turn(Vec at, bool clockwise) const {
    draw_turn_arrow(canvas_, place(at), cell_ * 0.75F, clockwise, theme::kGood);
  }

  void rule(Vec from, Vec to) const { canvas_.line(place(from), place(to), cell_ / 7, theme::kMuted); }
  void frame(Vec middle) const { canvas_.outline(disc(middle, 2), cell_ / 2, cell_ / 8, theme::kMuted); }

 private:
  [[nodiscard]] Vec place(Vec cells) const { return centre_ + cells * cell_; }
  [[nodiscard]] Rect disc(Vec at, float radius) const {
    return Rect{place(at).x, place(at).y, 0, 0}.inset(-radius * cell_);
  }

  Canvas& canvas_;
  Vec centre_;
  float cell_;
};

struct TouchTip {
  rules::Action action;
  std::string words;
  void (*draw)(const Sketch&);
};

void sketch_drop(const Sketch& sketch) {
  sketch.piece({-1.8F, -2}, true);
  sketch.piece({-1.8F, 1.7F});
  sketch.rule({-4, 2.8F}, {0.4F, 2.8F});
  sketch.flick({2.6F, -2.2F}, {2.6F, 2.8F});
}

void sketch_hold(const Sketch& sketch) {
  sketch.frame({-1.8F, 0});
  sketch.piece({-1.8F, 0});
  sketch.flick({2.6F, 2.2F}, {2.6F, -2.8F});
}

std::vector<TouchTip> gesture_lessons() {
  using enum rules::Action;
  return {{Left, tr("Drag to move"),
           [](const Sketch& sketch) {
             sketch.piece({-2.2F, -1.2F}, true);
             sketch.piece({2.2F, -1.2F});
             sketch.drag({-2.2F, 1.7F}, {2.8F, 1.7F});
           }},
          {Clockwise, tr("Tap left or right to turn"),
           [](const Sketch& sketch) {
             sketch.rule({0, -2.6F}, {0, 2.6F});
             for (const float side : {-2.5F, 2.5F}) {
               sketch.turn({side, -1.3F}, side > 0);
               sketch.tap({side, 1.5F});
             }
           }},
          {Soft, tr("Drag down to lower"),
           [](const Sketch& sketch) {
             sketch.piece({-1.8F, -1.5F}, true);
             sketch.piece({-1.8F, 1});
             sketch.drag({2.6F, -1.5F}, {2.6F, 1.8F});
           }},
          {Drop, tr("Flick down to drop"), sketch_drop},
          {Hold, tr("Flick up to hold"), sketch_hold},
          {Flip, tr("Two-finger tap to flip"), [](const Sketch& sketch) {
             sketch.piece({-2.2F, -1.4F}, true);
             sketch.piece({2.2F, -1.4F}, false, true);
             sketch.tap({-1.2F, 1.6F});
             sketch.tap({1.2F, 1.6F});
           }}};
}

std::vector<TouchTip> swipe_lessons() {
  using enum rules::Action;
  return {{Left, tr("Tap beside it to move"),
           [](const Sketch& sketch) {
             sketch.piece({-1.5F, 0});
             sketch.tap({2.6F, 0.4F});
           }},
          {Clockwise, tr("Swipe sideways to turn"),
           [](const Sketch& sketch) {
             sketch.turn({-2.8F, -1.3F}, false);
             sketch.turn({2.8F, -1.3F}, true);
             sketch.drag({0, 1.4F}, {-4, 1.4F});
             sketch.drag({0, 1.4F}, {4, 1.4F});
           }},
          {Drop, tr("Swipe down to drop"), sketch_drop},
          {Hold, tr("Swipe up to hold"), sketch_hold}};
}

void draw_tip(Canvas& canvas, Rect box, const TouchTip& tip) {
  canvas.text(box.cut_bottom(16, 2), tip.words, {12, theme::kText, Align::Centre});
  tip.draw(Sketch(canvas, box));
}

std::vector<TouchTip> tips_of(client::TouchScheme scheme) {
  return scheme == client::TouchScheme::Swipes ? swipe_lessons() : gesture_lessons();
}

void draw_lessons(Canvas& canvas, Rect area, const std::vector<TouchTip>& lessons) {
  constexpr float kBetween = 6;
  const int count = static_cast<int>(lessons.size());
  if (count == 0) return;
  const int most_across = count > 4 ? 3 : count;
  const int least_across = area.w < 240 ? 1 : 2;
  const int columns = area.w > 1.9F * area.h ? most_across : least_across;
  const int rows = (count + columns - 1) / columns;
  const float height = std::min((area.h + kBetween) / static_cast<float>(rows), 140.F);
  for (int index = 0; index < count; ++index) {
    const int line = index / columns;
    const TouchTip& lesson = lessons[static_cast<std::size_t>(index)];
    Rect box = Rect{area.x, area.y + height * static_cast<float>(line), area.w, height - kBetween}.column(
        index % columns, columns, kBetween);
    card(canvas, box);
    draw_tip(canvas, box.inset(5), lesson);
  }
}

void draw_button_lesson(Canvas& canvas, Rect area, rules::ActionSet actions, bool left_handed) {
  const std::string words =
      tr("Keep a finger on an arrow to repeat it, or slide from one arrow to the next. Use both thumbs at "
         "once.");
  area = area.centred(320, area.h);
  const float text_height = canvas.height_of(words, area.w - 20, 12) + 2;
  area.h = std::min(area.h, text_height + 138);
  card(canvas, area);
  area = area.inset(10);
  canvas.paragraph(area.cut_bottom(text_height, 10), words, {12, theme::kText, Align::Centre});
  for (const TouchButton& button :
       touch_buttons(area.column(0, 2, 16), area.column(1, 2, 16), actions, left_handed)) {
    draw_touch_button(canvas, button, false);
  }
}

}  // namespace

void draw_touch_hint(Canvas& canvas, Rect area, const client::TouchSettings& touch, rules::Action action) {
  if (touch.scheme == client::TouchScheme::Buttons) {
    // Small and named, so that it is not taken for the button itself.
    area = area.centred(area.w, 56);
    canvas.text(area.cut_bottom(16, 4), tr("Press this button below"), {12, theme::kText, Align::Centre});
    return draw_action_key(canvas, area.centred(48, 32), action, true);
  }
  // One picture shows both directions.
  if (action == rules::Action::Right) action = rules::Action::Left;
  for (const TouchTip& tip : tips_of(touch.scheme)) {
    if (tip.action == action) draw_tip(canvas, area, tip);
  }
}

void draw_touch_guide(Canvas& canvas, Rect area, const client::TouchSettings& touch,
                      rules::ActionSet actions) {
  if (touch.scheme == client::TouchScheme::Buttons) {
    draw_button_lesson(canvas, area, actions, touch.left_handed);
    return;
  }
  std::vector<TouchTip> lessons = tips_of(touch.scheme);
  std::erase_if(lessons, [&](const TouchTip& lesson) { return !actions.contains(lesson.action); });
  draw_lessons(canvas, area, lessons);
}

}  // namespace tenwide::ui
