#include "server/app/commands/nodes.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "common/text/unicode.hpp"
#include "server/app/cluster_member.hpp"
#include "server/app/commands/output.hpp"
#include "server/store/error.hpp"

namespace tenwide::app {
namespace {

void nodes_command(const Call& call) {
  if (call.config.database.empty()) throw BadArgument("only a cluster has nodes; give its --database");
  std::vector<Json> rows;
  for (const store::NodeRow& one : store::live_nodes(call.config.database))
    rows.push_back({{"address", one.node.address},
                    {"listen", one.listen},
                    {"online", one.online},
                    {"draining", one.draining}});
  print_list(call, rows, "no node is running");
}

/// With no port, any on its host will do.
wire::Address wanted_address(const Call& call) try {
  return advertised_address(parse_advertise(call.text("--node")),
                            [&] { return store::address_towards(call.config.database); });
} catch (const std::invalid_argument& mistake) {
  throw BadArgument(fmt::format("--node {}", mistake.what()));
}

}  // namespace

store::NodeAddress node_argument(const Call& call) {
  if (call.config.database.empty()) {
    if (call.has("--node")) throw BadArgument("--node is for a cluster; give its --database");
    return {};
  }
  std::vector<store::NodeRow> nodes = store::live_nodes(call.config.database);
  if (nodes.empty())
    throw std::runtime_error("no node is running on the database " +
                             store::without_password(call.config.database));
  std::vector<std::string> addresses(nodes.size());
  std::ranges::transform(nodes, addresses.begin(),
                         [](const store::NodeRow& one) { return one.node.address; });
  if (call.has("--node")) {
    const wire::Address wanted = wanted_address(call);
    std::erase_if(nodes, [&](const store::NodeRow& one) {
      const wire::Address own = wire::parse_address(one.node.address).value_or(wire::Address{});
      const std::uint16_t listen_port = wire::parse_address(one.listen).value_or(wire::Address{}).port;
      const bool port_fits = wanted.port == 0 || wanted.port == own.port || wanted.port == listen_port;
      return !(own.host == wanted.host && port_fits) && one.listen != wanted.to_string();
    });
  }
  if (nodes.size() == 1) return nodes.front().node;
  const std::string choice = fmt::format("give one of these with --node: {}", fmt::join(addresses, ", "));
  if (!call.has("--node")) throw BadArgument("a drain takes one node, so " + choice);
  throw std::runtime_error(fmt::format("{} has the address {}; {}",
                                       nodes.empty() ? "no running node" : "more than one node",
                                       text::printable(call.text("--node")), choice));
}

bool is_live(const std::string& url, store::NodeId node) try {
  return std::ranges::any_of(store::live_nodes(url),
                             [&](const store::NodeRow& one) { return one.node.id == node; });
} catch (const store::StoreError&) {
  return true;
}

void add_nodes_command(CommandLine& line) {
  line.add("nodes", "List the running nodes of a cluster", {"", "--json"}, nodes_command)
      .flag("--json", "Print an array, with address, listen, online and draining");
}

}  // namespace tenwide::app
