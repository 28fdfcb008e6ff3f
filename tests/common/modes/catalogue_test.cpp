#include "common/modes/catalogue.hpp"

#include <gtest/gtest.h>

#include <bit>
#include <set>

#include "common/locale/language.hpp"
#include "common/rules/game.hpp"
#include "tests/support/modes.hpp"

namespace tenwide::modes {
namespace {

TEST(Catalogue, EveryModeIsWholeAndHasAnIdOfItsOwn) {
  std::set<rules::ModeId> ids;
  for (const rules::SharedRuleset& ruleset : built_in().all()) {
    SCOPED_TRACE(ruleset->id.key);
    EXPECT_TRUE(ids.insert(ruleset->id).second);
    EXPECT_EQ(rules::parse_mode_id(to_string(ruleset->id)), ruleset->id);
    EXPECT_GT(ruleset->id.revision, 0U);
    EXPECT_FALSE(ruleset->statistics.empty());
    EXPECT_EQ(ruleset->columns.size(), 2U);
    EXPECT_EQ(ruleset->title.translations.size(), locale::kLanguages.size() - 1);
    EXPECT_EQ(ruleset->summary.translations.size(), locale::kLanguages.size() - 1);
  }
  EXPECT_EQ(built_in().find({}).value()->id.key, "classic");
  EXPECT_EQ(built_in().rated().value()->id.key, "versus");
}

TEST(Catalogue, AModeIsSpeltAsItsKeyWithOrWithoutARevision) {
  EXPECT_EQ(rules::parse_mode_id("DIG"), (rules::ModeId{"dig", 0}));
  EXPECT_EQ(rules::parse_mode_id("Sprint@12"), (rules::ModeId{"sprint", 12}));
  for (const char* const text : {"", "@1", "dig@", "dig@0", "dig@-1", "dig@1x", "dig@4294967296", "di g"}) {
    EXPECT_FALSE(rules::parse_mode_id(text)) << text;
  }
}

TEST(Dig, StartsOnTenRowsWhoseHolesNeverLineUp) {
  std::set<rules::Row> floors;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    const rules::Board board = rules::Game(test::mode("dig"), {seed, 0}).board();
    ASSERT_EQ(board.field.stack_height(), 10);
    EXPECT_EQ(board.starting_rows, 0x3ffU);
    floors.insert(board.field.row(0));
    for (int y = 0; y < 10; ++y) {
      EXPECT_EQ(std::popcount(board.field.row(y)), rules::kWidth - 1);
      EXPECT_NE(board.field.row(y), board.field.row(y + 1));
    }
    EXPECT_EQ(board.next, rules::Game(test::mode("sprint"), {seed, 0}).board().next);
  }
  EXPECT_EQ(floors.size(), 10U);
}

}  // namespace
}  // namespace tenwide::modes
