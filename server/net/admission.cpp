#include "server/net/admission.hpp"

#include <utility>

namespace tenwide::net {

AdmissionControl::AdmissionControl(const SocketLimits& limits) {
  configure(limits, {});
}

void AdmissionControl::configure(const SocketLimits& limits, TrustedProxies proxies) {
  limits_ = limits;
  proxies_ = std::move(proxies);
  connection_rate_ = {limits.new_connections_per_minute, 60'000, 2 * limits.connections_per_address};
  request_rate_ = {limits.http_requests_per_second, 1000, 10 * limits.http_requests_per_second};
}

std::optional<Rejection> AdmissionControl::admit(const RemoteHost& remote, Millis now) {
  const bool exempt = exempts(remote);
  // An address that is past its own limit must not have others evicted to make room.
  if (open_ >= limits_.connections && (exempt || !has_most_connections(remote)))
    return Rejection{RejectReason::ServerFull, "the server is full; try again later"};
  const std::optional<Rejection> rejection = exempt ? std::nullopt : enter(remote, true, now);
  if (!rejection) ++open_;
  return rejection;
}

std::optional<Rejection> AdmissionControl::enter(const RemoteHost& remote, bool as_new, Millis now) {
  constexpr RejectReason kTooMany = RejectReason::TooManyConnections;
  forget_idle(now);
  if (has_most_connections(remote)) return Rejection{kTooMany, "too many connections from your address"};
  AddressUsage& usage = addresses_[remote.address];
  if (as_new && !usage.connections.take(connection_rate_, now))
    return Rejection{kTooMany, "too many new connections from your address; try again shortly"};
  ++usage.open;
  return std::nullopt;
}

void AdmissionControl::leave(const RemoteHost& remote, Millis now) {
  constexpr std::size_t kMostRemembered = 50'000;
  const auto known = addresses_.find(remote.address);
  if (known == addresses_.end()) return;
  if (--known->second.open == 0 && addresses_.size() > kMostRemembered) addresses_.erase(known);
  forget_idle(now);
}

bool AdmissionControl::allows_request(const RemoteHost& remote, Millis now) {
  const auto known = addresses_.find(remote.address);
  return known == addresses_.end() || known->second.requests.take(request_rate_, now);
}

bool AdmissionControl::has_most_connections(const RemoteHost& remote) const {
  const auto known = addresses_.find(remote.address);
  return known != addresses_.end() && known->second.open >= limits_.connections_per_address;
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
