#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <unordered_map>

#include "common/base/token_bucket.hpp"
#include "server/net/limits.hpp"
#include "server/net/rejection.hpp"
#include "server/net/remote_host.hpp"
#include "server/net/trusted_proxies.hpp"

namespace tenwide::net {

/// Counts connections and HTTP requests, in all and by address.
class AdmissionControl {
 public:
  explicit AdmissionControl(const SocketLimits& limits);

  /// What is open stays open, and counted.
  void configure(const SocketLimits& limits, TrustedProxies proxies);

  /// Nothing if the connection is admitted. It then counts in all until `release`, and, unless the host is
  /// exempt, for its address until `leave`.
  std::optional<Rejection> admit(const RemoteHost& remote, Millis now);
  void release() { --open_; }
  /// Counts a connection that is admitted already, a proxy's, for a visitor's address until `leave`.
  std::optional<Rejection> enter(const RemoteHost& remote, bool as_new, Millis now);
  void leave(const RemoteHost& remote, Millis now);
  /// For a host that is counted.
  bool allows_request(const RemoteHost& remote, Millis now);

  [[nodiscard]] bool exempts(const RemoteHost& remote) const {
    return (remote.loopback && limits_.exempt_loopback) || proxies_.contains(remote.ip);
  }
  [[nodiscard]] const TrustedProxies& proxies() const { return proxies_; }
  [[nodiscard]] std::size_t addresses() const { return addresses_.size(); }

 private:
  struct AddressUsage {
    std::int64_t open = 0;
    TokenBucket connections;
    TokenBucket requests;
  };

  [[nodiscard]] bool has_most_connections(const RemoteHost& remote) const;
  void forget_idle(Millis now);

  SocketLimits limits_;
  TrustedProxies proxies_;
  Rate connection_rate_;
  Rate request_rate_;
  std::int64_t open_ = 0;
  std::unordered_map<std::string, AddressUsage> addresses_;
  Millis swept_at_ = 0;
};

}  // namespace tenwide::net
