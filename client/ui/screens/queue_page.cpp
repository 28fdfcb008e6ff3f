#include "client/ui/screens/queue_page.hpp"

#include <string>
#include <utility>

#include "client/ui/paint/words.hpp"

namespace tenwide::ui {

void QueuePage::WarmUp::update(Context& context) {
  play.update(context, game, game.board());
  if (std::exchange(time, game.board().time) > time) context.play(Cue::GameOver);
}

bool QueuePage::take(Context& context, const InputEvent& event) {
  if (!warm_up_) return false;
  const GameInput::InputResult taken = warm_up_->play.take(context, event);
  if (taken.command == client::Command::Pause) warm_up_.reset();
  return taken.used;
}

void QueuePage::update(Context& context, bool shown) {
  if (shown) {
    if (!queued_at_ && context.model().activity == client::Activity::Queueing) queued_at_ = context.now;
    if (warm_up_) warm_up_->update(context);
    return;
  }
  if (std::exchange(queued_at_, std::nullopt)) context.play(Cue::Start);
  // The match would take over a key that is held for the warm-up.
  if (warm_up_) context.keys_down.clear();
  warm_up_.reset();
}

void QueuePage::draw(DrawContext& context, Gui& gui) {
  if (!queued_at_) {
    fit_to_phone(gui.canvas);
    Rect area = page(gui.canvas, tr("Rooms"), 420, server_text(context));
    back_button(context, gui, footer(area));
    return empty_state(gui.canvas, area, tr("Loading…"));
  }
  const Millis waited = context.now() - *queued_at_;
  context.redraw_in(kSecond - waited % kSecond);
  if (!warm_up_) return draw_wait(context, gui, clock_text(waited));

  const auto& welcome = context.model().welcome;
  const Scene scene = local_scene(warm_up_->game.board(), welcome ? welcome->name() : std::string_view());
  const std::string lead = tr("Looking for an opponent…") + " " + clock_text(waited);
  if (warm_up_->play.draw(context, gui, scene, lead, tr("Stop"))) {
    context.queue([this](Context&) { warm_up_.reset(); });
  }
}

void QueuePage::draw_wait(DrawContext& context, Gui& gui, const std::string& waited) {
  constexpr float kOffer = 52;
  const client::Model& model = context.model();
  const bool modern = model.server_has(pb::FEATURE_ROOM_RULES);
  Canvas& canvas = gui.canvas;
  fit_to_phone(canvas);
  Rect area = page(canvas, tr("Quick match"), 420, server_text(context));
  const Rect foot = footer(area);
  area = area.centred(area.w, 132 + 2 * kOffer + 6);
  canvas.text(area.cut_top(24), tr("Looking for an opponent…"), {16, theme::kText, Align::Centre});
  canvas.text(area.cut_top(54), waited, {40, theme::kAccent, Align::Centre, true});
  std::string note = modern ? tr("The search starts near your rating, and widens as you wait.") : "";
  if (model.stops_at) note = tr("The server is about to stop, so no match starts.");
  canvas.paragraph(area.cut_top(54), note, {12, theme::kMuted, Align::Centre});
  const auto offer = [&](WidgetKey key, const std::string& title, const std::string& about) {
    return option(gui, key, area.cut_top(kOffer, 6), title, about);
  };
  const auto rated = model.modes.rated();
  if (rated && !(*rated)->has_unknown_mechanics &&
      offer("warm_up", tr("Warm up"), tr("Play alone, and keep your place in the queue."))) {
    context.queue([this, mode = *rated](Context& next) {
      warm_up_.emplace(mode, next.services.system.random_seed(), next.now);
    });
  }
  if (modern && offer("bot_instead", tr("Play a bot instead"), tr("Unrated, and of about your strength."))) {
    context.queue([this](Context& next) {
      queued_at_.reset();
      next.session().quick_match_against_bot();
    });
  }
  back_button(context, gui, foot);
}

}  // namespace tenwide::ui
