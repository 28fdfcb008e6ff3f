#include "server/app/cluster_member.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "server/net/certificate.hpp"

namespace tenwide::app {

wire::Address advertised_address(const std::string& typed, const std::function<std::string()>& own_host) {
  if (!typed.empty() && !typed.starts_with(':')) return wire::parse_address(typed, 0).value();
  return {own_host(), typed.empty() ? std::uint16_t{0} : parse_listen(typed).port};
}

ClusterMember::ClusterMember(net::Loop& loop, net::Log& log, const Config& config)
    : loop_(loop),
      log_(log),
      config_(config),
      roster_(std::in_place, config.database),
      node_(roster_->id()),
      certificate_(roster_->certificate(store::kPublicCertificate, net::self_signed_pem())) {}

void ClusterMember::listen(hall::Hall& hall, gateway::HallBridge& bridge) {
  address_ = advertised_address(config_.advertise, [&] { return roster_->own_address(); });
  try {
    links_.emplace(
        loop_, log_, hall, bridge,
        gateway::NodeLinks::Settings{node_,
                                     {address_.host, address_.port},
                                     roster_->certificate(store::kLinkCertificate, net::self_signed_pem()),
                                     config_.lease_seconds * kSecond});
  } catch (const net::ListenError& fault) {
    throw net::ListenError(
        fmt::format("cannot listen for other nodes on {}: {}", address_.to_string(), fault.what()),
        fault.port_taken());
  }
  address_.port = links_->endpoint().port;
}

void ClusterMember::join(hall::Hall& hall, gateway::HallBridge& bridge, const wire::Address& listen,
                         ServerCalls server) {
  server_ = std::move(server);
  const auto take = [this, &hall, &bridge, port = listen.to_string()](const store::NodesSeen& seen) {
    if (stopped_) return;
    shares_port_ = std::ranges::any_of(seen.others, [&](const store::NodesSeen::Other& other) {
      return other.listen == port &&
             wire::parse_address(other.node.address).value_or(wire::Address{}).host == address_.host;
    });
    hall.nodes_seen(seen, loop_.now());
    bridge.flush();
  };
  const store::NodesSeen first = roster_->join(
      address_.to_string(), listen.to_string(), config_.lease_seconds * kSecond,
      [this, take](store::NodesSeen seen) { loop_.post([take, seen = std::move(seen)] { take(seen); }); });
  log_.write(net::LogLevel::Info,
             fmt::format("this is node {}, which other nodes reach at {}; other nodes: {}", node_,
                         address_.to_string(), first.others.size()));
  take(first);
}

void ClusterMember::stop() {
  stopped_ = true;
  if (links_) links_->stop();
}

void ClusterMember::hands_over() {
  // No balancer stands before a shared port to see that this node is not ready.
  if (shares_port_) server_.leave_port();
}

}  // namespace tenwide::app
