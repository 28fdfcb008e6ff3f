#include "server/net/gate.hpp"

namespace tenwide::net {

Gate::Gate(const SocketLimits& limits)
    : limits_(limits),
      connection_rate_{limits.new_connections_per_minute, 60'000, 2 * limits.connections_per_address},
      request_rate_{limits.http_requests_per_second, 1000, 10 * limits.http_requests_per_second} {}

std::optional<Rebuff> Gate::enter(const Caller& caller, Millis now) {
  constexpr Rebuff kTooMany{pb::Refusal::TOO_MANY_CONNECTIONS, "too many connections from your address"};
  forget_idle(now);
  const auto known = addresses_.find(caller.address);
  if (known != addresses_.end() && known->second.open >= limits_.connections_per_address) return kTooMany;
  if (open_ >= limits_.connections)
    return Rebuff{pb::Refusal::SERVER_FULL, "the server is full; try again later"};
  if (!exempts(caller)) {
    Tally& tally = addresses_[caller.address];
    if (!tally.connections.take(connection_rate_, now)) {
      return Rebuff{kTooMany.code, "too many new connections from your address; try again shortly"};
    }
    ++tally.open;
  }
  ++open_;
  return std::nullopt;
}

void Gate::leave(const Caller& caller, Millis now) {
  constexpr std::size_t kMostRemembered = 50'000;
  --open_;
  const auto known = addresses_.find(caller.address);
  if (known == addresses_.end()) return;
  if (--known->second.open == 0 && addresses_.size() > kMostRemembered) addresses_.erase(known);
  forget_idle(now);
}

bool Gate::allows_request(const Caller& caller, Millis now) {
  const auto known = addresses_.find(caller.address);
  return known == addresses_.end() || known->second.requests.take(request_rate_, now);
}

void Gate::forget_idle(Millis now) {
  if (now - swept_at_ < 10'000) return;
  swept_at_ = now;
  std::erase_if(addresses_, [&](const auto& entry) {
    const Tally& tally = entry.second;
    return tally.open == 0 && tally.connections.full(connection_rate_, now) &&
           tally.requests.full(request_rate_, now);
  });
}

}  // namespace tenwide::net
