#include "server/gateway/outbox.hpp"

#include <gtest/gtest.h>

namespace tenwide::gateway {
namespace {

using hall::Slot;

hall::Frames frames(const char* text) {
  return std::make_shared<const std::string>(text);
}

TEST(Outbox, NewerFramesReplaceOlderOnesInTheirSlotAndGoToTheBack) {
  std::size_t total = 0;
  Outbox outbox(total);
  outbox.push(frames("own1 "), Slot::OwnBoard);
  outbox.push(frames("table "), Slot::MustArrive);
  outbox.push(frames("all1 "), Slot::AllBoards);
  outbox.push(frames("chat "), Slot::MustArrive);
  outbox.push(frames("own2 "), Slot::OwnBoard);
  EXPECT_EQ(outbox.bytes(), 21U);
  EXPECT_EQ(*outbox.take_all(), "table all1 chat own2 ");
  EXPECT_TRUE(outbox.empty());
  EXPECT_EQ(total, 0U);
}

TEST(Outbox, LoneFramesAreNotCopied) {
  std::size_t total = 0;
  Outbox outbox(total);
  const hall::Frames shared = frames("snapshot");
  outbox.push(shared, Slot::AllBoards);
  EXPECT_EQ(outbox.take_all(), shared);
}

TEST(Outbox, TheTotalCountsEveryOutboxWhileItLasts) {
  std::size_t total = 0;
  Outbox first(total);
  first.push(frames("123"), Slot::Top);
  {
    Outbox second(total);
    second.push(frames("12345"), Slot::Top);
    second.push(frames("1234"), Slot::Top);
    EXPECT_EQ(total, 7U);
  }
  EXPECT_EQ(total, 3U);
}

}  // namespace
}  // namespace tenwide::gateway
