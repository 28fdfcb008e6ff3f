#include "client/ui/screens/replay_view.hpp"

#include <algorithm>
#include <variant>

#include "client/ui/paint/key_strip.hpp"
#include "client/ui/paint/words.hpp"
#include "client/ui/screens/acts.hpp"
#include "client/ui/screens/page.hpp"
#include "client/ui/screens/screens.hpp"
#include "client/ui/screens/seat_name.hpp"
#include "common/replay/fumen.hpp"
#include "common/wire/erased_name.hpp"

namespace tenwide::ui {
namespace {

bool step_button(Gui& gui, WidgetKey key, Rect rect, bool forward) {
  const bool pressed = row(gui, key, rect);
  gui.label(forward ? tr("Next piece") : tr("Previous piece"));
  const float size = std::min(rect.h * 0.22F, 8.F);
  const float way = forward ? size : -size;
  const Vec middle = rect.centre();
  const Vec upper = middle + Vec{-way, -size};
  const Vec lower = middle + Vec{-way, size};
  gui.canvas.polygon({forward ? upper : lower, middle + Vec{way * 0.6F, 0}, forward ? lower : upper},
                     theme::kText);
  gui.canvas.fill(rect.centred(size * 0.4F, 2 * size).moved(way * 0.9F, 0), theme::kText);
  return pressed;
}

}  // namespace

std::string ReplayView::followed_name() const {
  const std::string& name = player_.playback().replay().seats(player_.seat()).standing().name();
  return name == wire::kErasedName ? "" : name;
}

bool ReplayView::reportable(const DrawContext& context) const {
  return from_server() && can_report(context, followed_name());
}

bool ReplayView::take(const InputEvent& event) {
  const client::Key key = event.meant_key();
  const bool steps = key == client::Key::Comma || key == client::Key::Period;
  if (more_open_ || event.kind != InputEvent::Kind::KeyDown || !steps) return false;
  step(key == client::Key::Period);
  return true;
}

void ReplayView::update(Context& context) {
  constexpr Millis kReplayFrame = 30;
  if (player_.playing()) context.redraw_in(kReplayFrame);
  player_.advance(context.now);
  scene_view_.update(context, player_.scene());
  player_.follow(static_cast<int>(scene_view_.large_seat()));
}

void ReplayView::step(bool forward) {
  player_.step(forward);
  if (!forward) scene_view_.forget();
  // The seat stays large even if it is out.
  scene_view_.choose_seat(scene_view_.large_seat());
}

void ReplayView::open(Context& context, ScreenPtr screen) {
  more_open_ = false;
  player_.pause();
  context.push(std::move(screen));
}

void ReplayView::save_fumen(Context& context) {
  const pb::Replay& replay = player_.playback().replay();
  std::string name = replay.game_id();
  if (in_match()) name += fmt::format("-{}", player_.seat());
  more_open_ = false;
  report_saving(context, context.services.replays.save_as(name + ".fumen.txt",
                                                          replay::to_fumen(replay, player_.seat()) + "\n"));
}

void ReplayView::draw(DrawContext& context, Gui& gui, Rect area) {
  Canvas& canvas = gui.canvas;
  const Intent toggle = [this](Context& next) {
    player_.toggle(next.now);
    scene_view_.forget();
  };
  gui.set_inert(more_open_);
  if (!more_open_ && gui.take(Gesture::Kind::Space)) context.queue(toggle);
  if (!in_match() && area == canvas.area()) draw_backdrop(canvas);

  const bool wide = canvas.wide() && area == canvas.area();
  // A phone on its side has small units.
  const float zoom = wide && canvas.touch() ? 1.35F : 1;
  const float height = canvas.finger_sized(26);
  const ButtonStyle small{.size = 12 * zoom};
  Rect bar = area.cut_bottom(2 * height + (wide ? 14.F : 40.F)).inset(8, 4);
  bar = bar.centred(760 * zoom, bar.h);
  Rect keys = bar.cut_top(wide ? height : 21, 5);
  Rect track = bar.cut_top(height, 5);
  const Rect buttons = wide ? track.cut_left(198 * zoom, kGap) : bar;
  const int count = wide ? 3 : 4;
  const Rect more = wide ? keys.cut_right(66 * zoom, 6) : buttons.column(3, count, 6);

  if (button(gui, "back", buttons.column(0, count, 6), tr("Back"), small) ||
      (!more_open_ && gui.take(Gesture::Kind::Back))) {
    context.queue(&Context::pop);
  }
  if (button(gui, "toggle", buttons.column(1, count, 6), player_.playing() ? tr("Pause") : tr("Resume"),
             {.primary = true, .size = small.size})) {
    context.queue(toggle);
  }
  if (button(gui, "speed", buttons.column(2, count, 6), fmt::format("× {}", player_.speed()), small))
    context.queue([this](Context& next) { player_.next_speed(next.now); });
  draw_track(context, gui, track, zoom);
  if (wide) {
    Rect tools = keys.cut_right((from_server() ? 3.F : 2.F) * (62 * zoom + 6) - 6, kGap);
    const auto place = [&] { return tools.cut_left(62 * zoom, 6); };
    draw_tools(context, gui, place, small.size);
    if (in_match()) draw_player_choice(context, gui, keys.cut_left(84 * zoom, kGap), small.size);
  }
  if (button(gui, "more", more, wide && !reportable(context) ? tr("Fumen…") : tr("More…"), small)) {
    context.queue([this](Context& next) {
      more_open_ = true;
      player_.pause();
      next.top().focus = {};
    });
  }
  draw_keys(canvas, keys.centred(keys.w, 21 * zoom));
  scene_view_.draw(context, gui, area.inset(2, 0), player_.scene());
  if (more_open_) draw_more(context, gui, !wide);
}

/// The keys light up while it plays. While it stands, they are those of the falling piece, in their order.
void ReplayView::draw_keys(Canvas& canvas, Rect strip) const {
  const rules::Board& board = player_.game().board();
  const std::size_t shown = std::min(player_.position() + 1, player_.pieces());
  canvas.text(strip.cut_right(strip.h * 3.8F, 4), tr("Piece {} / {}", shown, player_.pieces()),
              {strip.h * 0.55F, theme::kMuted, Align::Right});
  const auto is_key = [](const rules::Event& event) {
    return std::holds_alternative<rules::Action>(event.what);
  };
  if (player_.playing() || std::ranges::none_of(player_.events(), is_key))
    return draw_keypad(canvas, strip, board.ruleset->actions, player_.keys_down());
  draw_key_sequence(canvas, strip, player_.events(), player_.stepped() ? -1 : board.time);
}

void ReplayView::draw_track(DrawContext& context, Gui& gui, Rect track, float zoom) {
  constexpr int kSeekStep = 5000;
  const replay::Playback& playback = player_.playback();
  if (step_button(gui, "previous_piece", track.cut_left(40 * zoom, 6), false))
    context.queue([this](Context&) { step(false); });
  if (step_button(gui, "next_piece", track.cut_left(40 * zoom, 6), true))
    context.queue([this](Context&) { step(true); });
  gui.canvas.text(track.cut_right(76 * zoom, 2),
                  clock_text(playback.time()) + " / " + clock_text(playback.duration()),
                  {12 * zoom, theme::kMuted, Align::Right});
  // Shown in whole seconds, so that the bar alone does not call for a frame.
  int time = static_cast<int>(player_.playing() ? playback.time() / 1000 * 1000 : playback.time());
  const int duration = static_cast<int>(playback.duration());
  if (scrubber(gui, "seek", track, {0, duration, std::clamp(duration / 50, 1, kSeekStep)}, time)) {
    context.queue([this, time](Context& next) {
      player_.seek(time, next.now);
      scene_view_.forget();
    });
  }
}

/// In a duel both fields are large, so there is no small one to press.
void ReplayView::draw_player_choice(DrawContext& context, Gui& gui, Rect rect, float size) {
  const pb::Replay& replay = player_.playback().replay();
  const std::string name = isolated(seat_name(replay.seats(player_.seat()).standing()));
  const auto following = static_cast<std::size_t>((player_.seat() + 1) % replay.seats_size());
  if (button(gui, "player", rect, name + " ›", {.size = size}))
    context.queue([this, following](Context&) { scene_view_.choose_seat(following); });
}

void ReplayView::draw_tools(DrawContext& context, Gui& gui, const std::function<Rect()>& place, float size) {
  // A frame in another page only shows.
  const ButtonStyle style{.enabled = !context.embedded(), .size = size};
  if (button(gui, "play_on", place(), tr("Play on"), style))
    context.queue([this](Context& next) { open(next, practice_screen_from(player_.playable_game())); });
  if (button(gui, "review", place(), tr("Review"), style)) {
    context.queue(
        [this](Context& next) { open(next, review_screen(player_.playback().replay(), player_.seat())); });
  }
  if (from_server() && button(gui, "save", place(), tr("Save"), {.size = size})) {
    context.queue([this](Context& next) {
      more_open_ = false;
      source_.save(next);
    });
  }
}

void ReplayView::draw_more(DrawContext& context, Gui& gui, bool with_tools) {
  constexpr float kWidth = 280;
  const std::string about =
      tr("Fumen is the text that players share fields in. It gets a page for each piece.");
  const float words = gui.canvas.height_of(about, kWidth - 32, 12) + kGap;
  const float height = gui.canvas.finger_sized(30);
  const bool with_report = reportable(context);
  const int tools = (with_tools ? (from_server() ? 3 : 2) + (in_match() ? 1 : 0) : 0) + (with_report ? 1 : 0);
  Rect inside = dialog(gui, gui.canvas.area(), tools > 0 ? tr("Replay") : tr("Export as fumen"),
                       static_cast<float>(tools + 2) * (height + 6) + words, kWidth);
  const auto line = [&] { return inside.cut_top(height, 6); };
  if (with_tools && in_match()) draw_player_choice(context, gui, line(), 14);
  if (with_tools) draw_tools(context, gui, line, 14);
  const Intent close = [this](Context&) { more_open_ = false; };
  if (with_report && report_button(context, gui, line(), followed_name(), source_.game_id()))
    context.queue(close);
  gui.canvas.paragraph(inside.cut_top(words).inset(0, 2), about, {12, theme::kMuted, Align::Centre});
  const Rect pair = line();
  if (button(gui, "copy_fumen", pair.column(0, 2, 6), tr("Copy fumen"))) {
    copy_and_say(context, gui, replay::to_fumen(player_.playback().replay(), player_.seat()),
                 tr("Fumen copied"));
    context.queue(close);
  }
  if (button(gui, "save_fumen", pair.column(1, 2, 6), tr("Save fumen")))
    context.queue([this](Context& next) { save_fumen(next); });
  if (button(gui, "cancel", inside.cut_bottom(height), tr("Cancel")) || gui.take(Gesture::Kind::Back))
    context.queue(close);
}

}  // namespace tenwide::ui
