#include "common/wire/address.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "common/base/ascii.hpp"
#include "common/text/unicode.hpp"

namespace tenwide::wire {

std::string Address::to_string() const {
  return host.find(':') == std::string::npos ? fmt::format("{}:{}", host, port)
                                             : fmt::format("[{}]:{}", host, port);
}

std::optional<Address> parse_address(std::string_view typed, std::uint16_t usual_port) {
  constexpr std::size_t kLongestHost = 253;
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

}  // namespace tenwide::wire
