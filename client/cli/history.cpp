#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "client/cli/blocking_session.hpp"
#include "client/cli/command.hpp"
#include "common/text/format.hpp"
#include "common/wire/frame.hpp"
#include "common/wire/json.hpp"
#include "common/wire/ruleset.hpp"

namespace tenwide::cli {
namespace {

constexpr std::uint32_t kDefaultGames = 50;

struct HistoryOptions {
  client::Destination server;
  std::optional<text::Name> player;
  rules::ModeId mode;
  std::optional<std::uint32_t> limit;
  bool json = false;
};

/// Its `older` is 0 if it has every game.
pb::Profile fetch_history(const HistoryOptions& options) {
  BlockingSession connection(options.server);
  pb::ProfileRequest request;
  request.set_name(options.player.value().shown);
  if (!options.mode.key.empty()) {
    server_mode(connection.model().modes, options.mode);
    *request.mutable_mode_id() = wire::to_wire(options.mode);
  }
  const std::uint32_t limit = options.limit.value_or(kDefaultGames);
  pb::Profile all;
  for (std::uint32_t had = 0; had < limit; had = all.games_size()) {
    request.set_before(all.older());
    request.set_limit(std::min(limit - had, wire::kPageSize));
    connection.session().request_profile(request);
    connection.await_answer([&] { return connection.model().profile.has_value(); });
    const pb::Profile& page = *connection.model().profile;
    all.mutable_games()->MergeFrom(page.games());
    all.set_older(page.older());
    if (page.older() == 0 || page.games().empty()) break;
  }
  return all;
}

std::string remarks_on(const pb::Profile::Game& game) {
  std::vector<std::string> remarks;
  if (game.seats() > 2) {
    remarks.push_back(fmt::format("place {} of {}", game.standing().place(), game.seats()));
  } else if (game.seats() == 2) {
    const char* const drew_or_lost = game.outcome() == pb::Profile::OUTCOME_DRAWN ? "drew" : "lost";
    remarks.emplace_back(game.outcome() == pb::Profile::OUTCOME_WON ? "won" : drew_or_lost);
    if (!game.opponent().empty())
      remarks.back() += fmt::format(" against {}{}", game.opponent(), game.opponent_bot() ? " [bot]" : "");
  }
  if (game.has_rating_change()) remarks.push_back(fmt::format("rating {:+}", game.rating_change()));
  if (game.practice()) remarks.emplace_back("practice");
  if (game.flagged()) remarks.emplace_back("flagged");
  if (game.replay_gone()) remarks.emplace_back("replay no longer kept");
  return fmt::format("{}", fmt::join(remarks, ", "));
}

void show_history(const HistoryOptions& options) {
  const pb::Profile history = fetch_history(options);
  if (options.json) return print(wire::history_json(history) + "\n");
  std::vector<std::vector<std::string>> rows{{"Finished", "Mode", "Score", "Lines", "Time", "Game", "Note"}};
  for (const pb::Profile::Game& game : history.games()) {
    const pb::Standing& own = game.standing();
    rows.push_back({text::iso_time(game.finished_at_ms()), game.mode_id().key(), std::to_string(own.score()),
                    std::to_string(own.lines()), text::duration_text(own.time_ms()), game.game_id(),
                    remarks_on(game)});
  }
  print_table(rows, "<<>>><<");
  if (history.games().empty()) note("no game is on this list yet");
  if (history.older() > 0 && !options.limit) note("there are older games; ask for them with --limit");
}

}  // namespace

void add_history(CLI::App& app) {
  CLI::App& command = add_command(app, "history", "List a player's games and matches, the latest first",
                                  {"history --player Ada", "history --player Ada --mode sprint --json"});
  const auto options = std::make_shared<HistoryOptions>();
  add_server_options(command, options->server);
  add_name_option(command, "--player", options->player, "Whose games")->required();
  add_mode_option(command, options->mode);
  command.get_option("--mode")->description("Only this mode's games. sprint@1 names one revision");
  add_count_option(command, "--limit", options->limit, 1, kMostListed,
                   fmt::format("How many games (default {})", kDefaultGames));
  command.add_flag("--json", options->json, "Print an array of objects");
  command.callback([options] { show_history(*options); });
}

}  // namespace tenwide::cli
