#include "common/wire/ruleset.hpp"

#include <gtest/gtest.h>

#include <functional>
#include <vector>

#include "common/rules/game.hpp"
#include "common/wire/snapshot.hpp"
#include "tests/support/modes.hpp"

namespace tenwide::wire {
namespace {

TEST(RulesetOnTheWire, EveryModeArrivesWhole) {
  for (const rules::SharedRuleset& ruleset : modes::built_in().all()) {
    EXPECT_TRUE(from_wire(to_wire(*ruleset)) == ruleset) << ruleset->id.key;
  }
}

TEST(RulesetOnTheWire, WhatThisEngineCannotPlayCanStillBeDrawn) {
  const std::vector<std::function<void(pb::Ruleset&)>> changes{
      [](pb::Ruleset& r) { r.set_engine(2); },
      [](pb::Ruleset& r) { r.add_actions(static_cast<pb::Action>(99)); },
      [](pb::Ruleset& r) { r.mutable_mechanics()->set_rotation(static_cast<pb::Mechanics::Rotation>(7)); },
      [](pb::Ruleset& r) { r.mutable_mechanics()->set_height(41); },
      [](pb::Ruleset& r) { r.mutable_mechanics()->set_height(20); },
      [](pb::Ruleset& r) { r.mutable_mechanics()->set_previews(0); },
      [](pb::Ruleset& r) { r.mutable_mechanics()->mutable_lock_delay()->set_rest_ms(0); },
      [](pb::Ruleset& r) { r.set_starting_rows(21); }};
  const rules::Board board = rules::Game(test::mode("dig"), {1, 2}).board();
  rules::Field with_piece = board.field;
  for (const rules::Point cell : board.ruleset->rotation().cells(*board.falling)) {
    with_piece.set(cell, cell_of(board.falling->piece));
  }
  pb::Snapshot snapshot;
  write_own_snapshot(board, 0, 0, snapshot);
  for (const auto& change : changes) {
    pb::Ruleset newer = to_wire(*board.ruleset);
    change(newer);
    const rules::SharedRuleset ruleset = from_wire(newer).value();
    EXPECT_TRUE(ruleset->has_unknown_mechanics);
    const rules::Board drawn = read_snapshot(snapshot, ruleset).value();
    EXPECT_TRUE(drawn.field == with_piece);
    EXPECT_EQ(drawn.next, board.next);
  }
}

TEST(RulesetOnTheWire, UnknownStatisticsAreSkippedAndWordsAreMadeSafe) {
  pb::Ruleset newer = to_wire(*test::mode("ultra"));
  newer.add_statistics(static_cast<pb::Statistic>(99));
  newer.mutable_title()->set_english("\x1b[2J");
  const rules::SharedRuleset ruleset = from_wire(newer).value();
  EXPECT_FALSE(ruleset->has_unknown_mechanics);
  EXPECT_EQ(ruleset->statistics, test::mode("ultra")->statistics);
  EXPECT_EQ(ruleset->title.english, "\uFFFD[2J");
  for (const char* const key : {"", "Ultra", "a b", "dig@1", "\x1b"}) {
    newer.mutable_id()->set_key(key);
    EXPECT_FALSE(from_wire(newer)) << key;
  }
}

}  // namespace
}  // namespace tenwide::wire
