#include "common/rules/dealer.hpp"

#include <gtest/gtest.h>

#include <array>
#include <set>
#include <string>

namespace tenwide::rules {
namespace {

std::string first_pieces(Dealing dealing, Seed seed, int count) {
  Dealer dealer(dealing, seed);
  std::string letters;
  while (count-- > 0) letters += letter_of(*dealer.deal());
  return letters;
}

TEST(Dealer, TheGeneratorIsSipHash24) {
  // The authors' vector for key 00..0f and message 00..0f.
  constexpr Seed kKey{0x0706050403020100, 0x0f0e0d0c0b0a0908};
  EXPECT_EQ(sip_hash(kKey, kKey.low, kKey.high), 0x3f2acc7f57c29bdbU);
}

TEST(Dealer, ClassicPiecesAreUniformAndIndependent) {
  constexpr int kPairs = 49'000;
  Dealer dealer(Dealing::Independent, {1, 2});
  std::array<int, 49> counts{};
  for (int pair = 0; pair < kPairs; ++pair) {
    const std::size_t first = index_of(*dealer.deal());
    ++counts.at(first * 7 + index_of(*dealer.deal()));
  }
  double chi_squared = 0;
  for (const int count : counts) chi_squared += (count - 1000.0) * (count - 1000.0) / 1000.0;
  EXPECT_LT(chi_squared, 84.0);  // Passed by 999 in 1000 fair dealers, at 48 degrees of freedom.
}

TEST(Dealer, EveryBagHoldsAllSevenAndEveryOrderComesUp) {
  const std::string letters = first_pieces(Dealing::Bags, {3, 4}, 7 * 70'000);
  std::set<std::string> orders;
  for (std::size_t at = 0; at < letters.size(); at += 7) orders.insert(letters.substr(at, 7));
  EXPECT_EQ(orders.size(), 5040U);
  for (const std::string& order : orders) EXPECT_EQ(std::set(order.begin(), order.end()).size(), 7U);
}

TEST(Dealer, BothHalvesOfTheSeedCount) {
  const std::string pieces = first_pieces(Dealing::Independent, {1, 2}, 20);
  EXPECT_NE(first_pieces(Dealing::Independent, {0, 2}, 20), pieces);
  EXPECT_NE(first_pieces(Dealing::Independent, {1, 0}, 20), pieces);
}

}  // namespace
}  // namespace tenwide::rules
