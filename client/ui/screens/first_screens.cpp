#include "client/ui/screens/first_screens.hpp"

#include "client/ui/paint/words.hpp"
#include "client/ui/screens/code_screens.hpp"
#include "client/ui/screens/explain.hpp"
#include "client/ui/screens/last_server.hpp"
#include "client/ui/screens/page.hpp"
#include "client/ui/screens/screens.hpp"
#include "client/ui/screens/shown_link.hpp"

namespace tenwide::ui {
namespace {

class BadLinkScreen : public Screen {
 public:
  explicit BadLinkScreen(LinkError error) : error_(std::move(error)) {}

  [[nodiscard]] std::string_view name() const override { return "bad_link"; }

  void draw(DrawContext& context, Gui& gui) override {
    fit_to_phone(gui.canvas);
    Rect area = page(gui.canvas, tr("This link does not work"), 380);
    if (!context.embedded()) back_button(context, gui, footer(area), {.primary = true});
    card(gui.canvas, area);
    empty_state(gui.canvas, area, explain(error_));
  }

 private:
  LinkError error_;
};

/// Nothing if no name is needed yet, so that none is claimed.
std::optional<text::Name> first_name(Context& context, const LaunchOptions& launch) {
  if (context.in_browser() && (launch.watching() || launch.error)) return std::nullopt;
  const bool reading = !launch.profile.empty();
  // A name that the browser keeps is claimed already, and lets its owner see their private matches.
  if (context.in_browser() && reading) return launch.name ? std::nullopt : context.usual_name(true);
  if (launch.name || (launch.connect && (launch.watching() || reading))) return launch.name;
  return context.usual_name(launch.connect.has_value());
}

void start_watching(Context& context, const LaunchOptions& launch) {
  if (launch.room.empty() && launch.game.empty() && launch.watch.empty())
    return context.push(watch_list_screen());
  context.push(watch_screen({launch.watch, launch.game, launch.room}));
}

/// For options that ask for nothing in particular.
void open_title(Context& context, const LaunchOptions& launch) {
  if (!context.in_browser()) {
    if (!context.settings().controls_shown) context.push(first_run_screen());
  } else if (!context.server.name()) {
    return start_solo(context, {});
  }
  if (launch.connect) return when_free_to_play(context, {});
  if (!context.in_browser() && !launch.name) return_to_last_server(context);
}

void open_destination(Context& context, const LaunchOptions& launch) {
  if (launch.error) {
    context.push(std::make_unique<BadLinkScreen>(*launch.error));
  } else if (!launch.replay.empty()) {
    context.push(replay_screen_of_file(launch.replay));
  } else if (!launch.profile.empty()) {
    context.push(profile_screen(launch.profile));
  } else if (launch.watching()) {
    start_watching(context, launch);
  } else if (launch.lobby) {
    when_free_to_play(context, opening(lobby_screen));
  } else if (launch.room.empty() && !launch.mode) {
    open_title(context, launch);
  } else if (launch.from_link) {
    play_as_linked(context, launch);
  } else if (launch.room.empty()) {
    start_solo(context, *launch.mode);
  } else {
    join_or_create_room(context, launch.room, launch.mode.value_or(rules::ModeId{}));
  }
}

/// No name is claimed before the code has had its turn.
void open_code_first(Context& context, const LaunchOptions& launch) {
  context.server.select(launch.connect, std::nullopt);
  context.push(linked_code_screen(launch, [launch](Context& next) {
    LaunchOptions rest = launch;
    rest.code.reset();
    rest.name = next.server.name();
    if (rest.name && rest.name->shown == next.settings().name) rest.name.reset();
    open_first_screens(next, rest);
  }));
}

}  // namespace

void open_first_screens(Context& context, const LaunchOptions& launch) {
  if (launch.code) return open_code_first(context, launch);
  context.server.select(launch.connect, first_name(context, launch));
  context.unclaimed_name = context.server.name() ? std::nullopt : launch.name;
  open_destination(context, launch);
}

void ask_for_invitation(Context& context) {
  LaunchOptions link = shown_link(context);
  link.connect = context.server.address();
  link.name = context.server.name();
  link.code.reset();
  link.from_link = true;
  context.disconnect_to_title(std::nullopt);
  open_code_first(context, link);
}

void follow_link(Context& context, LaunchOptions link) {
  link.connect = context.server.address();
  if (!link.name) link.name = context.server.name() ? context.server.name() : context.unclaimed_name;
  if (link.language) {
    context.preferences.use_language_for_run(*link.language);
    context.apply_language();
  }
  context.disconnect_to_title(std::nullopt);
  context.notices.clear();
  open_first_screens(context, link);
}

}  // namespace tenwide::ui
