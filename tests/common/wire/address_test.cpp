#include "common/wire/address.hpp"

#include <gtest/gtest.h>

namespace tenwide::wire {
namespace {

TEST(Address, TakesEachForm) {
  EXPECT_EQ(parse_address(" Example.ORG "), (Address{"example.org", 10020}));
  EXPECT_EQ(parse_address("127.0.0.1:0"), (Address{"127.0.0.1", 0}));
  EXPECT_EQ(parse_address("[::1]:65535"), (Address{"::1", 65535}));
  EXPECT_EQ(parse_address("[::1]"), (Address{"::1", 10020}));
  EXPECT_EQ(parse_address("::1")->to_string(), "[::1]:10020");
}

TEST(Address, RefusesTheRest) {
  for (const char* typed :
       {"", ":80", "host:", "host:65536", "host:-1", "host:8x", "[::1", "[]:1", "a b", "a/b"}) {
    EXPECT_FALSE(parse_address(typed)) << typed;
  }
}

}  // namespace
}  // namespace tenwide::wire
