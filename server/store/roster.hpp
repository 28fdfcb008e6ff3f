#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "server/store/cluster_requests.hpp"

namespace tenwide::store {

/// A node's row in a cluster's database. It has a connection and a thread of its own, so that no slow write
/// costs the node its lease.
class Roster {
 public:
  /// Called on the roster's thread, after each heartbeat that reached the database.
  using Deliver = std::function<void(NodesSeen)>;

  /// Makes the schema if need be. This and the next three throw StoreError.
  explicit Roster(const std::string& url);
  Roster(const Roster&) = delete;
  Roster& operator=(const Roster&) = delete;
  /// Ends the lease, so that others need not wait for that.
  ~Roster();

  /// The address from which this machine reaches the database.
  std::string own_address();
  /// The PEM text that all nodes share for a purpose. The first to ask has its `offer` kept.
  std::string certificate(const std::string& purpose, const std::string& offer);
  /// Takes out the lease, and returns the other nodes.
  NodesSeen join(const std::string& address, const std::string& listen, std::int64_t lease_ms,
                 Deliver deliver);

  [[nodiscard]] NodeId id() const;
  /// Never waits. If the last has not been written yet, this one replaces it.
  void beat(Heartbeat heartbeat);

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

/// The purposes of certificates.
inline constexpr const char* kPublicCertificate = "clients";
inline constexpr const char* kLinkCertificate = "nodes";

struct NodeRow {
  NodeAddress node;
  std::string listen;
  bool draining = false;
  std::int64_t online = 0;
};

/// For the operator's commands. Both throw StoreError.
std::vector<NodeRow> live_nodes(const std::string& url);
std::string address_towards(const std::string& url);

}  // namespace tenwide::store
