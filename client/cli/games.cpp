#include <memory>
#include <set>
#include <utility>

#include "client/cli/blocking_session.hpp"
#include "client/cli/command.hpp"
#include "common/wire/json.hpp"

namespace tenwide::cli {
namespace {

struct GamesOptions {
  client::Destination server;
  bool json = false;
};

pb::Games all_games(BlockingSession& connection) {
  constexpr std::uint32_t kMostGames = 200'000;
  constexpr Millis kPagePause = 60;  // Keeps under a server's default of 20 requests a second.
  const auto& page = connection.model().games;
  pb::Games all;
  // Games change places between pages, so one may come twice.
  std::set<std::pair<std::string, std::string>> seen;
  for (std::uint32_t offset = 0; offset < kMostGames;) {
    connection.session().request_games(offset);
    connection.await_answer([&] { return page.has_value(); });
    for (const pb::Games::Entry& entry : page->entries()) {
      if (seen.emplace(entry.game_id(), entry.name()).second) *all.add_entries() = entry;
    }
    offset += static_cast<std::uint32_t>(page->entries_size());
    if (page->entries().empty() || offset >= page->total()) return all;
    connection.until_within(kPagePause, [] { return false; });
  }
  throw std::runtime_error("the server lists more than the limit of 200,000 games");
}

void show_games(const GamesOptions& options) {
  BlockingSession connection(options.server);
  const pb::Games games = all_games(connection);
  if (options.json) return print(wire::to_json(games) + "\n");

  std::vector<std::vector<std::string>> rows{{"Name", "Mode", "Lines", "Watchers", "Game", "Room"}};
  for (const pb::Games::Entry& entry : games.entries()) {
    rows.push_back({entry.name() + (entry.bot() ? " [bot]" : ""),
                    entry.mode_id().key() + (entry.paused() ? " (paused)" : ""),
                    std::to_string(entry.lines()), std::to_string(entry.watchers()), entry.game_id(),
                    entry.room()});
  }
  print_table(rows, "<<>><<");
  if (games.entries().empty()) note("nobody is playing just now");
}

}  // namespace

void add_games(CLI::App& app) {
  CLI::App& command =
      add_command(app, "games", "List the live games", {"games --connect example.org", "games --json"});
  const auto options = std::make_shared<GamesOptions>();
  add_server_options(command, options->server);
  command.add_flag("--json", options->json, "Print an array of objects");
  command.callback([options] { show_games(*options); });
}

}  // namespace tenwide::cli
