#pragma once

#include <functional>
#include <optional>
#include <string>

#include "server/app/config.hpp"
#include "server/gateway/node_links.hpp"
#include "server/store/roster.hpp"

namespace tenwide::app {

/// What joins a server to a cluster: its lease in the database, and its links to the other nodes.
class ClusterMember final : public hall::NodeHost {
 public:
  struct ServerCalls {
    /// A drain should leave the clients' port to other nodes on this machine.
    std::function<void()> leave_port;
    std::function<void()> other_node_gone;
  };

  /// Makes the schema and the certificates if need be. Throws store::StoreError.
  ClusterMember(net::Loop& loop, net::Log& log, const Config& config);

  /// The one that nodes show to clients, unless the operator gives another.
  [[nodiscard]] const std::string& certificate() const { return certificate_; }
  /// For other nodes. Throws net::ListenError or store::StoreError.
  void listen(hall::Hall& hall, gateway::HallBridge& bridge);
  /// Takes out the lease. `listen` is where clients reach this node. Throws store::StoreError.
  void join(hall::Hall& hall, gateway::HallBridge& bridge, const wire::Address& listen, ServerCalls server);
  /// It calls the hall no more.
  void stop();
  /// Ends the lease. Call it once all is stored.
  void leave() { roster_.reset(); }

  [[nodiscard]] store::NodeId node() const override { return node_; }
  void beat(store::Heartbeat heartbeat) override { roster_->beat(std::move(heartbeat)); }
  void send_to_host(const store::NodeAddress& node, const pb::ToHost& message) override {
    links_->send_to_host(node, message);
  }
  void send_to_entry(hall::LinkId link, const pb::ToEntry& message) override {
    links_->send_to_entry(link, message);
  }
  void hands_over() override;
  void other_node_gone() override { server_.other_node_gone(); }

 private:
  net::Loop& loop_;
  net::Log& log_;
  const Config& config_;
  std::optional<store::Roster> roster_;
  store::NodeId node_;
  std::string certificate_;
  std::optional<gateway::NodeLinks> links_;
  wire::Address address_;
  ServerCalls server_;
  bool shares_port_ = false;
  bool stopped_ = false;
};

/// The address that `typed`, a value of `advertise`, stands for. `own_host` gives the host if it has none.
wire::Address advertised_address(const std::string& typed, const std::function<std::string()>& own_host);

}  // namespace tenwide::app
