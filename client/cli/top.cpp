#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "client/cli/blocking_session.hpp"
#include "client/cli/command.hpp"
#include "common/text/format.hpp"
#include "common/wire/frame.hpp"
#include "common/wire/json.hpp"

namespace tenwide::cli {
namespace {

struct TopOptions {
  client::Destination server;
  rules::ModeId mode;
  pb::View view = pb::VIEW_GAMES;
  std::optional<text::Name> player;
  std::optional<text::Name> season;
  std::optional<std::uint32_t> limit;
  std::optional<std::uint32_t> offset;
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

pb::Top fetch_top(BlockingSession& connection, const rules::ModeId& mode, const TopOptions& options) {
  const std::string player = options.player.value_or(text::Name{}).shown;
  const std::string season = options.season.value_or(text::Name{}).shown;
  const std::uint32_t limit = options.limit.value_or(wire::kTopRows);
  const std::uint32_t offset = options.offset.value_or(0);
  const auto answer = [&] {
    connection.await_answer([&] { return connection.model().top.has_value(); });
    return *connection.model().top;
  };
  const bool has_pages = connection.model().server_has(pb::FEATURE_PROFILES);
  if (has_pages ? !options.limit && !options.offset : offset + limit <= wire::kTopRows) {
    connection.session().request_top(mode, options.view, player, false, season);
    pb::Top top = answer();
    auto& entries = *top.mutable_entries();
    entries.DeleteSubrange(0, std::min(static_cast<int>(offset), entries.size()));
    while (std::cmp_greater(entries.size(), limit)) entries.RemoveLast();
    return top;
  }
  pb::Top all;
  for (std::uint32_t had = 0; had < limit; had = all.entries_size()) {
    connection.session().request_top_page(mode, options.view, player, offset + had,
                                          std::min(limit - had, wire::kPageSize), season);
    const pb::Top page = answer();
    all.mutable_entries()->MergeFrom(page.entries());
    if (!page.more() || page.entries().empty()) break;
  }
  return all;
}

void show_top(const TopOptions& options) {
  BlockingSession connection(options.server);
  const rules::SharedRuleset mode = server_mode(connection.model().modes, options.mode);
  const pb::Top top = fetch_top(connection, mode->id, options);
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
  if (top.entries().empty())
    note(options.offset > 0U ? "the list is not that long" : "no game is on this list yet");
}

}  // namespace

void add_top(CLI::App& app) {
  CLI::App& command =
      add_command(app, "top", "Show a leaderboard: the top 8, or more",
                  {"top --connect example.org", "top --mode sprint --view players", "top --player Ada --json",
                   "top --offset 8 --limit 50", "top --season current"});
  const auto options = std::make_shared<TopOptions>();
  add_server_options(command, options->server);
  add_mode_option(command, options->mode);
  add_parsed(command, "--view", options->view, wire::view_from_name, "the views are games, players and bots",
             "games (default), players (each one's best) or bots")
      ->type_name("VIEW");
  add_name_option(command, "--player", options->player, "Show this player's own best games");
  add_name_option(command, "--season", options->season, "A season's name, current, or all (default)");
  add_count_option(command, "--limit", options->limit, 1, kMostListed, "How many rows (default 8)");
  add_count_option(command, "--offset", options->offset, 0, 1'000'000'000, "How many rows to skip");
  command.add_flag("--json", options->json, "Print an array of objects");
  command.callback([options] { show_top(*options); });
}

}  // namespace tenwide::cli
