#include "client/ui/screens/first_screens.hpp"

#include "client/ui/screens/screens.hpp"

namespace tenwide::ui {

void open_first_screens(Context& context, const LaunchOptions& launch) {
  const bool only_watching = launch.connect && !launch.watch.empty();
  std::optional<text::Name> name = launch.name;
  if (!name && !only_watching) name = context.usual_name(launch.connect.has_value());
  context.server.select(launch.connect, name);

  if (!launch.replay.empty()) {
    context.push(replay_screen_of_file(launch.replay));
  } else if (!launch.watch.empty()) {
    if (!context.start_session()) return;
    context.session().watch(launch.watch, true);
    context.push(watch_screen(launch.watch));
  } else if (!launch.room.empty()) {
    join_or_create_room(context, launch.room, launch.mode.value_or(rules::ModeId{}));
  } else if (launch.mode) {
    start_solo(context, *launch.mode);
  } else {
    if (!context.settings().controls_shown) context.push(first_run_screen());
    if (launch.connect) when_free_to_play(context, {});
  }
}

void follow_link(Context& context, LaunchOptions link) {
  link.connect = context.server.address();
  if (link.language) {
    context.preferences.use_language_for_run(*link.language);
    context.apply_language();
  }
  // With no session, leaving a game's screen does not give the game up.
  context.server.select(link.connect, std::nullopt);
  context.go_to_title();
  context.notices.clear();
  context.redraw_in(0);
  open_first_screens(context, link);
}

}  // namespace tenwide::ui
