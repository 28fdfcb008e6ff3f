#include <fmt/format.h>

#include <chrono>
#include <thread>

#include "common/text/format.hpp"
#include "common/text/unicode.hpp"
#include "server/app/commands/arguments.hpp"
#include "server/app/commands/commands.hpp"
#include "server/app/commands/nodes.hpp"
#include "server/app/commands/output.hpp"
#include "server/app/wall_clock.hpp"
#include "server/store/sqlite/presence.hpp"

namespace tenwide::app {
namespace {

constexpr std::int64_t kDefaultDrainMs = std::int64_t{5} * 60 * 1000;
/// Far more than a server takes to store its games and stop.
constexpr std::chrono::seconds kStoppingTime{60};
constexpr std::chrono::milliseconds kExitPollPause{100};

/// Returns how many connections it reached.
std::uint32_t order_and_log(const Call& call, const pb::Moderate& act, store::NodeId node = 0) {
  const std::uint32_t reached = store::give_order(call.config.location(), act, node).total();
  try {
    moderate(call, act);
  } catch (const store::StoreError& error) {
    fmt::print(stderr, "tenwide-server: it was done, but not logged: {}\n",
               text::printable(error.what(), 1000));
  }
  return reached;
}

void who_command(const Call& call) {
  const pb::Moderated online = store::give_order(call.config.location(), act_with(pb::Moderate::LIST_ONLINE));
  std::vector<Json> rows;
  for (const pb::Moderated::Row& row : online.rows()) {
    rows.push_back({{"name", row.name()},
                    {"address", row.address()},
                    {"activity", row.activity()},
                    {"room", row.room()},
                    {"since", time_or_null(row.at_ms())},
                    {"moderator", row.moderator()},
                    {"muted", row.muted()}});
  }
  print_list(call, rows, "nobody is connected");
}

void say_command(const Call& call) {
  const std::uint32_t reached = order_and_log(call, act_with(pb::Moderate::SAY, "", call.text("TEXT")));
  fmt::print("said it to {}\n", counted(reached, "connection"));
}

void kick_command(const Call& call) {
  const std::uint32_t reached =
      order_and_log(call, act_with(pb::Moderate::KICK, call.text("NAME"), call.text("--reason")));
  fmt::print("kicked {}, and closed {}\n", name_argument(call).shown, counted(reached, "connection"));
}

void close_room_command(const Call& call) {
  const std::uint32_t reached =
      order_and_log(call, act_with(pb::Moderate::CLOSE_ROOM, call.text("NAME"), call.text("--reason")));
  fmt::print("closed the room {}, which had {}\n", name_argument(call).shown, counted(reached, "connection"));
}

void drain_command(const Call& call) {
  const std::int64_t for_ms = duration_argument(call, kDefaultDrainMs, true);
  const store::NodeAddress target = node_argument(call);
  const store::NodeId node = target.id;
  const auto server = store::running_server(call.config.data);
  const auto is_running = [&] {
    if (node == 0) return server && store::running_server(call.config.data) == server;
    return is_live(call.config.database, node);
  };
  // Every node logs the act, so it must say which one is meant.
  const std::string reason = node == 0 ? "" : "the node " + target.address;
  order_and_log(call, act_with(pb::Moderate::DRAIN, "", reason, for_ms), node);
  fmt::print(stderr, "{} exits when its matches are over, or at {}, even if you stop waiting\n",
             node == 0 ? "the players are warned, and nothing new starts; the server"
                       : "nothing new starts on the node, and its players move to any others; it",
             text::iso_time(wall_clock_ms() + for_ms));
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(for_ms) + kStoppingTime;
  for (bool running = true; running; std::this_thread::sleep_for(kExitPollPause)) {
    if (std::chrono::steady_clock::now() > deadline)
      throw std::runtime_error("the server is still running a minute after its time was up");
    // One more pause follows, for the process to end once it has let go of the folder.
    running = is_running();
  }
  fmt::print("the {} has exited\n", node == 0 ? "server" : "node");
}

}  // namespace

void add_live_commands(CommandLine& line) {
  line.add("who", "List who is connected", {"", "--json"}, who_command)
      .flag("--json", "Print an array, with name, address, activity, room, since, moderator and muted");
  line.add("say", "Show TEXT to everyone who is connected", {R"("The final starts at eight")"}, say_command)
      .operand("TEXT", "Up to 200 characters, in quotes");
  line.add("kick", "Disconnect NAME, who may come back", {R"("Some Name" --reason "calm down")"},
           kick_command)
      .operand("NAME", kNameHelp)
      .option("--reason", "TEXT", kReasonHelp);
  line.add("close-room", "Send everyone out of the room NAME", {R"("Some Room")"}, close_room_command)
      .operand("NAME", "Its name or its code, as who lists it")
      .option("--reason", "TEXT", "Up to 200 characters, for the log");
  line.add("drain", "Let matches finish, and wait for the server or one node to exit", {"--for 10m"},
           drain_command)
      .option("--for", "DURATION", "The longest that matches may go on, up to 1d (default: 5m)")
      .option("--node", "ADDRESS",
              "In a cluster, the node to drain: as nodes lists it, or :PORT on this machine");
  add_nodes_command(line);
}

}  // namespace tenwide::app
