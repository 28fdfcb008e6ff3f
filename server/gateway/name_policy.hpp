#pragma once

#include <optional>
#include <string>

#include "server/hall/hall.hpp"
#include "server/net/remote_host.hpp"

namespace tenwide::gateway {

/// What the request that opened a WebSocket said.
struct WebSocketOpening {
  std::string host;
  std::optional<std::string> origin;  ///< A browser always sends one, and no page can forge it.
  bool forwarded = false;             ///< A proxy passed it on that is not trusted, or named no visitor.
  std::string forwarded_host;         ///< What a trusted proxy says that the visitor asked for.
};

/// Who is at the other end of a channel, as far as the server can tell.
struct Caller {
  net::RemoteHost remote;
  bool encrypted = false;  ///< As far as a trusted proxy, if there is one.
  std::optional<WebSocketOpening> websocket;

  /// A proxy is near, but whoever is behind it may be anywhere.
  [[nodiscard]] net::RemoteHost trusted_remote() const;
};

/// Who may give a name, and with it a secret. docs/security.md has the reasoning.
struct NamePolicy {
  /// From where the game protocol, and a WebSocket, may do so without TLS.
  net::AccessScope unencrypted = net::AccessScope::Loopback;
  net::AccessScope unencrypted_browsers = net::AccessScope::Lan;
  std::string public_url;  ///< A page at its origin is the server's own, whatever host a request names.

  /// Nothing if the caller may.
  [[nodiscard]] std::optional<hall::NameRefusal> refusal_for(const Caller& caller) const;
};

}  // namespace tenwide::gateway
