#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "common/base/token_bucket.hpp"
#include "proto/protocol.pb.h"
#include "server/net/caller.hpp"
#include "server/net/limits.hpp"

namespace tenwide::net {

struct Rebuff {
  pb::Refusal::Code code = pb::Refusal::UNKNOWN;
  std::string_view text;
};

/// Counts connections and HTTP requests, in all and by address.
class Gate {
 public:
  explicit Gate(const SocketLimits& limits);

  /// Nothing if the caller is admitted, who then holds a place until `leave`.
  std::optional<Rebuff> enter(const Caller& caller, Millis now);
  void leave(const Caller& caller, Millis now);
  /// For a caller who holds a place.
  bool allows_request(const Caller& caller, Millis now);

  [[nodiscard]] bool exempts(const Caller& caller) const {
    return caller.loopback && limits_.exempt_loopback;
  }
  [[nodiscard]] std::size_t addresses() const { return addresses_.size(); }

 private:
  struct Tally {
    std::int64_t open = 0;
    TokenBucket connections;
    TokenBucket requests;
  };

  void forget_idle(Millis now);

  SocketLimits limits_;
  Rate connection_rate_;
  Rate request_rate_;
  std::int64_t open_ = 0;
  std::unordered_map<std::string, Tally> addresses_;
  Millis swept_at_ = 0;
};

}  // namespace tenwide::net
