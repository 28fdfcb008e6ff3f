#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "proto/protocol.pb.h"
#include "server/gateway/name_policy.hpp"
#include "server/net/protocol.hpp"

namespace tenwide::gateway {

/// What the one port offers.
struct PortProtocols {
  std::function<std::unique_ptr<net::Protocol>(net::Transport&)> game;
  std::function<std::unique_ptr<net::Protocol>(net::Transport&)> http;
  /// Whoever could give no name in the game protocol may not speak it at all.
  const NamePolicy& names;
  /// Told of each connection that is refused before it has a protocol.
  std::function<void(pb::Refusal::Code)> refused = [](pb::Refusal::Code) {};
};

/// Reads a connection's first bytes, and switches it to the protocol that they begin.
class ProtocolDetector final : public net::Protocol {
 public:
  ProtocolDetector(net::Transport& transport, const PortProtocols& protocols,
                   std::optional<net::Rejection> rejection)
      : transport_(transport), protocols_(protocols), rejection_(rejection) {}

  void received(std::string_view bytes) override;
  void drained() override {}
  void reject(const net::Rejection& rejection) override;
  void ended() override {}

 private:
  /// In the game protocol, since the peer has not shown another.
  void refuse(pb::Refusal::Code code, std::string_view text);
  void switch_protocol(std::unique_ptr<net::Protocol> next, std::string_view bytes);

  net::Transport& transport_;
  const PortProtocols& protocols_;
  std::optional<net::Rejection> rejection_;
  std::string opening_;
};

}  // namespace tenwide::gateway
