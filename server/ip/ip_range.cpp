#include "server/ip/ip_range.hpp"

#include <arpa/inet.h>

#include <algorithm>
#include <charconv>

namespace tenwide::ip {
namespace {

constexpr int kAllBits = 128;
constexpr int kMappedBits = 96;
constexpr std::size_t kMappedBytes = kMappedBits / 8;
constexpr IpAddress kMappedPrefix{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xFF};

IpAddress masked(IpAddress address, int bits) {
  for (unsigned char& byte : address) {
    byte &= static_cast<unsigned char>(0xFF00U >> std::clamp(bits, 0, 8));
    bits -= 8;
  }
  return address;
}

}  // namespace

bool is_ipv4(const IpAddress& address) {
  return masked(address, kMappedBits) == kMappedPrefix;
}

bool IpRange::contains(const IpAddress& address) const {
  return is_ipv4(address) == is_ipv4(first) && masked(address, bits) == first;
}

std::string IpRange::text() const {
  const bool ipv4 = is_ipv4(first);
  std::array<char, INET6_ADDRSTRLEN> buffer{};
  ::inet_ntop(ipv4 ? AF_INET : AF_INET6, &first[ipv4 ? kMappedBytes : 0], buffer.data(), buffer.size());
  std::string spelt = buffer.data();
  if (bits < kAllBits) spelt += "/" + std::to_string(ipv4 ? bits - kMappedBits : bits);
  return spelt;
}

std::vector<IpRange> ranges_around(const IpRange& range) {
  std::vector<IpRange> ranges;
  for (int bits = is_ipv4(range.first) ? kMappedBits : 0; bits <= range.bits; ++bits)
    ranges.push_back({masked(range.first, bits), bits});
  return ranges;
}

std::optional<IpAddress> parse_ip(std::string_view typed) {
  if (typed.find('\0') != std::string_view::npos) return std::nullopt;
  const std::string terminated(typed);
  IpAddress address = kMappedPrefix;
  if (::inet_pton(AF_INET, terminated.c_str(), &address[kMappedBytes]) == 1) return address;
  return ::inet_pton(AF_INET6, terminated.c_str(), address.data()) == 1 ? std::optional(address)
                                                                        : std::nullopt;
}

std::optional<IpRange> parse_range(std::string_view typed) {
  const std::string_view host = typed.substr(0, typed.find('/'));
  const auto address = parse_ip(host);
  if (!address) return std::nullopt;
  if (host.size() == typed.size()) return IpRange{*address};

  const int skipped = host.find(':') == std::string_view::npos ? kMappedBits : 0;
  const char* const end = typed.data() + typed.size();
  int bits = 0;
  const auto parsed = std::from_chars(typed.data() + host.size() + 1, end, bits);
  if (parsed.ec != std::errc{} || parsed.ptr != end || bits < 0 || bits > kAllBits - skipped)
    return std::nullopt;
  return IpRange{masked(*address, bits + skipped), bits + skipped};
}

}  // namespace tenwide::ip
