#include "server/web/request.hpp"

#include <algorithm>
#include <array>

#include "common/base/ascii.hpp"
#include "server/web/forwarding.hpp"

namespace tenwide::web {
namespace {

using HeaderField = boost::beast::http::field;

constexpr std::array kClientAddressHeaders{"Forwarded", "X-Forwarded-For", "X-Real-IP"};
/// From a peer that is no trusted proxy these count for names only: `site` and `metrics` go by the three
/// above, as they did in release 1.0.
constexpr std::array kOtherProxyHeaders{"Via", "X-Forwarded-Host", "X-Forwarded-Proto", "CF-Connecting-IP",
                                        "True-Client-IP"};

template <typename Names>
bool has_any_header(const HttpRequest& request, const Names& names) {
  return std::ranges::any_of(names, [&](const char* name) { return request.count(name) > 0; });
}

template <typename Name>
std::string joined_values(const HttpRequest& request, Name header) {
  std::string values;
  for (auto [line, end] = request.equal_range(header); line != end; ++line) {
    values.append(values.empty() ? "" : ", ").append(line->value().data(), line->value().size());
  }
  return values;
}

std::optional<std::string> header_named(const HttpRequest& request, const char* name) {
  return request.count(name) > 0 ? std::optional(joined_values(request, name)) : std::nullopt;
}

/// HOST or HOST:PORT, with the characters that RFC 3986 allows in each.
bool is_authority(std::string_view text) {
  constexpr std::string_view kInName = "abcdefghijklmnopqrstuvwxyz0123456789-._~%!$&'()*+,;=";
  const bool bracketed = text.starts_with('[');
  const std::size_t end = text.find(bracketed ? ']' : ':');
  if (bracketed && end == std::string_view::npos) return false;
  const std::string_view name = bracketed ? text.substr(1, end - 1) : text.substr(0, end);
  const std::string_view port = text.substr(name.size() + (bracketed ? 2 : 0));
  const auto allowed = [&](char one) {
    return one == ':' || kInName.find(ascii_lower(one)) != std::string_view::npos;
  };
  return !name.empty() && std::ranges::all_of(name, allowed) &&
         (port.empty() ||
          (port[0] == ':' && port.find_first_not_of("0123456789", 1) == std::string_view::npos));
}

}  // namespace

std::string values_of(const HttpRequest& request, boost::beast::http::field header) {
  return joined_values(request, header);
}

std::optional<std::string_view> resolve_host(HttpRequest& request) {
  constexpr unsigned kHttp11 = 11;
  const std::size_t hosts = request.count(HeaderField::host);
  if (hosts > 1) return "a request must have only one Host header";
  if (hosts == 0 && request.version() >= kHttp11) return "an HTTP/1.1 request must have a Host header";
  const std::string host = values_of(request, HeaderField::host);
  if (!host.empty() && !is_authority(host)) return "the Host header must be HOST or HOST:PORT";

  const std::string target(request.target().data(), request.target().size());
  for (const std::string_view scheme : {"http://", "https://"}) {
    if (!equal_ignoring_case(std::string_view(target).substr(0, scheme.size()), scheme)) continue;
    const std::size_t end = std::min(target.find_first_of("/?", scheme.size()), target.size());
    const std::string authority = target.substr(scheme.size(), end - scheme.size());
    if (!is_authority(authority)) return "the target's host must be HOST or HOST:PORT";
    const std::string rest = target.substr(end);
    request.set(HeaderField::host, authority);
    request.target(rest.starts_with('/') ? rest : "/" + rest);
  }
  return std::nullopt;
}

Sender sender_of(const HttpRequest& request, const net::Transport& transport) {
  const bool names_client = has_any_header(request, kClientAddressHeaders);
  gateway::WebSocketOpening opening{.host = values_of(request, HeaderField::host),
                                    .origin = header_named(request, "Origin"),
                                    .forwarded = names_client || has_any_header(request, kOtherProxyHeaders)};
  const net::RemoteHost& peer = transport.remote();
  const net::TrustedProxies* const proxies = transport.trusted_as_proxy();
  if (proxies == nullptr || !opening.forwarded)
    return {{names_client ? net::someone_behind(peer) : peer, transport.encrypted(), opening}};

  const Forwarding said =
      read_forwarding({.x_forwarded_for = header_named(request, "X-Forwarded-For"),
                       .forwarded = header_named(request, "Forwarded"),
                       .x_real_ip = header_named(request, "X-Real-IP"),
                       .x_forwarded_proto = header_named(request, "X-Forwarded-Proto").value_or(""),
                       .x_forwarded_host = header_named(request, "X-Forwarded-Host").value_or("")},
                      *proxies);
  opening.forwarded = !said.address;
  opening.forwarded_host = said.host;
  const net::RemoteHost visitor = said.address ? net::proxied_host(*said.address) : net::someone_behind(peer);
  return {{visitor, said.tls.value_or(transport.encrypted()), opening}, true};
}

}  // namespace tenwide::web
