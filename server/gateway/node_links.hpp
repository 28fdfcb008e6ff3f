#pragma once

#include <map>
#include <optional>
#include <string>

#include "common/wire/frame.hpp"
#include "server/gateway/hall_bridge.hpp"
#include "server/net/private_links.hpp"

namespace tenwide::gateway {

/// Carries the hall's messages to and from the other nodes of a cluster. Each node dials a link of its own to
/// each node that it has something to ask of.
class NodeLinks {
 public:
  struct Settings {
    store::NodeId node = 0;
    net::Endpoint endpoint;
    std::string pem;
    Millis longest_silence = 0;
  };

  /// Throws net::ListenError.
  NodeLinks(net::Loop& loop, net::Log& log, hall::Hall& hall, HallBridge& bridge, const Settings& settings);

  [[nodiscard]] const net::Endpoint& endpoint() const { return links_.endpoint(); }

  /// For hall::NodeHost.
  void send_to_host(const store::NodeAddress& node, const pb::ToHost& message);
  void send_to_entry(hall::LinkId link, const pb::ToEntry& message);
  /// It calls the hall no more.
  void stop() { stopped_ = true; }

 private:
  struct OpenLink {
    std::optional<store::NodeAddress> host;  ///< If this node dialled it.
    Millis heard_at = 0;
    bool greeted = false;
    wire::FrameDecoder decoder{std::size_t{32} << 20};
  };

  void received(net::PrivateLinks::Id id, std::string_view bytes);
  /// Returns false if it is not what a node of this cluster would send.
  bool deliver(net::PrivateLinks::Id id, OpenLink& link, std::string_view frame);
  void ended(net::PrivateLinks::Id id, const std::string& cause);
  void keep_alive();

  net::Loop& loop_;
  net::Log& log_;
  hall::Hall& hall_;
  HallBridge& bridge_;
  store::NodeId node_;
  Millis longest_silence_;
  net::PrivateLinks links_;
  std::map<net::PrivateLinks::Id, OpenLink> open_;
  std::map<store::NodeId, net::PrivateLinks::Id> dialled_;
  Timer timer_{loop_.timers(), [this] { keep_alive(); }};
  bool stopped_ = false;
};

}  // namespace tenwide::gateway
