#include <fmt/format.h>

#include <memory>
#include <nlohmann/json.hpp>

#include "client/cli/command.hpp"
#include "client/cli/replay_file.hpp"
#include "common/replay/performance.hpp"

namespace tenwide::cli {
namespace {

struct StatsOptions {
  ReplayChoice replay;
  bool json = false;
};

nlohmann::ordered_json stats_json(const std::string& name, const replay::Performance& played) {
  nlohmann::ordered_json seat{
      {"name", name},      {"pieces", played.pieces}, {"pps", played.pps()},      {"apm", played.apm()},
      {"vs", played.vs()}, {"kpp", nullptr},          {"finesse_faults", nullptr}};
  if (const auto kpp = played.kpp()) seat["kpp"] = *kpp;
  if (played.keys) seat["finesse_faults"] = played.keys->faults;
  return seat;
}

std::vector<std::string> stats_row(const std::string& name, const replay::Performance& played) {
  const auto figure = [](double value) { return fmt::format("{:.2f}", value); };
  const auto kpp = played.kpp();
  return {name,
          std::to_string(played.pieces),
          figure(played.pps()),
          figure(played.apm()),
          figure(played.vs()),
          kpp ? figure(*kpp) : "unknown",
          played.keys ? std::to_string(played.keys->faults) : "unknown"};
}

void show_stats(const StatsOptions& options) {
  const pb::Replay record = verified_replay(options.replay);
  auto seats = nlohmann::ordered_json::array();
  std::vector<std::vector<std::string>> rows{{"Name", "Pieces", "PPS", "APM", "VS", "KPP", "Finesse faults"}};
  for (int seat = 0; seat < record.seats_size(); ++seat) {
    const std::string& name = record.seats(seat).standing().name();
    const replay::Performance played = replay::performance_of(record, seat);
    seats.push_back(stats_json(name, played));
    rows.push_back(stats_row(name, played));
  }
  options.json ? print(seats.dump() + "\n") : print_table(rows, "<>>>>>>");
}

}  // namespace

void add_replay_stats(CLI::App& replay) {
  CLI::App& command = add_command(replay, "stats", "Print each player's PPS, APM, VS, KPP and finesse faults",
                                  {"replay stats best.twreplay", "replay stats best.twreplay --json"});
  const auto options = std::make_shared<StatsOptions>();
  add_replay_file(command, options->replay);
  command.add_flag("--json", options->json, "Print an array of objects, with null for what is unknown");
  command.callback([options] { show_stats(*options); });
}

}  // namespace tenwide::cli
