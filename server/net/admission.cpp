#include "server/net/admission.hpp"

namespace tenwide::net {

AdmissionControl::AdmissionControl(const SocketLimits& limits)
    : limits_(limits),
      connection_rate_{limits.new_connections_per_minute, 60'000, 2 * limits.connections_per_address},
      request_rate_{limits.http_requests_per_second, 1000, 10 * limits.http_requests_per_second} {}

std::optional<Rejection> AdmissionControl::admit(const RemoteHost& remote, Millis now) {
  constexpr Rejection kTooMany{RejectReason::TooManyConnections, "too many connections from your address"};
  forget_idle(now);
  const auto known = addresses_.find(remote.address);
  if (known != addresses_.end() && known->second.open >= limits_.connections_per_address) return kTooMany;
  if (open_ >= limits_.connections)
    return Rejection{RejectReason::ServerFull, "the server is full; try again later"};
  if (!exempts(remote)) {
    AddressUsage& usage = addresses_[remote.address];
    if (!usage.connections.take(connection_rate_, now)) {
      return Rejection{kTooMany.reason, "too many new connections from your address; try again shortly"};
    }
    ++usage.open;
  }
  ++open_;
  return std::nullopt;
}

void AdmissionControl::release(const RemoteHost& remote, Millis now) {
  constexpr std::size_t kMostRemembered = 50'000;
  --open_;
  const auto known = addresses_.find(remote.address);
  if (known == addresses_.end()) return;
  if (--known->second.open == 0 && addresses_.size() > kMostRemembered) addresses_.erase(known);
  forget_idle(now);
}

bool AdmissionControl::allows_request(const RemoteHost& remote, Millis now) {
  const auto known = addresses_.find(remote.address);
  return known == addresses_.end() || known->second.requests.take(request_rate_, now);
}

void AdmissionControl::forget_idle(Millis now) {
  if (now - swept_at_ < 10'000) return;
  swept_at_ = now;
  std::erase_if(addresses_, [&](const auto& entry) {
    const AddressUsage& usage = entry.second;
    return usage.open == 0 && usage.connections.full(connection_rate_, now) &&
           usage.requests.full(request_rate_, now);
  });
}

}  // namespace tenwide::net
