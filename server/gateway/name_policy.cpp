#include "server/gateway/name_policy.hpp"

#include <string_view>

#include "common/base/ascii.hpp"
#include "common/wire/address.hpp"

namespace tenwide::gateway {
namespace {

constexpr hall::NameRefusal kGameNeedsTls{pb::Refusal::TLS_REQUIRED,
                                          "this server takes the game protocol only over TLS"};
constexpr hall::NameRefusal kBrowserNeedsTls{
    pb::Refusal::TLS_REQUIRED,
    "this server takes a name from your address only over TLS: use https://, or ask its operator to widen "
    "unencrypted_browsers under [access]"};
constexpr hall::NameRefusal kProxyNeedsTls{
    pb::Refusal::TLS_REQUIRED,
    "a proxy passed this on without TLS: the operator must list it in trusted_proxies under [access], and "
    "have it set X-Forwarded-For and X-Forwarded-Proto"};
constexpr hall::NameRefusal kForeignOrigin{
    pb::Refusal::FOREIGN_ORIGIN,
    "a page of another site can only watch; if this is the server's own page, the operator must set "
    "public_url, or have the proxy pass on the Host header unchanged"};

/// HOST or HOST:PORT, as HOST:PORT.
std::string with_port(std::string_view authority, bool secure) {
  const std::size_t last = authority.find_last_of(":]");
  const bool has_port = last != std::string_view::npos && authority[last] == ':';
  return std::string(authority) + (has_port ? "" : secure ? ":443" : ":80");
}

/// Schemes are not compared, since a proxy may have taken the TLS off.
bool is_own_page(std::string_view origin, std::string_view host, bool encrypted) {
  constexpr std::string_view kSeparator = "://";
  const std::size_t scheme_end = origin.find(kSeparator);
  if (scheme_end == std::string_view::npos || host.empty()) return false;
  const bool https = equal_ignoring_case(origin.substr(0, scheme_end), "https");
  if (!https && !equal_ignoring_case(origin.substr(0, scheme_end), "http")) return false;
  return equal_ignoring_case(with_port(origin.substr(scheme_end + kSeparator.size()), https),
                             with_port(host, https || encrypted));
}

bool is_foreign(const WebSocketOpening& websocket, bool encrypted, const std::string& public_url) {
  if (!websocket.origin) return false;
  const auto own = [&](std::string_view host) { return is_own_page(*websocket.origin, host, encrypted); };
  if (own(websocket.host) || own(websocket.forwarded_host)) return false;
  const std::optional<wire::Address> home = wire::parse_web_address(public_url);
  return !home || !own(home->without_web().to_string());
}

}  // namespace

net::RemoteHost Caller::trusted_remote() const {
  return websocket && websocket->forwarded ? net::someone_behind(remote) : remote;
}

std::optional<hall::NameRefusal> NamePolicy::refusal_for(const Caller& caller) const {
  const std::optional<WebSocketOpening>& websocket = caller.websocket;
  if (websocket && is_foreign(*websocket, caller.encrypted, public_url)) return kForeignOrigin;
  net::RemoteHost from = caller.trusted_remote();
  // Nobody can listen between a proxy and a visitor on its own machine.
  if (from.proxied) from = net::remote_host_from(from.ip);
  const net::AccessScope scope = websocket ? unencrypted_browsers : unencrypted;
  if (caller.encrypted || net::in_scope(scope, from)) return std::nullopt;
  if (!websocket) return kGameNeedsTls;
  const bool proxy_hid_tls = caller.remote.proxied && websocket->origin.value_or("").starts_with("https:");
  return websocket->forwarded || proxy_hid_tls ? kProxyNeedsTls : kBrowserNeedsTls;
}

}  // namespace tenwide::gateway
