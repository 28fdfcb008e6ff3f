#pragma once

#include "tests/client/ui/explore/user.hpp"

/// Where the user is, which says whether an incident is likely to show.
namespace tenwide::explore {

bool always(const User& /*user*/);
bool at_title(const User& user);
bool hosting(const User& user);
bool playing(const User& user);
bool linked(const User& user);
bool online(const User& user);
bool in_room(const User& user);
bool busy(const User& user);
bool among_others(const User& user);
bool in_browser(const User& user);
bool online_in_browser(const User& user);
bool at_the_lesson(const User& user);
bool at_free_play(const User& user);
bool at_a_games_replay(const User& user);

}  // namespace tenwide::explore
