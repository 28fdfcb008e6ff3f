#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/format.h>

#include <set>

#include "server/store/expiry.hpp"
#include "server/store/season_admin.hpp"
#include "tests/server/store/community_rig.hpp"
#include "tests/server/store/script.hpp"

namespace tenwide::store {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class RemovedGames : public CommunityRig {
 protected:
  RemovedGames() { start_season(location, named("Spring"), 1); }

  std::set<std::string> all_shared_rows() {
    std::set<std::string> found;
    for (const std::string& table : tables()) {
      if (table == "amendments" || table == "first_ranks") continue;
      const std::string rows =
          sql("SET extra_float_digits = -5; SELECT string_agg(whole::text, ' ' ORDER BY whole::text) FROM " +
              table + " whole");
      found.insert(table + rows);
    }
    return found;
  }

  /// Every row of every table, but for the log, and the ranks that players were once told.
  std::set<std::string> all_rows() {
    if (location.shared()) return all_shared_rows();
    SQLite::Database database(file().c_str());
    SQLite::Statement tables(database,
                             "SELECT name FROM sqlite_schema WHERE type = 'table'"
                             " AND name NOT IN ('amendments', 'sqlite_sequence', 'first_ranks')");
    std::set<std::string> found;
    while (tables.executeStep()) {
      const std::string table = tables.getColumn(0);
      for (SQLite::Statement row(database, "SELECT * FROM " + table); row.executeStep();) {
        std::string line = table;
        for (int index = 0; index < row.getColumnCount(); ++index) {
          const SQLite::Column value = row.getColumn(index);
          line += " " + (value.isFloat() ? fmt::format("{:.6f}", value.getDouble()) : value.getString());
        }
        found.insert(line);
      }
    }
    return found;
  }

  void expect_undone(int number) {
    const std::set<std::string> before = all_rows();
    ASSERT_EQ(by_moderator(M::REMOVE_GAME, numbered_id(number)), "");
    EXPECT_FALSE(replay_file(numbered_id(number)));
    ASSERT_EQ(by_moderator(M::RESTORE_GAME, numbered_id(number)), "");
    EXPECT_THAT(all_rows(), testing::ContainerEq(before)) << "game " << number;
  }
};

TEST_F(RemovedGames, ComeBackWithEveryRowAsItWas) {
  Record unlisted = scripted_match(7, "Ada", {.pieces = 12}, "Cy", {.pieces = 11});
  unlisted.rated = false;
  unlisted.unlisted = true;
  record_all({scripted_game(1, "Ada", {.pieces = 30}), scripted_game(2, "Ada", {.pieces = 20}),
              scripted_game(3, "Bob", hasty_script()), scripted_game(4, "Cy", hasty_script()),
              scripted_match(5, "Ada", {.pieces = 14}, "Bob", {.pieces = 12}),
              scripted_match(6, "Bob", {.pieces = 14}, "Ada", {.pieces = 2}), unlisted,
              scripted_match(8, "Cy", hasty_script(), "Ada", {.pieces = 12})});
  by_operator(M::APPROVE, numbered_id(4));
  by_operator(M::BAN, "Bob");
  for (int number = 1; number <= 8; ++number) expect_undone(number);
  EXPECT_EQ(audit(location, {}).verified, 8);
}

TEST_F(RemovedGames, ComeBackWithALongReplayOrWithNone) {
  start({.replay_mib = 0});
  std::vector<Record> games;
  for (int number = 1; number <= 17; ++number) games.push_back(solo_record(number, "Ada", number));
  games.back().replay.mutable_seats(0)->set_events(std::string(200'000, 'e'));
  record_all(games);
  ASSERT_FALSE(replay_file(numbered_id(1)));
  expect_undone(1);

  const auto long_file = replay_file(numbered_id(17));
  by_operator(M::REMOVE_GAME, numbered_id(17));
  by_operator(M::RESTORE_GAME, numbered_id(17));
  record(solo_record(18, "Bob", 1));
  EXPECT_TRUE(replay_file(numbered_id(17)) == long_file.value());
}

TEST_F(RemovedGames, GiveBackTheSamePointsAfterLaterMatches) {
  const int won = record(rated_record(1, "Ada", "Bob")).ratings.at(0).after - 1500;
  by_operator(M::REMOVE_GAME, numbered_id(1));
  const int later = record(rated_record(2, "Ada", "Cy")).ratings.at(0).after;
  by_operator(M::RESTORE_GAME, numbered_id(1));
  EXPECT_NEAR(top(test::mode("versus")).entries().at(0).score(), later + won, 1);
  EXPECT_THAT(rows(test::mode("versus"), pb::VIEW_GAMES, "Ada").size(), 1U);
  EXPECT_EQ(profile("Ada").summaries().at(0).wins(), 2U);
}

TEST_F(RemovedGames, AreGoneForGoodAfterAWeek) {
  record_all({solo_record(1, "Ada", 9), solo_record(2, "Ada", 4)});
  EXPECT_THAT(by_moderator(M::RESTORE_GAME, numbered_id(1)), HasSubstr("is not removed"));
  for (const int number : {1, 2}) by_moderator(M::REMOVE_GAME, numbered_id(number));
  store->serve_all({});
  EXPECT_EQ(list(M::LIST_ACTS).rows().at(0).until_ms(), now + kRemovalKeptMs);
  EXPECT_THAT(list(M::LIST_ACTS).rows().at(0).name(), testing::HasSubstr("Ada"));

  now += kRemovalKeptMs - 1;
  EXPECT_EQ(by_moderator(M::RESTORE_GAME, numbered_id(2)), "");
  EXPECT_EQ(list(M::LIST_ACTS).rows().at(1).until_ms(), 0) << "there is nothing left to undo";
  ++now;
  EXPECT_THAT(by_moderator(M::RESTORE_GAME, numbered_id(1)), HasSubstr("in the last week"));
  EXPECT_THAT(rows(), ElementsAre("Ada 4"));
  EXPECT_EQ(sql("SELECT (SELECT count(*) FROM removed_games) + count(*) FROM removed_seats"), "0");
}

}  // namespace
}  // namespace tenwide::store
