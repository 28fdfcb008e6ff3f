#include "server/web/forwarding.hpp"

#include <algorithm>
#include <string_view>

#include "common/base/ascii.hpp"

namespace tenwide::web {
namespace {

std::string_view without_padding(std::string_view value) {
  constexpr std::string_view kPadding = " \t\"";
  value.remove_prefix(std::min(value.find_first_not_of(kPadding), value.size()));
  return value.substr(0, value.find_last_not_of(kPadding) + 1);
}

/// Lists are read from the right, where proxies append, and quotes join nothing. So whatever a visitor has
/// put on the left cannot change how the rest is read.
std::string_view take_last(std::string_view& list, char separator) {
  const std::size_t at = list.rfind(separator);
  const bool only = at == std::string_view::npos;
  const std::string_view last = only ? list : list.substr(at + 1);
  list = list.substr(0, only ? 0 : at);
  return without_padding(last);
}

std::string_view last_of(std::string_view list) {
  return take_last(list, ',');
}

/// Of one element of a Forwarded header, such as for=192.0.2.7;proto=https.
std::string_view parameter_of(std::string_view element, std::string_view name) {
  while (!element.empty()) {
    const std::string_view pair = take_last(element, ';');
    const std::size_t equals = pair.find('=');
    if (equals != std::string_view::npos && equal_ignoring_case(pair.substr(0, equals), name))
      return without_padding(pair.substr(equals + 1));
  }
  return {};
}

/// Some proxies add the port, and put an IPv6 address in brackets.
std::optional<ip::IpAddress> address_of_node(std::string_view node) {
  if (node.starts_with('[')) return ip::parse_ip(node.substr(1, node.find(']') - 1));
  return ip::parse_ip(std::ranges::count(node, ':') == 1 ? node.substr(0, node.find(':')) : node);
}

/// The rightmost element that does not name a trusted proxy, or else the leftmost.
template <typename AddressOf>
std::string_view visitors_element(std::string_view list, const net::TrustedProxies& proxies,
                                  const AddressOf& address_of) {
  while (true) {
    const std::string_view element = take_last(list, ',');
    const std::optional<ip::IpAddress> address = address_of(element);
    if (list.empty() || !address || !proxies.contains(*address)) return element;
  }
}

}  // namespace

Forwarding read_forwarding(const ForwardingHeaders& headers, const net::TrustedProxies& proxies) {
  Forwarding forwarding;
  std::string_view scheme = last_of(headers.x_forwarded_proto);
  std::string_view host = last_of(headers.x_forwarded_host);
  if (headers.x_forwarded_for) {
    forwarding.address =
        address_of_node(visitors_element(*headers.x_forwarded_for, proxies, address_of_node));
  } else if (headers.forwarded) {
    const auto address_of = [](std::string_view element) {
      return address_of_node(parameter_of(element, "for"));
    };
    const std::string_view element = visitors_element(*headers.forwarded, proxies, address_of);
    forwarding.address = address_of(element);
    if (const std::string_view own = parameter_of(element, "proto"); !own.empty()) scheme = own;
    if (const std::string_view own = parameter_of(element, "host"); !own.empty()) host = own;
  } else if (headers.x_real_ip) {
    forwarding.address = address_of_node(last_of(*headers.x_real_ip));
  }
  if (!scheme.empty())
    forwarding.tls = equal_ignoring_case(scheme, "https") || equal_ignoring_case(scheme, "wss");
  forwarding.host = host;
  return forwarding;
}

}  // namespace tenwide::web
