#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <memory>

#include "client/cli/blocking_session.hpp"
#include "client/cli/command.hpp"
#include "common/text/format.hpp"
#include "common/wire/json.hpp"

namespace tenwide::cli {
namespace {

struct TopOptions {
  client::Destination server;
  rules::ModeId mode;
  pb::View view = pb::VIEW_GAMES;
  std::optional<text::Name> player;
  bool json = false;
};

std::string mark_of(const pb::Top::Entry& entry) {
  if (entry.flagged()) return "flagged";
  return entry.provisional() ? "provisional" : "";
}

/// A script finds the same columns whatever the marks, which it can have from --json.
void print_with_marks(std::vector<std::vector<std::string>> rows, const pb::Top& top) {
  const bool marked =
      std::ranges::any_of(top.entries(), [](const auto& entry) { return !mark_of(entry).empty(); });
  const bool column = marked && ::isatty(STDOUT_FILENO) != 0;
  for (int row = 0; column && row <= top.entries_size(); ++row)
    rows[row].push_back(row == 0 ? "Note" : mark_of(top.entries(row - 1)));
  print_table(rows, "><>>><<<");
  for (const pb::Top::Entry& entry : top.entries()) {
    if (column || mark_of(entry).empty()) continue;
    note(fmt::format("rank {}, {}, is {}: {}", entry.rank(), entry.name(), mark_of(entry),
                     entry.flagged() ? "it claimed to be a person's game, and looks like a program's"
                                     : "the rating rests on too few opponents"));
  }
}

void show_top(const TopOptions& options) {
  BlockingSession connection(options.server);
  const rules::SharedRuleset mode = server_mode(connection.model().modes, options.mode);
  connection.session().request_top(mode->id, options.view, options.player.value_or(text::Name{}).shown);
  connection.await_answer([&] { return connection.model().top.has_value(); });
  const pb::Top& top = *connection.model().top;
  if (options.json) return print(wire::to_json(top) + "\n");

  const bool rated = mode->ranking == rules::Ranking::Rating;
  std::vector<std::vector<std::string>> rows{
      {"Rank", "Name", rated ? "Rating" : "Score", "Lines", "Time", "Finished", "Game"}};
  for (const pb::Top::Entry& entry : top.entries()) {
    rows.push_back({std::to_string(entry.rank()), entry.name() + (entry.bot() ? " [bot]" : ""),
                    std::to_string(entry.score()), std::to_string(entry.lines()),
                    text::duration_text(entry.time_ms()), text::iso_time(entry.finished_at_ms()),
                    entry.game_id()});
  }
  print_with_marks(std::move(rows), top);
  if (top.entries().empty()) note("no game is on this list yet");
}

}  // namespace

void add_top(CLI::App& app) {
  CLI::App& command = add_command(
      app, "top", "Show the top 8",
      {"top --connect example.org", "top --mode sprint --view players", "top --player Ada --json"});
  const auto options = std::make_shared<TopOptions>();
  add_server_options(command, options->server);
  add_mode_option(command, options->mode);
  add_parsed(command, "--view", options->view, wire::view_from_name, "the views are games, players and bots",
             "games (default), players (each one's best) or bots")
      ->type_name("VIEW");
  add_name_option(command, "--player", options->player, "Show this player's own best eight");
  command.add_flag("--json", options->json, "Print an array of objects");
  command.callback([options] { show_top(*options); });
}

}  // namespace tenwide::cli
