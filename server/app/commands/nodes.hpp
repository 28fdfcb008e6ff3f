#pragma once

#include <string>

#include "server/app/commands/command_line.hpp"
#include "server/store/cluster_requests.hpp"

/// How commands list the nodes of a cluster, and name one.
namespace tenwide::app {

void add_nodes_command(CommandLine& line);

/// The one that --node names, or else the only one. Its id is 0 if this is no cluster.
store::NodeAddress node_argument(const Call& call);

/// While the database is away, it is taken to be.
bool is_live(const std::string& url, store::NodeId node);

}  // namespace tenwide::app
