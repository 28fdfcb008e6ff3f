#include <memory>

#include "client/cli/blocking_session.hpp"
#include "client/cli/command.hpp"
#include "common/wire/json.hpp"

namespace tenwide::cli {
namespace {

struct ModesOptions {
  client::Destination server;
  bool json = false;
};

void show_modes(const ModesOptions& options) {
  const BlockingSession connection(options.server);
  const modes::Catalogue& catalogue = connection.model().modes;
  if (options.json) return print(wire::to_json(catalogue) + "\n");

  std::vector<std::vector<std::string>> rows{{"Mode", "Ranked by", "Rooms", "Summary"}};
  for (const rules::SharedRuleset& ruleset : catalogue.all()) {
    rows.push_back({catalogue.superseded(*ruleset) ? to_string(ruleset->id) : ruleset->id.key,
                    std::string(name_of(ruleset->ranking)), ruleset->playable_in_rooms() ? "yes" : "no",
                    ruleset->summary.english});
  }
  print_table(rows, "<<<<");
}

}  // namespace

void add_modes(CLI::App& app) {
  CLI::App& command =
      add_command(app, "modes", "List a server's modes", {"modes --connect example.org", "modes --json"});
  const auto options = std::make_shared<ModesOptions>();
  add_server_options(command, options->server);
  command.add_flag("--json", options->json, "Print an array of objects");
  command.callback([options] { show_modes(*options); });
}

}  // namespace tenwide::cli
