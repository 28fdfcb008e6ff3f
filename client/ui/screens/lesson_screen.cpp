#include <algorithm>
#include <utility>

#include "client/play/lesson.hpp"
#include "client/ui/paint/words.hpp"
#include "client/ui/screens/explain.hpp"
#include "client/ui/screens/local_play.hpp"
#include "client/ui/screens/page.hpp"
#include "client/ui/screens/screens.hpp"
#include "client/ui/screens/touch_guide.hpp"

namespace tenwide::ui {
namespace {

using client::LessonStep;

/// What a step asks for, and the actions that do it.
struct Task {
  std::string title;
  std::string words;
  std::vector<rules::Action> actions;
};

Task task_of(LessonStep step) {
  using enum rules::Action;
  switch (step) {
    case LessonStep::Move: return {tr("Move"), tr("Move the piece into the outline."), {Left, Right}};
    case LessonStep::Turn:
      return {tr("Turn"), tr("Turn it to match the outline."), {Clockwise, Anticlockwise}};
    case LessonStep::Lower: return {tr("Soft drop"), tr("Lower it a few rows."), {Soft}};
    case LessonStep::Drop: return {tr("Drop"), tr("Bring it over the outline, and drop it."), {Drop}};
    case LessonStep::Clear:
      return {tr("Clear a line"), tr("Fill the gap. A full row clears."), {Right, Drop}};
    case LessonStep::Hold: return {tr("Hold"), tr("This piece does not fit. Keep it for later."), {Hold}};
    case LessonStep::Finish:
    case LessonStep::Done: break;
  }
  return {tr("Four at once"), tr("Stand it up, and drop it down the gap."), {Clockwise, Right, Drop}};
}

class LessonScreen : public Screen {
 public:
  [[nodiscard]] std::string_view name() const override { return "lesson"; }
  [[nodiscard]] bool playing() const override { return !finished_; }

  bool take(Context& context, const InputEvent& event) override {
    return play_.take_or_leave(context, event);
  }

  void update(Context& context) override {
    // Long enough to see the last rows clear.
    constexpr Millis kApplause = 900;
    if (!lesson_) lesson_.emplace(!context.plays_by(client::TouchScheme::Swipes));
    if (std::exchange(step_, lesson_->step()) != step_) {
      context.play(Cue::Tick);
      step_at_ = context.now;
    }
    if (step_ == LessonStep::Done && context.now >= step_at_ + kApplause && !std::exchange(finished_, true)) {
      context.play(Cue::Win);
      context.redraw_in(0);
    }
    play_.update(context, *lesson_, lesson_->board(), !finished_);
  }

  void draw(DrawContext& context, Gui& gui) override {
    Scene scene = local_scene(lesson_->board());
    scene.hint = lesson_->target();
    gui.set_inert(finished_);
    const GameTools tools{92, [&](Rect area) { draw_task(context, gui.canvas, area); }};
    if (play_.draw(context, gui, scene, tr("Lesson"), tr("Skip"), tools)) context.queue(&Context::pop);
    if (lesson_->misses() > 0)
      draw_field_note(gui.canvas, play_.field(), tr("Not quite. Aim for the outline."), theme::kText);
    if (finished_ &&
        ask(gui, tr("You are ready"),
            tr("In a real game the pieces fall by themselves. It ends when a new piece has no room."),
            {tr("Continue")}) == 0) {
      context.queue(&Context::pop);
    }
  }

 private:
  void draw_progress(Canvas& canvas, Rect strip) const {
    constexpr int kCount = static_cast<int>(LessonStep::Done);
    const int current = static_cast<int>(step_);
    for (int step = 0; step < kCount; ++step) {
      const Colour not_done = step == current ? theme::kAccent : theme::kRaised;
      canvas.rounded(strip.column(step, kCount, 3), 2, step < current ? theme::kGood : not_done);
    }
  }

  void draw_task(const DrawContext& context, Canvas& canvas, Rect area) const {
    const Task task = task_of(step_);
    const bool column = canvas.wide();
    const float zoom = canvas.touch() ? compact_zoom(canvas) : 1;
    if (column) area.h = std::min(area.h, canvas.touch() ? 280.F : 210.F);
    card(canvas, area);
    area = area.inset(column ? 10 : 7);
    draw_progress(canvas, area.cut_top(4, 5));
    const Rect controls = column ? area.cut_bottom(area.h / 2, 4) : area.cut_right(area.w * 0.45F, 6);
    canvas.text(area.cut_top(24 * zoom, 2), task.title,
                {18 * zoom, theme::kAccent, Align::Left, true, TextRole::Heading});
    canvas.paragraph(area, task.words, {.size = 12 * zoom, .role = TextRole::Status});
    if (context.touch_screen()) {
      draw_touch_hint(canvas, controls, context.settings().touch, task.actions.front());
      return;
    }
    Rect rest = controls.centred(controls.w, 23 * static_cast<float>(task.actions.size()));
    for (const rules::Action action : task.actions) {
      Rect line = rest.cut_top(23).inset(0, 1);
      draw_key_cap(canvas, line.cut_left(48, 6), first_key_label(context, client::command_for(action)));
      canvas.text(line, title_of(client::command_for(action)), {12, theme::kMuted});
    }
  }

  std::optional<client::Lesson> lesson_;
  LocalPlay play_;
  LessonStep step_ = LessonStep::Move;
  Millis step_at_ = 0;
  bool finished_ = false;
};

}  // namespace

ScreenPtr lesson_screen() {
  return std::make_unique<LessonScreen>();
}

}  // namespace tenwide::ui
