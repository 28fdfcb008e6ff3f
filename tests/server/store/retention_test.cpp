#include <random>

#include "server/store/admin.hpp"
#include "tests/server/store/rig.hpp"
#include "tests/support/modes.hpp"

namespace tenwide::store {
namespace {

class Keeping : public StoreRig {
 protected:
  int count(const std::string& table) { return std::stoi(sql("SELECT count(*) FROM " + table)); }

  void expect_replays_of(const pb::Top& shown) {
    for (const pb::Top::Entry& entry : shown.entries())
      EXPECT_TRUE(replay_file(entry.game_id())) << entry.game_id();
  }

  void expect_replays_of_every_view(const std::vector<std::string>& names) {
    for (const rules::SharedRuleset& mode : {test::mode("classic"), test::mode("versus")}) {
      for (const pb::View view : {pb::VIEW_GAMES, pb::VIEW_PLAYERS, pb::VIEW_BOTS})
        expect_replays_of(top(mode, view));
      for (const std::string& name : names) expect_replays_of(top(mode, pb::VIEW_GAMES, name));
    }
  }
};

TEST_F(Keeping, DropsTheOldestReplaysPastTheBudgetButNotTheirResults) {
  reopen({.retention = {.replay_mib = 1}});
  for (int number = 1; number <= 6; ++number) {
    Record result = solo_record(number, "Ada", 1);
    result.ranked = number == 1;
    result.replay.mutable_seats(0)->set_events(std::string(300'000, 'e'));
    record(result);
  }
  for (int number = 1; number <= 6; ++number) {
    EXPECT_EQ(replay_file(numbered_id(number)).has_value(), number == 1 || number >= 4) << number;
  }
  EXPECT_EQ(count("games"), 6);
}

TEST_F(Keeping, StillCountsGamesWithoutReplaysInARank) {
  reopen({.retention = {.replay_mib = 0}});
  std::vector<Record> results;
  for (int number = 1; number <= 30; ++number) results.push_back(solo_record(number, "Ada", 100 - number));
  EXPECT_EQ(record_all(results).back().rank, 30U);
  EXPECT_EQ(count("replays"), 16);
}

TEST_F(Keeping, BoundsEverythingHoweverManyGamesArePlayed) {
  reopen({.retention = {.replay_mib = 0, .old_results = 10}});
  std::vector<Record> results;
  for (int number = 1; number <= 100; ++number) {
    results.push_back(solo_record(number, "Ada", number));
    results.push_back(rated_record(1000 + number, "Ada", "Bob"));
  }
  record_all(results);
  EXPECT_EQ(count("replays"), 16 + 1);
  EXPECT_EQ(count("games"), 16 + 1 + 10);
  EXPECT_EQ(sql("SELECT count(*) FROM tallies WHERE games = 0"), "0");
}

TEST_F(Keeping, GoesOnPastAGameThatAnotherNodeMadeEvictableAsItsReplayWent) {
  reopen({.retention = {.replay_mib = 0}});
  Record unranked = solo_record(1, "Ada", 1);
  unranked.ranked = false;
  record(unranked);
  sql("INSERT INTO spare_replays SELECT game, 100 FROM old_results");
  unranked.replay.set_game_id(numbered_id(2));
  EXPECT_TRUE(record(unranked).stored);
  EXPECT_EQ(count("replays"), 0);
}

TEST_F(Keeping, FillsTheViewsFromTheReserveAfterRemovals) {
  reopen({.retention = {.replay_mib = 0}});
  for (int number = 1; number <= 20; ++number) record(solo_record(number, "Ada", number));
  for (int number = 20; number > 12; --number) remove_game(location, numbered_id(number));
  EXPECT_EQ(rows().size(), 8U);
  EXPECT_THAT(rows(test::mode("classic"), pb::VIEW_PLAYERS), testing::ElementsAre("Ada 12"));
  remove_game(location, numbered_id(12));
  EXPECT_EQ(rows().size(), 7U);
  expect_replays_of_every_view({"Ada"});
}

TEST_F(Keeping, NeverDropsWhatAViewShowsWhateverAnOperatorDoes) {
  reopen({.retention = {.replay_mib = 0, .old_results = 20}});
  const std::vector<std::string> names{"Ada", "Bob", "Cy"};
  std::mt19937 random(5);
  int number = 0;
  for (int round = 0; round < 25; ++round) {
    std::vector<Record> results;
    for (int game = 0; game < 12; ++game) {
      const std::size_t who = random() % names.size();
      results.push_back(solo_record(++number, names[who], static_cast<int>(random() % 50)));
      results.back().replay.mutable_seats(0)->mutable_standing()->set_bot(random() % 4 == 0);
      if (game % 4 == 0)
        results.push_back(rated_record(++number, names[who], names[(who + 1) % names.size()]));
    }
    record_all(results);
    const text::Name name = named(names[random() % names.size()]);
    random() % 3 == 0 ? ban(location, name) : unban(location, name);
    const pb::Top shown = top(round % 3 == 0 ? test::mode("versus") : test::mode("classic"));
    if (!shown.entries().empty()) remove_game(location, shown.entries(0).game_id());
    expect_replays_of_every_view(names);
    ASSERT_EQ(sql("SELECT coalesce(sum(games), 0) FROM tallies"),
              sql("SELECT 3 * count(*) FROM scores WHERE NOT banned"));
  }
}

}  // namespace
}  // namespace tenwide::store
