#include <memory>

#include "client/cli/command.hpp"
#include "client/cli/replay_file.hpp"
#include "common/replay/fumen.hpp"

namespace tenwide::cli {

void add_replay_fumen(CLI::App& replay) {
  const auto choice = std::make_shared<ReplayChoice>();
  CLI::App& command = add_command(replay, "fumen", "Print a replay as fumen, with a page for each piece",
                                  {"replay fumen best.twreplay", "replay fumen match.twreplay --seat 1"});
  add_replay_file(command, *choice);
  add_seat_option(command, *choice);
  command.callback([choice] { print(replay::to_fumen(verified_replay(*choice), choice->seat) + "\n"); });
}

}  // namespace tenwide::cli
