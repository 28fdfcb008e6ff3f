#pragma once

#include <cstdint>

#include "server/store/requests.hpp"

namespace tenwide::pb {
class ToEntry;
class ToHost;
}  // namespace tenwide::pb

namespace tenwide::hall {

/// A link that another node has opened to this one. Never 0, and never used twice.
using LinkId = std::uint64_t;

/// What the hall of a node in a cluster needs from the world, besides its Host. No call may call back into
/// the hall before it returns.
class NodeHost {
 public:
  virtual ~NodeHost() = default;

  [[nodiscard]] virtual store::NodeId node() const = 0;
  /// Answered through Hall::nodes_seen, while the database can be reached.
  virtual void beat(store::Heartbeat heartbeat) = 0;
  /// Opens a link if there is none. If that fails or breaks, the hall hears Hall::host_lost.
  virtual void send_to_host(const store::NodeAddress& node, const pb::ToHost& message) = 0;
  virtual void send_to_entry(LinkId link, const pb::ToEntry& message) = 0;
  /// A drain has begun that sends players to other nodes.
  virtual void hands_over() = 0;
  virtual void other_node_gone() = 0;
};

}  // namespace tenwide::hall
