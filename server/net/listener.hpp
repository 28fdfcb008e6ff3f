#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "common/wire/address.hpp"
#include "server/net/limits.hpp"
#include "server/net/log.hpp"
#include "server/net/loop.hpp"
#include "server/net/protocol.hpp"
#include "server/net/tls.hpp"
#include "server/net/traffic.hpp"

namespace tenwide::net {

/// What the one port offers.
struct Services {
  std::function<std::unique_ptr<Protocol>(Link&)> game;
  std::function<std::unique_ptr<Protocol>(Link&)> http;
  /// Who may speak the game protocol without TLS.
  Reach unencrypted = Reach::Loopback;
  std::optional<TlsIdentity> tls;
};

/// Accepts connections within the limits, and owns them.
class Listener {
 public:
  /// The host `::` means every interface, by IPv4 too. Throws std::runtime_error if it cannot listen.
  Listener(Loop& loop, Log& log, Traffic& traffic, const SocketLimits& limits, const wire::Address& address,
           Services services);
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;
  ~Listener();

  /// With the real port.
  [[nodiscard]] const wire::Address& address() const;
  /// For connections from now on.
  void use_identity(TlsIdentity identity);
  /// Stops accepting and says goodbye to every peer. Calls `done` when all have gone, or soon anyway.
  void shut_down(std::function<void()> done);

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

/// Raises the process's soft limit on descriptors to its hard limit.
void raise_descriptor_limit();

}  // namespace tenwide::net
