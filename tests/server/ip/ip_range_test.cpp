#include "server/ip/ip_range.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace tenwide::ip {
namespace {

bool holds(const char* range, const char* address) {
  return parse_range(range).value().contains(parse_ip(address).value());
}

TEST(IpRange, HasOneSpelling) {
  for (const auto& [typed, spelt] : {std::pair{"192.0.2.7", "192.0.2.7"},
                                     {"192.0.2.7/32", "192.0.2.7"},
                                     {"192.0.2.77/27", "192.0.2.64/27"},
                                     {"::ffff:192.0.2.7/120", "192.0.2.0/24"},
                                     {"2001:DB8:0:0:1::7/64", "2001:db8::/64"},
                                     {"9.9.9.9/0", "0.0.0.0/0"}}) {
    EXPECT_EQ(parse_range(typed).value().text(), spelt);
  }
}

TEST(IpRange, RefusesWhatIsNoAddress) {
  for (const char* const typed : {"", "Ada", "192.0.2", "192.0.2.256", "192.0.2.7/", "192.0.2.7/33",
                                  "192.0.2.7/-1", "192.0.2.7/8x", "::1/129", "192.0.2.7:80", "/8"}) {
    EXPECT_EQ(parse_range(typed), std::nullopt) << typed;
  }
}

TEST(IpRange, HoldsItsOwnAddressesOfItsOwnFamily) {
  EXPECT_TRUE(holds("192.0.2.64/27", "192.0.2.95"));
  EXPECT_FALSE(holds("192.0.2.64/27", "192.0.2.96"));
  EXPECT_FALSE(holds("192.0.2.64/27", "192.0.2.63"));
  EXPECT_TRUE(holds("2001:db8::/33", "2001:db8:7fff::1"));
  EXPECT_FALSE(holds("2001:db8::/33", "2001:db8:8000::1"));
  EXPECT_FALSE(holds("::/0", "192.0.2.7"));
  EXPECT_FALSE(holds("0.0.0.0/0", "::1"));
}

TEST(IpRange, TheRangesAroundAnAddressAreJustThoseThatHoldIt) {
  for (const char* const address : {"192.0.2.95", "2001:db8:7fff::1", "::"}) {
    const std::vector<IpRange> around = ranges_around(*parse_range(address));
    for (const char* const typed : {"0.0.0.0/0", "192.0.2.64/27", "192.0.2.96/27", "192.0.2.95", "::/0",
                                    "::/80", "2001:db8::/33", "2001:db8::/34", "2001:db8:7fff::1"}) {
      EXPECT_EQ(std::ranges::count(around, *parse_range(typed)), holds(typed, address) ? 1 : 0)
          << typed << " and " << address;
    }
  }
}

}  // namespace
}  // namespace tenwide::ip
