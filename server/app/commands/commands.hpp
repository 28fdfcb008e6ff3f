#pragma once

#include "server/app/commands/command_line.hpp"

/// The operator's commands, with a file for each group.
namespace tenwide::app {

void add_live_commands(CommandLine& line);
void add_sanction_commands(CommandLine& line);
void add_moderator_commands(CommandLine& line);
void add_game_commands(CommandLine& line);
void add_access_commands(CommandLine& line);
void add_season_commands(CommandLine& line);
void add_people_commands(CommandLine& line);
void add_file_commands(CommandLine& line);

inline void add_commands(CommandLine& line) {
  add_live_commands(line.under("The running server"));
  add_sanction_commands(line.under("Bans and chat"));
  add_moderator_commands(line.under("Moderators and reports"));
  add_game_commands(line.under("Games"));
  add_season_commands(line.under("Seasons"));
  add_access_commands(line.under("Invitations and names"));
  add_people_commands(line.under("People's data"));
  add_file_commands(line.under("The database"));
}

}  // namespace tenwide::app
