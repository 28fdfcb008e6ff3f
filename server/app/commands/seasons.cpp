#include "common/wire/seasons.hpp"

#include <fmt/format.h>

#include "server/app/commands/arguments.hpp"
#include "server/app/commands/commands.hpp"
#include "server/app/commands/output.hpp"
#include "server/store/season_admin.hpp"

namespace tenwide::app {
namespace {

void season_command(const Call& call) {
  const text::Name name = name_argument(call);
  if (name.key == wire::kCurrentSeason || name.key == wire::kAllTime)
    throw BadArgument(
        R"(a season cannot be called "current" or "all", which ask for the one under way and for all time)");
  // A season cannot be taken back, and these are more likely meant as a command.
  for (const char* const word :
       {"list", "ls", "show", "status", "help", "start", "new", "end", "stop", "undo"}) {
    if (name.key == word)
      throw BadArgument(fmt::format(
          "season takes the new season's name, which cannot be \"{}\"; `seasons` lists them", word));
  }
  const std::string ended = store::start_season(call.config.location(), name);
  if (!ended.empty()) fmt::print("ended the season {}, and ", ended);
  fmt::print("started the season {}\n", name.shown);
}

void seasons_command(const Call& call) {
  std::vector<Json> rows;
  for (const pb::Season& season : store::seasons_in(call.config.location())) {
    rows.push_back({{"name", season.name()},
                    {"started_at", time_or_null(season.started_at_ms())},
                    {"ended_at", time_or_null(season.ended_at_ms())}});
  }
  print_list(call, rows, "there are no seasons yet; `season NAME` starts one");
}

}  // namespace

void add_season_commands(CommandLine& line) {
  line.add("season", "End the season under way, and start the season NAME", {R"("Spring 2027")"},
           season_command)
      .operand("NAME", "Up to 20 characters, and not that of an earlier season. This cannot be undone");
  line.add("seasons", "List the seasons, the latest first", {"", "--json"}, seasons_command)
      .flag("--json", "Print an array, with name, started_at and ended_at");
}

}  // namespace tenwide::app
