#include "common/wire/address.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "common/base/ascii.hpp"
#include "common/text/format.hpp"
#include "common/text/unicode.hpp"
#include "common/wire/url.hpp"

namespace tenwide::wire {
namespace {

constexpr std::size_t kLongestHost = 253;
constexpr std::string_view kPlainInHost = "abcdefghijklmnopqrstuvwxyz0123456789.-_";

std::uint16_t usual_web_port(bool tls) {
  return tls ? 443 : 80;
}

std::string encoded_as_host(std::string_view url) {
  std::string host;
  for (const char& one : url) {
    host += kPlainInHost.find(one) == std::string_view::npos ? "%" + text::to_hex({&one, 1})
                                                             : std::string(1, one);
  }
  return host;
}

bool is_sub_path(std::string_view path) {
  const auto allowed = [](char one) {
    return kPlainInHost.find(ascii_lower(one)) != std::string_view::npos ||
           std::string_view("/~%+@=,:").find(one) != std::string_view::npos;
  };
  const auto has = [path](std::string_view part) { return path.find(part) != std::string_view::npos; };
  return std::ranges::all_of(path, allowed) && !has("/./") && !has("/../");
}

}  // namespace

std::string Address::to_string() const {
  // A link that ends in play/ is one to the game of the folder above.
  if (web) return web_url() + (web->path.ends_with("/play/") ? "play" : "");
  return host.find(':') == std::string::npos ? fmt::format("{}:{}", host, port)
                                             : fmt::format("[{}]:{}", host, port);
}

std::string Address::to_stored() const {
  return web ? fmt::format("{}:{}", encoded_as_host(web_url()), port) : to_string();
}

std::string Address::web_host() const {
  const std::string with_port = without_web().to_string();
  return port == usual_web_port(web->tls) ? with_port.substr(0, with_port.rfind(':')) : with_port;
}

std::string Address::web_url() const {
  return fmt::format("{}://{}{}", web->tls ? "https" : "http", web_host(), web->path);
}

std::optional<Address> parse_address(std::string_view typed, std::uint16_t usual_port) {
  std::string host = text::trimmed(typed);
  std::ranges::transform(host, host.begin(), ascii_lower);
  Address address{.port = usual_port};
  const std::size_t colon = host.rfind(':');
  const bool bracketed = host.starts_with('[');
  if (colon != std::string::npos && (bracketed ? host[colon - 1] == ']' : host.find(':') == colon)) {
    const char* const end = host.data() + host.size();
    const auto parsed = std::from_chars(host.data() + colon + 1, end, address.port);
    if (parsed.ec != std::errc{} || parsed.ptr != end) return std::nullopt;
    host.resize(colon);
  }
  if (bracketed) {
    if (!host.ends_with(']')) return std::nullopt;
    host = host.substr(1, host.size() - 2);
  }
  if (host.empty() || host.size() > kLongestHost ||
      host.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-_:%") != std::string::npos) {
    return std::nullopt;
  }
  address.host = host;
  return address;
}

std::optional<Address> parse_web_address(std::string_view url) {
  const bool tls = equal_ignoring_case(url.substr(0, 8), "https://");
  if (!tls && !equal_ignoring_case(url.substr(0, 7), "http://")) return std::nullopt;
  url.remove_prefix(tls ? 8 : 7);
  const std::string_view authority = url.substr(0, url.find('/'));
  std::optional<Address> address = parse_address(authority, usual_web_port(tls));
  std::string path(url.substr(authority.size()));
  if (!path.ends_with('/')) path += '/';
  if (!address || address->port == 0 || !is_sub_path(path)) return std::nullopt;
  address->web = {tls, path};
  return encoded_as_host(address->web_url()).size() <= kLongestHost ? address : std::nullopt;
}

std::optional<Address> parse_stored_address(std::string_view stored) {
  const std::optional<Address> address = parse_address(stored);
  if (!address) return parse_web_address(stored);
  const std::optional<Address> linked = parse_web_address(form_decoded(address->host));
  return linked ? linked : address;
}

}  // namespace tenwide::wire
