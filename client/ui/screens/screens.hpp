#pragma once

#include <functional>
#include <optional>
#include <string>

#include "client/ui/screens/draw_context.hpp"
#include "client/ui/screens/watch_target.hpp"

/// The functions that make each screen.
namespace tenwide::ui {

/// The intent to open the screen that `make` makes from these arguments.
template <typename Make, typename... Arguments>
Intent opening(Make make, Arguments... arguments) {
  return [make, ... arguments = std::move(arguments)](Context& context) { context.push(make(arguments...)); };
}

ScreenPtr title_screen(System& system);
ScreenPtr first_run_screen();
ScreenPtr about_screen();
ScreenPtr settings_screen();
ScreenPtr colours_screen();
ScreenPtr connect_screen();
bool pastes_link(const Gesture& gesture);
/// The same screen, with this link in its field.
ScreenPtr pasted_link_screen(const std::string& link);
ScreenPtr modes_screen();
ScreenPtr bot_screen();
ScreenPtr leaderboard_screen(const rules::ModeId& mode);
/// With no name, the player's own.
ScreenPtr profile_screen(std::string name);
ScreenPtr watch_list_screen();
ScreenPtr watch_screen(WatchTarget target);
ScreenPtr moderation_screen();
/// The row is of LIST_CASES, and has a game.
ScreenPtr case_screen(const pb::Moderated::Row& row);
ScreenPtr lobby_screen();
ScreenPtr create_room_screen();
ScreenPtr practice_screen();
ScreenPtr lesson_screen();
/// Plays on from this position, held still until the first input. The suggestion is shown on request.
ScreenPtr practice_screen_from(rules::Game game, std::optional<bot::Move> suggestion = {});
ScreenPtr replay_files_screen();
ScreenPtr replay_picker_screen();
ScreenPtr replay_screen_of_job(std::unique_ptr<Job<LoadedReplay>> loading);
ScreenPtr replay_screen_of_file(const std::string& path);
ScreenPtr replay_screen_of_game(const std::string& game_id);
/// The replay has been verified.
ScreenPtr review_screen(const pb::Replay& replay, int seat);
/// Of the player's own seat, or else the first.
ScreenPtr review_screen_of_game(const std::string& game_id);
/// Of the seat that had this name.
ScreenPtr review_screen_of_player(const std::string& game_id, const std::string& player);

/// These show what the session has been asked to do.
ScreenPtr solo_screen(const rules::SharedRuleset& ruleset);
/// `on_entering` is taken once the room is there. `asked_for` is its name or code, if the player gave one.
ScreenPtr room_screen(Intent on_entering = {}, std::string asked_for = {});

/// The picture while a server has not answered. Returns whether the player gives up.
bool draw_connecting(DrawContext& context, Gui& gui, Millis since, const std::string& way_out);
/// Waits for the server, lets the player continue or give up whatever they left there, and then takes the
/// step, unless they chose to continue. In a browser, a new visitor is first asked for a name and taught.
void when_free_to_play(Context& context, Intent step);
/// With no key, in the server's default mode.
void start_solo(Context& context, const rules::ModeId& mode);
/// In the mode last played, if the server has it.
void start_last_mode(Context& context);
/// Joins a room and is ready there. If there is no such room, it is made in this mode.
void join_or_create_room(Context& context, const std::string& room, const rules::ModeId& mode);
/// Starts the link's mode, or joins its room. If that is what the player left, it is taken up unasked.
void play_as_linked(Context& context, const LaunchOptions& link);
/// `request` asks the session for a place in a room.
void enter_room(Context& context, std::function<void(client::Session&)> request, Intent on_entering = {});

}  // namespace tenwide::ui
