#pragma once

#include <CLI/CLI.hpp>
#include <string>

#include "common/replay/file.hpp"

/// What the commands that read a replay file share.
namespace tenwide::cli {

void add_replay_fumen(CLI::App& replay);
void add_replay_review(CLI::App& replay);
void add_replay_stats(CLI::App& replay);

struct ReplayChoice {
  std::string file;
  int seat = 0;
};

void add_replay_file(CLI::App& command, ReplayChoice& choice);
void add_seat_option(CLI::App& command, ReplayChoice& choice);
/// Throws unless the replay gives its recorded result and has the seat.
pb::Replay verified_replay(const ReplayChoice& choice);

}  // namespace tenwide::cli
