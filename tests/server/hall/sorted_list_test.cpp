#include "server/hall/sorted_list.hpp"

#include <gtest/gtest.h>

#include <random>
#include <set>

namespace tenwide::test {
namespace {

TEST(SortedList, FollowsASetThroughRandomChanges) {
  std::mt19937 random(1);
  hall::SortedList<unsigned> list;
  std::set<unsigned> model;
  for (int change = 0; change < 2000; ++change) {
    const unsigned one = random() % 40;
    const unsigned other = random() % 40;
    if (model.insert(one).second) {
      list.insert(one);
    } else if (model.erase(one); model.insert(other).second) {
      list.replace(one, other);
    } else {
      list.erase(one);
    }
    ASSERT_TRUE(std::ranges::equal(list.page(0, 100), model)) << change;
  }
  EXPECT_EQ(list.page(2, 3).front(), *std::next(model.begin(), 2));
  EXPECT_EQ(list.page(2, 3).size(), 3U);
  EXPECT_TRUE(list.page(100, 3).empty());
}

}  // namespace
}  // namespace tenwide::test
