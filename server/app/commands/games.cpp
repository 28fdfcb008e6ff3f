#include <fmt/format.h>

#include <algorithm>

#include "common/replay/bot_detection.hpp"
#include "common/text/format.hpp"
#include "common/text/unicode.hpp"
#include "server/app/commands/arguments.hpp"
#include "server/app/commands/commands.hpp"
#include "server/app/commands/output.hpp"
#include "server/store/act.hpp"
#include "server/store/review.hpp"

namespace tenwide::app {
namespace {

void print_suspects_as_json(const std::vector<store::Suspect>& suspects) {
  Json rows = Json::array();
  for (const store::Suspect& suspect : suspects) {
    rows.push_back({{"game_id", suspect.game_id},
                    {"name", suspect.name},
                    {"reason", replay::reason_for(suspect.reason)},
                    {"flagged", suspect.flagged},
                    {"mode", suspect.mode},
                    {"pieces", suspect.pieces},
                    {"time_ms", suspect.time_ms},
                    {"finished_at", text::iso_time(suspect.finished_at_ms)}});
  }
  print_json(rows);
}

void print_suspects(const std::vector<store::Suspect>& suspects) {
  if (suspects.empty()) fmt::print(stderr, "no game looks like a program's\n");
  for (const store::Suspect& suspect : suspects) {
    fmt::print("{}  {}  {:11}  {:8}  {}: {} ({} in {})\n", text::printable(suspect.game_id),
               text::iso_time(suspect.finished_at_ms), suspect.flagged ? "flagged" : "not flagged",
               text::printable(suspect.mode), text::printable(suspect.name),
               replay::reason_for(suspect.reason), counted(suspect.pieces, "piece"),
               text::duration_text(suspect.time_ms));
  }
  flush_output();
  if (!std::ranges::all_of(suspects, &store::Suspect::flagged)) {
    fmt::print(stderr, "those not flagged are from before games were judged; `review --flag` flags them\n");
  }
}

void review_command(const Call& call) {
  std::vector<store::Suspect> suspects = store::suspects(call.config.location());
  if (call.has("--flag")) {
    const store::Flagging done = store::flag_suspects(call.config.location(), suspects);
    for (store::Suspect& suspect : suspects) suspect.flagged = true;
    fmt::print(stderr, "flagged {}, and took back the rating points of {} of them\n",
               counted(done.games, "game"), done.unrated_matches);
  }
  call.has("--json") ? print_suspects_as_json(suspects) : print_suspects(suspects);
}

std::string_view effect_of(store::Approval approval) {
  switch (approval) {
    case store::Approval::Ranked: return "is approved, and ranked among people";
    case store::Approval::Rated: return "is approved, and counts in both ratings";
    case store::Approval::Unranked: return "is approved; it is not a ranked game";
    case store::Approval::AlreadyApproved: return "was already approved";
  }
  return "";
}

std::string game_text(const Call& call) {
  return "game " + text::printable(store::tidy_game_id(call.text("ID")));
}

void approve_command(const Call& call) {
  const store::ActResult result = moderate(call, act_with(pb::Moderate::APPROVE, call.text("ID")));
  fmt::print("{} {}\n", game_text(call), effect_of(result.approval));
}

void remove_game_command(const Call& call) {
  moderate(call, act_with(pb::Moderate::REMOVE_GAME, call.text("ID"), call.text("--reason")));
  fmt::print("removed {}\n", game_text(call));
}

void restore_game_command(const Call& call) {
  moderate(call, act_with(pb::Moderate::RESTORE_GAME, call.text("ID")));
  fmt::print("restored {}\n", game_text(call));
}

}  // namespace

void add_game_commands(CommandLine& line) {
  constexpr const char* kId = "5f0c2a9e41d7b3680a1c94e2";
  line.add("review", "List the games that look like a program's", {"", "--json", "--flag"}, review_command)
      .flag("--json",
            "Print an array, with game_id, name, reason, flagged, mode, pieces, time_ms and finished_at")
      .flag("--flag", "Also flag those that were stored before games were judged");
  line.add("approve", "Count the game ID as a person's after all", {kId}, approve_command)
      .operand("ID", "As review lists it");
  line.add("remove-game", "Remove the game ID and its replay; restore-game undoes that for a week", {kId},
           remove_game_command)
      .operand("ID", "As review, reports or tenwide-cli top --json lists it")
      .option("--reason", "TEXT", "Up to 200 characters, for the log");
  line.add("restore-game", "Bring back a game that was removed in the last week", {kId}, restore_game_command)
      .operand("ID", "As log lists it");
}

}  // namespace tenwide::app
