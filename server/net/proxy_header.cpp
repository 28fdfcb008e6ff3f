#include "server/net/proxy_header.hpp"

#include <algorithm>
#include <charconv>

namespace tenwide::net {
namespace {

constexpr std::string_view kTextSignature = "PROXY ";
constexpr std::string_view kBinarySignature{"\r\n\r\n\0\r\nQUIT\n", 12};
constexpr ProxyHeader kPartialHeader{ProxyHeader::State::Partial};
constexpr ProxyHeader kMalformedHeader{ProxyHeader::State::Malformed};

std::string_view take_word(std::string_view& line) {
  const std::string_view word = line.substr(0, line.find(' '));
  line.remove_prefix(std::min(line.size(), word.size() + 1));
  return word;
}

bool is_port(std::string_view word) {
  std::uint16_t port = 0;
  const auto parsed = std::from_chars(word.data(), word.data() + word.size(), port);
  return parsed.ec == std::errc{} && parsed.ptr == word.data() + word.size();
}

ProxyHeader read_text_header(std::string_view opening) {
  constexpr std::size_t kLongestLine = 107;
  const std::size_t end = opening.substr(0, kLongestLine).find("\r\n");
  if (end == std::string_view::npos) return opening.size() < kLongestLine ? kPartialHeader : kMalformedHeader;
  std::string_view line = opening.substr(0, end).substr(kTextSignature.size());
  const std::string_view family = take_word(line);
  if (family == "UNKNOWN") return {ProxyHeader::State::Whole, end + 2};

  const auto source = ip::parse_ip(take_word(line));
  const bool valid = (family == "TCP4" || family == "TCP6") && source && ip::parse_ip(take_word(line)) &&
                     is_port(take_word(line)) && is_port(line);
  return valid ? ProxyHeader{ProxyHeader::State::Whole, end + 2, source} : kMalformedHeader;
}

std::size_t length_at(std::string_view bytes, std::size_t at) {
  return std::size_t{static_cast<unsigned char>(bytes[at])} << 8 | static_cast<unsigned char>(bytes[at + 1]);
}

/// Each field is a type, a length of two bytes, and a value.
bool fields_tell_of_tls(std::string_view fields) {
  constexpr char kTlsField = 0x20;
  constexpr std::size_t kFieldHead = 3;
  while (fields.size() > kFieldHead) {
    const std::size_t length = length_at(fields, 1);
    if (fields[0] == kTlsField && length > 0) return (fields[kFieldHead] & 1) != 0;
    fields.remove_prefix(std::min(fields.size(), kFieldHead + length));
  }
  return false;
}

ProxyHeader read_binary_header(std::string_view opening) {
  constexpr std::size_t kFixedBytes = 16;
  constexpr char kLocalCommand = 0x20;
  constexpr char kProxyCommand = 0x21;
  constexpr char kTcpOverIpv4 = 0x11;
  constexpr char kTcpOverIpv6 = 0x21;
  if (opening.size() < kFixedBytes) return kPartialHeader;
  const char command = opening[12];
  const char family = opening[13];
  const std::size_t size = kFixedBytes + length_at(opening, 14);
  if ((command != kLocalCommand && command != kProxyCommand) || size > ProxyHeader::kMostBytes)
    return kMalformedHeader;
  if (opening.size() < size) return kPartialHeader;
  if (command == kLocalCommand || (family != kTcpOverIpv4 && family != kTcpOverIpv6))
    return {ProxyHeader::State::Whole, size};

  const std::string_view body = opening.substr(kFixedBytes, size - kFixedBytes);
  const std::size_t address_bytes = family == kTcpOverIpv4 ? 4 : 16;
  const std::size_t both_ends = 2 * (address_bytes + 2);
  if (body.size() < both_ends) return kMalformedHeader;
  ip::IpAddress source{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xFF};
  std::ranges::copy(body.substr(0, address_bytes), &source.at(source.size() - address_bytes));
  return {ProxyHeader::State::Whole, size, source, fields_tell_of_tls(body.substr(both_ends))};
}

}  // namespace

ProxyHeader read_proxy_header(std::string_view opening) {
  if (opening.starts_with(kTextSignature)) return read_text_header(opening);
  if (opening.starts_with(kBinarySignature)) return read_binary_header(opening);
  return kTextSignature.starts_with(opening) || kBinarySignature.starts_with(opening) ? kPartialHeader
                                                                                      : ProxyHeader{};
}

}  // namespace tenwide::net
