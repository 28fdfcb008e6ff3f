#include "client/ui/paint/words.hpp"
#include "client/ui/screens/ask_name_screen.hpp"
#include "client/ui/screens/connection_dialogs.hpp"
#include "client/ui/screens/explain.hpp"
#include "client/ui/screens/last_server.hpp"
#include "client/ui/screens/page.hpp"
#include "client/ui/screens/screens.hpp"

namespace tenwide::ui {
namespace {

/// What the player has asked to do, and the link that asked for it, if one did.
struct PlayRequest {
  Intent step;
  std::optional<LaunchOptions> link;
};

void begin_request(Context& context, PlayRequest request);

void ask_for_name_first(Context& context, const PlayRequest& request) {
  const Intent go_on = [request](Context& named) { begin_request(named, request); };
  ask_for_name(context, {request.step ? go_on : Intent(), request.link});
}

bool same_name(std::string_view one, std::string_view other) {
  const auto first = text::parse_name(one);
  const auto second = text::parse_name(other);
  return first && second && first->key == second->key;
}

/// Shown before a game, until the server has answered and any old game is dealt with.
class ConnectingScreen : public Screen {
 public:
  ConnectingScreen(PlayRequest request, Millis now) : request_(std::move(request)), opened_at_(now) {}

  [[nodiscard]] std::string_view name() const override { return "connecting"; }
  [[nodiscard]] bool needs_server() const override { return true; }
  [[nodiscard]] std::optional<LaunchOptions> link(const DrawContext& /*context*/) const override {
    return request_.link;
  }

  void update(Context& context) override {
    const client::Model& model = context.model();
    if (context.in_browser() && name_refused(model.link)) {
      context.pop();
      return ask_for_name_first(context, request_);
    }
    if (request_.step && !context.server.name()) return find_name(context);
    if (model.link.state != client::LinkState::Online || !model.welcome) return;
    if (context.in_browser() && context.settings().name.empty()) context.keep_name();
    if (stage_ == Stage::ComparingRoom) return compare_room(context);
    if (stage_ == Stage::Ending) {
      if (model.activity == client::Activity::Solo && !(model.table && model.table->saving)) return;
      if (model.table) context.toast(tr("Your earlier game: {}", explain(model.table->saving)));
      context.session().leave();
      stage_ = Stage::Asking;
    } else if (model.welcome->has_resumable()) {
      if (stage_ == Stage::Connecting) resume_if_linked(context, model.welcome->resumable());
      return;
    }
    go_on(context);
  }

  void draw(DrawContext& context, Gui& gui) override {
    const client::Model& model = context.model();
    if (stage_ == Stage::Asking && model.link.state == client::LinkState::Online && model.welcome &&
        model.welcome->has_resumable()) {
      draw_backdrop(gui.canvas);
      offer(context, gui, model.welcome->resumable());
      return;
    }
    if (draw_connecting(context, gui, opened_at_, tr("Cancel"))) context.queue(&Context::pop);
  }

  void leave(Context& context) override {
    client::Session* session = context.server.session();
    if (session == nullptr) return;
    if (stage_ == Stage::ComparingRoom)
      return context.server.select(context.server.address(), context.server.name());
    if (stage_ == Stage::Ending) session->leave();
    if (session->model().welcome) remember_current_server(context);
  }

 private:
  /// What is being done about a game or a room that the player left.
  enum class Stage { Connecting, ComparingRoom, Asking, Ending };

  /// A visitor is asked for a name only once it is known that the server may take one.
  void find_name(Context& context) {
    const client::Model& model = context.model();
    const auto refusal = model.link.failure ? model.link.failure->code : pb::Refusal::UNKNOWN;
    if (model.link.state == client::LinkState::Connecting || by_operator(refusal)) return;
    if (auto stored = model.welcome ? text::parse_name(model.welcome->name()) : std::nullopt) {
      context.server.select(context.server.address(), std::move(stored));
      context.start_session();
      return;
    }
    context.pop();
    ask_for_name_first(context, request_);
  }

  void go_on(Context& context) {
    if (lesson_due(context) && !std::exchange(taught_, true)) return context.push(first_run_screen());
    if (!request_.step && !context.in_browser())
      context.toast(tr("Connected to {}", server_text(DrawContext(context))));
    context.pop();
    if (request_.step) request_.step(context);
  }

