#pragma once

#include <optional>
#include <string>

#include "tests/client/ui/explore/user.hpp"

/// The longer steps of the incidents.
namespace tenwide::explore {

std::string name_of(const User& user);
std::string room_of(const User& user);
void clear_a_line(User& user);
void top_out(User& user);
/// Where a start leads then depends little on what came before.
void reset_world(User& user);
void start(User& user, const ui::LaunchOptions& launch);
void start_with_settings(User& user, const std::optional<std::string>& settings);
/// On the first run's page, or else in a game.
void start_on_a_phone(User& user, bool first_run);
/// A choice counts as used after one click, so a tour would seldom come to this tab with each scheme.
void start_in_touch_settings(User& user, client::TouchScheme scheme);
void start_online(User& user, void (*change)(ui::LaunchOptions& launch, Dice& dice));
/// Of two teams, with guests.
void host_a_room(User& user);
void choose_a_guest(User& user);
/// The host sits it out.
void host_a_match(User& user);
/// The keys reach the panel's buttons only then.
void close_a_classic_result(User& user);
void win_the_first_of_a_rated_set(User& user);
void lose_to_a_bot(User& user);
void open_online(User& user, ui::ScreenPtr screen);
void review_a_poor_game(User& user, ui::Vec window);
void take_the_lesson(User& user);
ui::LaunchOptions link_of(const std::string& fragment);
void follow_any_link(User& user);
/// The window redials at once, whatever its backoff has grown to.
void reconnect_to(User& user, client::LinkEvent first_event);
void fail_with(User& user, client::Failure::Cause cause);
void refuse_with(User& user, pb::Refusal::Code code);
void meet_a_certificate(User& user);
void resize_window(User& user);

}  // namespace tenwide::explore
