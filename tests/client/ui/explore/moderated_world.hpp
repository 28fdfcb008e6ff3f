#pragma once

#include <string>

#include "tests/client/ui/explore/user.hpp"

/// What the operator and the moderators do to the explorer's server.
namespace tenwide::explore {

/// As the operator's command does.
void appoint(World& world, const std::string& name, bool moderator);
void command(World& world, const pb::Moderate& act);
/// Lifts every ban and mute, restores every game, turns chat on, and leaves the user a plain player.
void undo_moderation(World& world);
/// Has a regular report the soloist, once with a game and once without.
void file_reports(World& world);
/// Starts the program as a moderator, on this list of the moderator's screen.
void start_moderating(User& user, pb::Moderate::Act list);

}  // namespace tenwide::explore
