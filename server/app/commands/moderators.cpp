#include <fmt/format.h>

#include "server/app/commands/arguments.hpp"
#include "server/app/commands/commands.hpp"
#include "server/app/commands/output.hpp"
#include "server/app/wall_clock.hpp"
#include "server/store/access.hpp"

namespace tenwide::app {
namespace {

void list_moderators(const Call& call) {
  std::vector<Json> rows;
  for (const store::NameStanding& one : store::moderators(call.config.location(), wall_clock_ms()))
    rows.push_back({{"name", one.name}, {"since", time_or_null(one.since_ms)}, {"banned", one.banned}});
  print_list(call, rows, "there are no moderators");
}

void moderator_command(const Call& call) {
  const std::string action = call.text("ACTION");
  if (action == "list" && !call.has("NAME")) return list_moderators(call);
  if ((action != "add" && action != "remove") || !call.has("NAME") || call.has("--json"))
    throw BadArgument("moderator takes `add NAME`, `remove NAME` or `list [--json]`");
  const bool add = action == "add";
  const store::NameStanding done =
      store::set_moderator(call.config.location(), name_argument(call), add, wall_clock_ms());
  if (add) {
    fmt::print("{} {} a moderator{}\n", done.name, done.changed ? "is now" : "was already",
               done.banned ? ", but can do nothing while banned" : "");
  } else {
    fmt::print("{} {} a moderator\n", done.name, done.changed ? "is no longer" : "was not");
  }
}

void reports_command(const Call& call) {
  const pb::Moderated cases = moderate(call, act_with(pb::Moderate::LIST_CASES)).answer;
  std::vector<Json> rows;
  for (const pb::Moderated::Row& row : cases.rows()) {
    // The flagged games are for `review`.
    if (row.id() == 0) continue;
    rows.push_back({{"id", row.id()},
                    {"at", time_or_null(row.at_ms())},
                    {"reporter", row.by()},
                    {"name", row.name()},
                    {"game_id", row.game_id()},
                    {"reason", row.reason()}});
  }
  print_list(call, rows, "there are no open reports");
}

void dismiss_command(const Call& call) {
  const pb::Moderate act = act_with(pb::Moderate::DISMISS, call.text("ID"), call.text("--reason"));
  moderate(call, act);
  fmt::print("dismissed report {}\n", store::checked_act(act).report);
}

void log_command(const Call& call) {
  const pb::Moderated acts = moderate(call, act_with(pb::Moderate::LIST_ACTS, call.text("SUBJECT"))).answer;
  std::vector<Json> rows;
  // The latest last, where a terminal shows it.
  for (int index = acts.rows_size() - 1; index >= 0; --index) {
    const pb::Moderated::Row& row = acts.rows(index);
    rows.push_back({{"at", time_or_null(row.at_ms())},
                    {"moderator", row.by()},
                    {"act", row.act() == pb::Moderate::NONE ? row.activity() : store::command_of(row.act())},
                    {"subject", row.game_id().empty() ? row.name() : row.game_id()},
                    {"players", row.game_id().empty() ? "" : row.name()},
                    {"until", time_or_null(row.until_ms())},
                    {"reason", row.reason()}});
  }
  print_list(call, rows, call.has("SUBJECT") ? "the log has nothing about that" : "the log is empty");
}

}  // namespace

void add_moderator_commands(CommandLine& line) {
  line.add("moderator", "Add, remove or list those who moderate from the game",
           {R"(add "Some Name")", "list", R"(remove "Some Name")"}, moderator_command)
      .operand("ACTION", "add, remove or list")
      .optional_operand("NAME", "A name that has been claimed, in any letter case")
      .flag("--json", "With list: print an array, with name, since and banned");
  line.add("reports", "List the players' open reports", {"", "--json"}, reports_command)
      .flag("--json", "Print an array, with id, at, reporter, name, game_id and reason");
  line.add("dismiss", "Close the report ID, and do nothing about it", {"1"}, dismiss_command)
      .operand("ID", "As reports lists it")
      .option("--reason", "TEXT", "Up to 200 characters, for the log");
  line.add("log", "List what the operator and the moderators have done", {"", R"("Some Name" --json)"},
           log_command)
      .optional_operand("SUBJECT", "Only the acts on a name, an address or an id that contains this")
      .flag("--json", "Print an array, with at, moderator, act, subject, players, until and reason");
}

}  // namespace tenwide::app
