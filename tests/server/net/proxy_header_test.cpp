#include "server/net/proxy_header.hpp"

#include <gtest/gtest.h>

#include <random>
#include <string>
#include <vector>

#include "common/text/format.hpp"

namespace tenwide::net {
namespace {

using HeaderState = ProxyHeader::State;

/// `rest` is in hexadecimal, from the command on.
std::string binary_header(std::string rest) {
  std::erase(rest, ' ');
  return text::from_hex("0d0a0d0a000d0a515549540a" + rest).value();
}

struct HeaderSample {
  std::string bytes;
  std::string source;
  bool tls = false;
};

std::vector<HeaderSample> header_samples() {
  const std::string ipv4 = "c0000207 7f000001 c350 2724";
  const std::string ipv6 = "20010db8000000000000000000000007";
  const std::string longest = "ffff:ffff:ffff:ffff:ffff:ffff:ffff:ffff";
  return {
      {"PROXY TCP4 192.0.2.7 127.0.0.1 50000 10020\r\n", "192.0.2.7"},
      {"PROXY TCP6 2001:db8::7 ::1 65535 0\r\n", "2001:db8::7"},
      {"PROXY TCP6 ::ffff:192.0.2.7 ::ffff:127.0.0.1 1 2\r\n", "192.0.2.7"},
      {"PROXY UNKNOWN\r\n"},
      {"PROXY UNKNOWN " + longest + " " + longest + " 65535 65535\r\n"},
      {binary_header("21 11 000c" + ipv4), "192.0.2.7"},
      {binary_header("21 21 0024" + ipv6 + std::string(32, '0') + "c350 2724"), "2001:db8::7"},
      {binary_header("21 11 0019" + ipv4 + "04 0002 2001  20 0005 01 00000000"), "192.0.2.7", true},
      {binary_header("21 11 0014" + ipv4 + "20 0005 00 00000000"), "192.0.2.7"},
      {binary_header("20 00 0000")},
      {binary_header("20 11 000c" + ipv4)},
  };
}

TEST(ProxyHeader, IsWholeOnlyWithItsLastByteAndTakesNoMore) {
  for (const HeaderSample& sample : header_samples()) {
    SCOPED_TRACE(text::to_hex(sample.bytes));
    for (std::size_t size = 0; size < sample.bytes.size(); ++size)
      ASSERT_EQ(read_proxy_header(sample.bytes.substr(0, size)).state, HeaderState::Partial) << size;
    const ProxyHeader expected{HeaderState::Whole, sample.bytes.size(), ip::parse_ip(sample.source),
                               sample.tls};
    EXPECT_EQ(read_proxy_header(sample.bytes), expected);
    EXPECT_EQ(read_proxy_header(sample.bytes + "\x20\x01\x01\x01GET / HTTP/1.1\r\n"), expected);
  }
}

TEST(ProxyHeader, IsNotTakenForWhatOtherProtocolsOpenWith) {
  for (const char* const opening : {"GET", "PO", "PROP", "PROXYING /", "\r\nGET", "\r\n\r\nG", "\x16\x03"})
    EXPECT_EQ(read_proxy_header(opening), ProxyHeader{}) << opening;
}

TEST(ProxyHeader, ThatBreaksItsRulesIsMalformed) {
  for (const std::string& opening : std::vector<std::string>{
           "PROXY \r\n", "PROXY UDP4 192.0.2.7 127.0.0.1 1 2\r\n", "PROXY TCP4 example.org 127.0.0.1 1 2\r\n",
           "PROXY TCP4 192.0.2.7\r\n", "PROXY TCP4 192.0.2.7 127.0.0.1 65536 2\r\n",
           "PROXY TCP4 192.0.2.7 127.0.0.1 1 2 3\r\n", "PROXY UNKNOWN " + std::string(92, 'x') + "\r\n",
           binary_header("11 11 0000"), binary_header("22 11 0000"), binary_header("21 11 0004 c0000207"),
           binary_header("21 11 0ff1")}) {
    EXPECT_EQ(read_proxy_header(opening).state, HeaderState::Malformed) << text::to_hex(opening);
  }
}

TEST(ProxyHeader, HoweverDamagedGetsOneVerdictWithinItsLimitWhereverItIsSplit) {
  std::mt19937 random(16);  // NOLINT(bugprone-random-generator-seed): a failure must repeat.
  const std::vector<HeaderSample> samples = header_samples();
  for (int round = 0; round < 3000; ++round) {
    std::string bytes = samples[random() % samples.size()].bytes;
    for (auto changes = random() % 4; changes > 0; --changes)
      bytes.replace(random() % bytes.size(), random() % 2, random() % 3, static_cast<char>(random()));
    bytes.resize(ProxyHeader::kMostBytes, static_cast<char>(random()));
    const ProxyHeader verdict = read_proxy_header(bytes);
    ASSERT_NE(verdict.state, HeaderState::Partial) << "round " << round;
    ASSERT_LE(verdict.size, bytes.size()) << "round " << round;
    for (std::size_t size = 0; size < bytes.size(); size += 1 + size / 8) {
      // A copy, so that a sanitizer sees a read past its end.
      const std::vector<char> part(bytes.data(), bytes.data() + size);
      const ProxyHeader early = read_proxy_header({part.data(), size});
      ASSERT_TRUE(early.state == HeaderState::Partial || early == verdict) << "round " << round;
    }
  }
}

}  // namespace
}  // namespace tenwide::net
