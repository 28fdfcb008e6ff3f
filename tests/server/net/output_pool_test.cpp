#include "server/net/output_pool.hpp"

#include <gtest/gtest.h>

#include <deque>

namespace tenwide::net {
namespace {

constexpr std::size_t kShare = 100'000;

class FullPool : public testing::Test {
 protected:
  struct Reader final : OutputPool::Queue {
    Reader(FullPool& its_test, std::size_t its_bytes) : test(its_test), bytes(its_bytes) {}
    [[nodiscard]] std::size_t queued_bytes() const override { return bytes; }
    void evict() override {
      test.pool_.remove(*this);
      test.traffic_.queued_bytes -= bytes;
      open = false;
    }

    FullPool& test;
    std::size_t bytes;
    bool open = true;
  };

  Reader& block(Millis now, std::size_t bytes = kShare) {
    traffic_.queued_bytes += bytes;
    pool_.blocked(readers_.emplace_back(*this, bytes), now);
    return readers_.back();
  }

  Traffic traffic_;
  OutputPool pool_{traffic_, 2 * kShare};
  std::deque<Reader> readers_;
};

TEST_F(FullPool, LosesThoseThatStalledFirstAndNoMoreThanItMust) {
  for (const Millis now : {0, 10, 20, 30}) block(now);
  pool_.evict_stalled(5000);
  EXPECT_FALSE(readers_[0].open || readers_[1].open);
  EXPECT_TRUE(readers_[2].open && readers_[3].open);
}

TEST_F(FullPool, KeepsASlowReaderAndLosesOneThatOnlyTrickles) {
  Reader& slow = block(0);
  Reader& trickling = block(100);
  for (Millis now = 500; now <= 3000; now += 500) {
    pool_.progressed(slow, 10'000, now);
    pool_.progressed(trickling, 100, now + 1);
  }
  const Reader& newcomer = block(3000);
  pool_.evict_stalled(3100);
  EXPECT_TRUE(slow.open && newcomer.open);
  EXPECT_FALSE(trickling.open);
}

TEST_F(FullPool, GivesEveryoneASecondToRead) {
  for (int count = 0; count < 4; ++count) block(0);
  pool_.evict_stalled(999);
  EXPECT_EQ(traffic_.queued_bytes, 4 * kShare);
  pool_.evict_stalled(1000);
  EXPECT_EQ(traffic_.queued_bytes, 2 * kShare);
}

TEST_F(FullPool, NeverStaysAboveTwiceItsLimitAndSparesAPlayerAndAProvenReader) {
  Reader& reader = block(0);
  pool_.progressed(reader, 64'000, 600);
  const Reader& player = block(700, 500);
  for (Millis now = 701; now < 720; ++now) pool_.progressed(block(now), 64'000, now);
  pool_.evict_stalled(720);
  EXPECT_FALSE(pool_.overflowing());
  EXPECT_TRUE(reader.open && player.open);
}

}  // namespace
}  // namespace tenwide::net
