#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace tenwide::wire {

inline constexpr std::uint16_t kDefaultPort = 10020;
inline constexpr std::string_view kAddressRule = "an address is HOST, HOST:PORT or [IPv6]:PORT";
inline constexpr std::string_view kWebAddressForm =
    "such as https://example.org/ or http://192.0.2.7:10020/tenwide/, in ASCII, with no space, ? or #, and "
    "of at most 253 characters, where a capital letter or punctuation other than . - _ counts as three";

/// Where a server's page is at its host and port.
struct WebRoute {
  bool tls = true;
  std::string path = "/";  ///< With its first and last slash.

  bool operator==(const WebRoute&) const = default;
};

struct Address {
  std::string host;  ///< In lower case, without brackets.
  std::uint16_t port = kDefaultPort;
  std::optional<WebRoute> web;  ///< Set if the server is reached by WebSocket, as behind an HTTP proxy.

  /// HOST:PORT or [IPv6]:PORT. With `web`, a link that parse_server_link reads as this address.
  [[nodiscard]] std::string to_string() const;
  /// For files that release 1.0 may read. It takes only HOST:PORT, so a link is encoded to pass for a host.
  [[nodiscard]] std::string to_stored() const;
  [[nodiscard]] Address without_web() const { return {host, port}; }
  /// These two need `web`: the value of a Host header, and the page's address with its last slash.
  [[nodiscard]] std::string web_host() const;
  [[nodiscard]] std::string web_url() const;
  bool operator==(const Address&) const = default;
};

/// Nothing, if `typed` breaks kAddressRule. Port 0 is allowed, for listening.
std::optional<Address> parse_address(std::string_view typed, std::uint16_t usual_port = kDefaultPort);

/// The address of a server's page, with or without its last slash. Nothing, unless it has kWebAddressForm.
std::optional<Address> parse_web_address(std::string_view url);

/// Takes what parse_address does, what `to_stored` gives, and the address of a page.
std::optional<Address> parse_stored_address(std::string_view stored);

}  // namespace tenwide::wire