  /// With a keyboard, a link that gives the name too leads straight to the game, as the window's flags do.
  [[nodiscard]] bool lesson_due(const Context& context) const {
    if (!context.in_browser() || !request_.step || context.settings().controls_shown) return false;
    return context.platform.touch_screen() || !request_.link || !request_.link->name;
  }

  /// After a reload, the link is that of the game or the room that was left.
  void resume_if_linked(Context& context, const pb::Resumable& old) {
    stage_ = Stage::Asking;
    context.redraw_in(0);
    const auto& link = request_.link;
    if (!link || old.connected() || old.room().empty() != link->room.empty()) return;
    if (!link->room.empty()) {
      stage_ = Stage::ComparingRoom;
      return context.session().resume();
    }
    const client::ServerModes& modes = context.model().modes;
    const rules::SharedRuleset ruleset = modes.ruleset_of(old.mode_id());
    if (const auto linked = modes.find(*link->mode); !linked || (*linked)->id != ruleset->id) return;
    context.session().resume();
    context.replace(solo_screen(ruleset));
  }

  /// The link may have the room's code, which the server tells only those who are in the room.
  void compare_room(Context& context) {
    const client::Model& model = context.model();
    if (!model.room && model.activity != client::Activity::Idle) return;
    stage_ = Stage::Asking;
    if (!model.room) return go_on(context);
    if (same_name(request_.link->room, model.room->code_or_name())) return context.replace(room_screen());
    // The server keeps the place again, and the next welcome brings the question.
    context.server.select(context.server.address(), context.server.name());
    context.start_session();
  }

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
        stage_ = Stage::Ending;
      });
    }
    if (answer == 2) context.queue(&Context::pop);
  }

  PlayRequest request_;
  Millis opened_at_;
  Stage stage_ = Stage::Connecting;
  bool taught_ = false;
};

void begin_request(Context& context, PlayRequest request) {
  context.reconnect_if_asked();
  if (request.step && !context.server.name()) {
    auto name = std::exchange(context.unclaimed_name, std::nullopt);
    if (!name) name = context.usual_name(context.server.address().has_value());
    if (name) context.server.select(context.server.address(), std::move(name));
  }
  context.push(std::make_unique<ConnectingScreen>(std::move(request), context.now));
}

/// Tells the player if the server has no such mode.
std::optional<rules::SharedRuleset> server_mode(Context& context, const rules::ModeId& mode) {
  auto ruleset = context.model().modes.find(mode);
  if (!ruleset) context.notify(tr("That did not work"), explain(pb::Refusal::UNKNOWN_MODE, ""));
  return ruleset;
}

Intent starting_solo(const rules::ModeId& mode) {
  return [mode](Context& ready) {
    const auto ruleset = server_mode(ready, mode);
    if (!ruleset) return;
    ready.settings().last_mode = (*ruleset)->id.key;
    ready.save_settings();
    ready.session().play((*ruleset)->id);
    ready.push(solo_screen(*ruleset));
  };
}

Intent joining_room(const std::string& room) {
  return [room](Context& ready) {
    ready.session().join_room(room, true);
    ready.push(room_screen({}, room));
  };
}

}  // namespace

bool draw_connecting(DrawContext& context, Gui& gui, Millis since, const std::string& way_out) {
  // A server nearby answers before a dialog could be read.
  constexpr Millis kQuiet = 250;
  draw_backdrop(gui.canvas);
  if (context.now() >= since + kQuiet && context.model().link.state != client::LinkState::Failed)
    return ask(gui, tr("Connecting…"), server_text(context), {way_out}) == 0;
  context.redraw_in(kQuiet);
  return gui.take(Gesture::Kind::Back);
}

void when_free_to_play(Context& context, Intent step) {
  begin_request(context, {std::move(step)});
}

void start_solo(Context& context, const rules::ModeId& mode) {
  when_free_to_play(context, starting_solo(mode));
}

void start_last_mode(Context& context) {
  when_free_to_play(context, [](Context& ready) {
    const rules::ModeId last{ready.settings().last_mode};
    starting_solo(ready.model().modes.find(last) ? last : rules::ModeId{})(ready);
  });
}

void play_as_linked(Context& context, const LaunchOptions& link) {
  begin_request(context, {link.room.empty() ? starting_solo(*link.mode) : joining_room(link.room), link});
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
    ready.push(room_screen({}, room));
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
