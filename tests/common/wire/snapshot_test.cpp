#include "common/wire/snapshot.hpp"

#include <gtest/gtest.h>

#include <functional>

#include "common/script/script.hpp"
#include "common/text/format.hpp"
#include "tests/support/modes.hpp"

namespace tenwide::wire {
namespace {

pb::Snapshot sample_snapshot() {
  pb::Snapshot snapshot;
  write_own_snapshot(rules::run_script("pieces OT\nrow X........X\ndrop wait 1200").board(), 7, 1300,
                     snapshot);
  return snapshot;
}

TEST(Snapshot, IsLaidOutAsTheProtocolSays) {
  const pb::Snapshot snapshot = sample_snapshot();
  EXPECT_EQ(text::to_hex(snapshot.field()), "08002200800000220000");
  EXPECT_EQ(snapshot.falling(), pb::PIECE_T + 32U * (5 + 1) + 512U * (18 + 1));
  EXPECT_EQ(snapshot.falling_cells(), (std::string{char(184), char(185), char(186), char(175)}));
  EXPECT_EQ(snapshot.next(), std::string(1, pb::PIECE_O));
  EXPECT_EQ(snapshot.step_in_ms(), 800);
  EXPECT_EQ(wall_of(snapshot), 1300);
}

TEST(Snapshot, APausedOneShowsNoCellAndNoPiece) {
  pb::Snapshot snapshot = sample_snapshot();
  hide_for_pause(snapshot);
  const rules::Board board = read_snapshot(snapshot, test::mode("classic")).value();
  EXPECT_EQ(board.field, rules::Field());
  EXPECT_FALSE(board.falling || board.last_lock);
  EXPECT_TRUE(board.next.empty() && snapshot.falling_cells().empty());
}

TEST(Snapshot, OneThatTheRulesCouldNotPlayIsRefused) {
  const std::vector<std::function<void(pb::Snapshot&)>> faults{
      [](pb::Snapshot& s) { s.set_field("abc"); },
      [](pb::Snapshot& s) { s.set_field(std::string(105, '\0')); },
      [](pb::Snapshot& s) { s.set_field(std::string(5, '\x09')); },
      [](pb::Snapshot& s) { s.set_field(std::string(100, '\x11')); },
      [](pb::Snapshot& s) { s.set_falling(pb::PIECE_O + 8 + 32 * 5 + 512 * 10); },
      [](pb::Snapshot& s) { s.set_falling(0xFFFFFFFF); },
      [](pb::Snapshot& s) { s.set_last_lock(8); },
      [](pb::Snapshot& s) { s.set_next("\x08"); },
      [](pb::Snapshot& s) { s.set_next("\x01\x01"); },
      [](pb::Snapshot& s) { s.set_held(pb::PIECE_I); },
      [](pb::Snapshot& s) { s.add_pending()->set_rows(0); },
      [](pb::Snapshot& s) { s.set_ending(static_cast<pb::Ending>(9)); },
      [](pb::Snapshot& s) { s.set_ending(pb::ENDING_GOAL); },
      [](pb::Snapshot& s) { s.set_lines(0x7FFFFFFF); },
      [](pb::Snapshot& s) { s.set_step_in_ms(-1); },
  };
  ASSERT_TRUE(read_snapshot(sample_snapshot(), test::mode("classic")));
  for (std::size_t fault = 0; fault < faults.size(); ++fault) {
    pb::Snapshot snapshot = sample_snapshot();
    faults[fault](snapshot);
    EXPECT_FALSE(read_snapshot(snapshot, test::mode("classic"))) << fault;
  }
}

}  // namespace
}  // namespace tenwide::wire
