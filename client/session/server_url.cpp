#include "client/session/server_url.hpp"

#include <algorithm>
#include <array>
#include <string_view>

namespace tenwide::client {
namespace {

bool is_ipv4(std::string_view host) {
  return host.find_first_not_of("0123456789.") == std::string_view::npos;
}

bool on_local_network(std::string_view host) {
  const auto begins = [host](std::string_view start) { return host.starts_with(start); };
  if (host.find(':') != std::string_view::npos)
    return std::ranges::any_of(std::array{"fc", "fd", "fe80:"}, begins);
  if (!is_ipv4(host)) {
    return host.find('.') == std::string_view::npos ||
           std::ranges::any_of(std::array{".local", ".lan", ".internal", ".home.arpa"},
                               [host](std::string_view end) { return host.ends_with(end); });
  }
  for (int second = 16; second < 32; ++second) {
    if (begins("172." + std::to_string(second) + ".")) return true;
  }
  return std::ranges::any_of(std::array{"10.", "192.168.", "169.254."}, begins);
}

}  // namespace

std::string home_url_of(const wire::Address& address) {
  if (address.web) return address.web_url();
  const bool nearby = is_loopback(address) || on_local_network(address.host);
  return (nearby ? "http://" : "https://") + address.to_string() + "/";
}

std::string offered_home_url(const wire::Address& address, const std::string& share_url) {
  const std::optional<wire::Address> home = wire::parse_web_address(share_url);
  if (!home || !share_url.ends_with('/')) return "";
  // A server that takes a tunnel for a client on its own machine offers its address on its local network.
  const bool numeric = is_ipv4(home->host) || home->host.find(':') != std::string::npos;
  const bool guessed = numeric && on_local_network(home->host) && home->web->path == "/";
  return guessed && !is_loopback(address) ? "" : share_url;
}

bool is_loopback(const wire::Address& address) {
  const std::string& host = address.host;
  return host == "localhost" || host == "::1" || (is_ipv4(host) && host.starts_with("127."));
}

}  // namespace tenwide::client
