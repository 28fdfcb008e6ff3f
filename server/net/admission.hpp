#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <unordered_map>

#include "common/base/token_bucket.hpp"
#include "server/net/limits.hpp"
#include "server/net/rejection.hpp"
#include "server/net/remote_host.hpp"

namespace tenwide::net {

/// Counts connections and HTTP requests, in all and by address.
class AdmissionControl {
 public:
  explicit AdmissionControl(const SocketLimits& limits);

  /// Nothing if the host is admitted, and then counts as open until `release`.
  std::optional<Rejection> admit(const RemoteHost& remote, Millis now);
  void release(const RemoteHost& remote, Millis now);
  /// For a host that was admitted.
  bool allows_request(const RemoteHost& remote, Millis now);

  [[nodiscard]] bool exempts(const RemoteHost& remote) const {
    return remote.loopback && limits_.exempt_loopback;
  }
  [[nodiscard]] std::size_t addresses() const { return addresses_.size(); }

 private:
  struct AddressUsage {
    std::int64_t open = 0;
    TokenBucket connections;
    TokenBucket requests;
  };

  void forget_idle(Millis now);

  SocketLimits limits_;
  Rate connection_rate_;
  Rate request_rate_;
  std::int64_t open_ = 0;
  std::unordered_map<std::string, AddressUsage> addresses_;
  Millis swept_at_ = 0;
};

}  // namespace tenwide::net
