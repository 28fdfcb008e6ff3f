#include "client/ui/paint/words.hpp"
#include "client/ui/screens/explain.hpp"
#include "client/ui/screens/page.hpp"
#include "client/ui/screens/screens.hpp"

namespace tenwide::ui {
namespace {

/// Shown before a game, until the server has answered and any old game is dealt with.
class ConnectingScreen : public Screen {
 public:
  ConnectingScreen(Intent step, Millis now) : step_(std::move(step)), opened_at_(now) {}

  [[nodiscard]] std::string_view name() const override { return "connecting"; }
  [[nodiscard]] bool needs_server() const override { return true; }

  void update(Context& context) override {
    const client::Model& model = context.model();
    if (model.link.state != client::LinkState::Online || !model.welcome) return;
    if (ending_) {
      if (model.activity == client::Activity::Solo && !(model.table && model.table->saving)) return;
      if (model.table) context.toast(tr("Your earlier game: {}", explain(model.table->saving)));
    } else if (model.welcome->has_resumable()) {
      return;
    }
    if (!step_) context.toast(tr("Connected to {}", server_text(DrawContext(context))));
    context.pop();
    if (step_) step_(context);
  }

  void draw(DrawContext& context, Gui& gui) override {
    draw_backdrop(gui.canvas);
    const client::Model& model = context.model();
    if (!ending_ && model.link.state == client::LinkState::Online && model.welcome &&
        model.welcome->has_resumable()) {
      offer(context, gui, model.welcome->resumable());
      return;
    }
    // A server nearby answers before a dialog could be read.
    constexpr Millis kQuiet = 250;
    if (context.now() < opened_at_ + kQuiet || model.link.state == client::LinkState::Failed) {
      context.redraw_in(kQuiet);
      if (gui.take(Gesture::Kind::Back)) context.queue(&Context::pop);
    } else if (ask(gui, tr("Connecting…"), server_text(context), {tr("Cancel")}) == 0) {
      context.queue(&Context::pop);
    }
  }

  void leave(Context& context) override {
    client::Session* session = context.server.session();
    if (session == nullptr) return;
    if (ending_) session->leave();
    if (!session->model().welcome || !context.server.address()) return;
    context.settings().remember_server(*context.server.address());
    context.save_settings();
  }

 private:
  void offer(DrawContext& context, Gui& gui, const pb::Resumable& old) {
    const bool solo = old.room().empty();
    const rules::SharedRuleset ruleset = context.model().modes.ruleset_of(old.mode_id());
    std::string message =
        solo ? tr_plural("{1}, {0} line cleared", "{1}, {0} lines cleared", old.lines(), title_of(*ruleset))
             : old.room();
    if (old.connected()) message += "\n" + tr("It is open in another window.");
    const int answer =
        ask(gui, solo ? tr("You left a game") : tr("You are still in a room"), message,
            {tr("Continue"), solo ? tr("End it as it stands") : tr("Leave the room"), tr("Back")});
    if (answer == 0) {
      context.queue([solo, ruleset](Context& next) {
        next.session().resume();
        next.replace(solo ? solo_screen(ruleset) : room_screen());
      });
    }
    if (answer == 1) {
      context.queue([this, solo](Context& next) {
        next.session().resume();
        if (solo) next.session().resign();
        ending_ = true;
      });
    }
    if (answer == 2) context.queue(&Context::pop);
  }

  Intent step_;
  Millis opened_at_;
  bool ending_ = false;
};

/// Tells the player if the server has no such mode.
std::optional<rules::SharedRuleset> server_mode(Context& context, const rules::ModeId& mode) {
  auto ruleset = context.model().modes.find(mode);
  if (!ruleset) context.notify(tr("That did not work"), explain(pb::Refusal::UNKNOWN_MODE, ""));
  return ruleset;
}

}  // namespace

void when_free_to_play(Context& context, Intent step) {
  context.reconnect_if_asked();
  if (step && !context.server.name()) {
    context.server.select(context.server.address(), context.usual_name(context.server.address().has_value()));
  }
  context.push(std::make_unique<ConnectingScreen>(std::move(step), context.now));
}

void start_solo(Context& context, const rules::ModeId& mode) {
  when_free_to_play(context, [mode](Context& ready) {
    const auto ruleset = server_mode(ready, mode);
    if (!ruleset) return;
    ready.session().play((*ruleset)->id);
    ready.push(solo_screen(*ruleset));
  });
}

void join_or_create_room(Context& context, const std::string& room, const rules::ModeId& mode) {
  when_free_to_play(context, [room, mode](Context& ready) {
    const auto ruleset = server_mode(ready, mode);
    if (!ruleset) return;
    if (!(*ruleset)->playable_in_rooms()) {
      return ready.notify(tr("That did not work"),
                          tr("{} is played alone, not in a room.", title_of(**ruleset)));
    }
    ready.session().join_room(room, true, (*ruleset)->id);
    ready.push(room_screen());
  });
}

void enter_room(Context& context, std::function<void(client::Session&)> request, Intent on_entering) {
  when_free_to_play(context,
                    [request = std::move(request), on_entering = std::move(on_entering)](Context& ready) {
                      request(ready.session());
                      ready.push(room_screen(on_entering));
                    });
}

}  // namespace tenwide::ui
