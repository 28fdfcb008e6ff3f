#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "server/net/limits.hpp"
#include "server/net/log.hpp"
#include "server/net/loop.hpp"
#include "server/net/protocol.hpp"
#include "server/net/remote_host.hpp"
#include "server/net/tls.hpp"
#include "server/net/traffic.hpp"
#include "server/net/trusted_proxies.hpp"

namespace tenwide::net {

/// Makes the protocol that a new connection starts with. Given a rejection, that protocol must send it.
using ProtocolFactory = std::function<std::unique_ptr<Protocol>(Transport&, std::optional<Rejection>)>;

struct Endpoint {
  std::string host;
  std::uint16_t port = 0;
  bool shared = false;  ///< Other processes may listen on it too, and the kernel shares out the connections.
};

class ListenError : public std::runtime_error {
 public:
  ListenError(const std::string& message, bool port_taken)
      : std::runtime_error(message), port_taken_(port_taken) {}

  [[nodiscard]] bool port_taken() const { return port_taken_; }

 private:
  bool port_taken_;
};

/// Accepts connections within the limits, and owns them.
class Listener {
 public:
  /// The host `::` means every interface, by IPv4 too. Throws ListenError, with the cause alone.
  Listener(Loop& loop, Log& log, Traffic& traffic, const SocketLimits& limits, const Endpoint& endpoint,
           ProtocolFactory first_protocol);
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;
  ~Listener();

  /// With the real port.
  [[nodiscard]] const Endpoint& endpoint() const;
  /// Takes effect at once, and closes nothing. Sockets that are open keep their TCP timeouts.
  void configure(const SocketLimits& limits, const std::vector<ip::IpRange>& trusted_proxies);
  /// Offers TLS with it to connections from now on.
  void use_identity(TlsIdentity identity);
  /// From now on, anyone else is cut off before a byte is read or sent.
  void admit_only(AccessScope scope);
  /// Leaves a shared port to the others.
  void stop_accepting();
  /// Stops accepting and tells every peer that the server is stopping. Calls `done` when all have gone, or
  /// soon anyway.
  void shut_down(std::function<void()> done);

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

/// Raises the process's soft limit on descriptors to its hard limit.
void raise_descriptor_limit();

}  // namespace tenwide::net
