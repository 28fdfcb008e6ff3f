#include "server/store/profile.hpp"

#include <fmt/format.h>
#include <sqlite3.h>

#include <algorithm>
#include <random>

#include "server/store/admin.hpp"
#include "server/store/recorded.hpp"
#include "server/store/sqlite/schema.hpp"
#include "server/store/top_pages.hpp"
#include "tests/server/store/rig.hpp"

namespace tenwide::store {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

Record room_record(int number, std::string_view winner, std::string_view loser, bool unlisted) {
  Record record = rated_record(number, winner, loser);
  record.rated = false;
  record.unlisted = unlisted;
  return record;
}

Record practice_record(int number, std::string_view name, int score) {
  Record record = solo_record(number, name, score);
  record.replay.set_practice(true);
  return record;
}

template <typename Games>
std::vector<int> numbers_of(const Games& games) {
  std::vector<int> numbers;
  numbers.reserve(games.size());
  for (const auto& game : games) numbers.push_back(std::stoi(game.game_id(), nullptr, 16));
  return numbers;
}

pb::Profile::Summary summary_in(const pb::Profile& profile, std::string_view mode) {
  for (const pb::Profile::Summary& summary : profile.summaries()) {
    if (summary.mode_id().key() == mode) return summary;
  }
  return {};
}

class Profiles : public StoreRig {
 protected:
  pb::Top page(const TopQuery& query, const TopPage& part) {
    return std::get<TopFound>(*store->serve(FindTop{.query = query, .page = part})).top.value();
  }

  /// Games 1 to 8, of every kind.
  void play_a_career() {
    Record against_bot = room_record(6, "Ada", "Expert", false);
    against_bot.server_bots = {1};
    against_bot.replay.mutable_seats(1)->mutable_standing()->set_bot(true);
    record_all({solo_record(1, "Ada", 10), solo_record(2, "Ada", 9000, test::mode("sprint")),
                rated_record(3, "Bob", "Ada"), practice_record(4, "Ada", 99),
                room_record(5, "Ada", "Bob", true), against_bot, solo_record(7, "Bob", 30),
                solo_record(8, "Ada", 20)});
  }
};

TEST_F(Profiles, HaveBestsRanksRecordsChartsAndEveryGame) {
  play_a_career();
  const pb::Profile ada = profile("ADA");
  EXPECT_EQ(ada.name(), "Ada");
  EXPECT_THAT(numbers_of(ada.games()), ElementsAre(8, 6, 4, 3, 2, 1));
  EXPECT_TRUE(ada.games(1).opponent_bot());
  EXPECT_TRUE(ada.games(2).practice());
  EXPECT_EQ(ada.games(3).seat(), 1U);
  EXPECT_EQ(ada.games(3).outcome(), pb::Profile::OUTCOME_LOST);
  EXPECT_EQ(ada.games(3).rating_change(), -162);

  const pb::Profile::Summary classic = summary_in(ada, "classic");
  EXPECT_EQ(classic.solo_games(), 3U);
  EXPECT_EQ(classic.best().game_id(), numbered_id(8));
  EXPECT_EQ(classic.rank(), 2U);
  EXPECT_THAT(classic.chart(), ElementsAre(10, 20));
  EXPECT_EQ(summary_in(ada, "sprint").best().value(), 9000);
  const pb::Profile::Summary versus = summary_in(ada, "versus");
  EXPECT_EQ(std::tuple(versus.rating(), versus.rank(), versus.wins(), versus.losses()),
            std::tuple(1338, 2U, 0U, 1U));
  EXPECT_THAT(profile("Expert").games(), IsEmpty()) << "the server's bot is not the person of that name";
}

TEST_F(Profiles, ListAndCountUnlistedMatchesOnlyForTheirOwner) {
  play_a_career();
  const pb::Profile own = profile("Ada", true);
  EXPECT_THAT(numbers_of(own.games()), ElementsAre(8, 6, 5, 4, 3, 2, 1));
  EXPECT_TRUE(own.games(2).unlisted());
  EXPECT_EQ(summary_in(own, "versus").matches(), 3U);
  EXPECT_EQ(summary_in(own, "versus").matches_won(), 2U);
  EXPECT_EQ(summary_in(profile("Ada"), "versus").matches(), 2U);
  EXPECT_EQ(summary_in(profile("Ada"), "versus").matches_won(), 1U);
}

TEST_F(Profiles, ArePagedWithoutRepeatsWhileNewGamesCome) {
  play_a_career();
  const pb::Profile first = profile("Ada", true, {.limit = 4});
  record(solo_record(9, "Ada", 1));
  const pb::Profile second = profile("Ada", true, {.before = first.older(), .limit = 3});
  EXPECT_THAT(numbers_of(second.games()), ElementsAre(3, 2, 1));
  EXPECT_EQ(second.older(), 0U);
  EXPECT_THAT(numbers_of(profile("Ada", false, {.mode = {"versus"}, .limit = 9}).games()), ElementsAre(6, 3));
  EXPECT_THAT(profile("Ada", false, {.mode = {"versus", 2}, .limit = 9}).games(), IsEmpty());
}

TEST_F(Profiles, FollowTheOperatorsCommands) {
  play_a_career();
  remove_game(location, numbered_id(8));
  remove_game(location, numbered_id(3));
  const pb::Profile ada = profile("Ada");
  EXPECT_EQ(summary_in(ada, "classic").best().value(), 10);
  EXPECT_EQ(summary_in(ada, "classic").solo_games(), 2U);
  EXPECT_EQ(summary_in(ada, "versus").losses(), 0U);
  EXPECT_FALSE(summary_in(ada, "versus").has_rating());

  ban(location, named("Bob"));
  EXPECT_THROW(profile("Bob"), std::bad_optional_access);
  EXPECT_EQ(profile("Ada", true).games(1).opponent(), "");
  release(location, named("Ada"));
  claim("Ada", "the secret of someone else");
  EXPECT_THAT(profile("Ada", true).games(), IsEmpty());
}

TEST_F(Profiles, StayRightAsRetentionDeletesReplaysAndResults) {
  reopen({.retention = {.replay_mib = 0, .old_results = 3}});
  std::vector<Record> results;
  for (int number = 1; number <= 30; ++number) results.push_back(solo_record(number, "Ada", 100 - number));
  for (int number = 31; number <= 36; ++number) results.push_back(rated_record(number, "Ada", "Bob"));
  results.push_back(solo_record(37, "Ada", 5));
  record_all(results);

  const pb::Profile ada = profile("Ada");
  ASSERT_EQ(ada.games_size(), 16 + 1 + 3);
  for (const pb::Profile::Game& game : ada.games())
    EXPECT_EQ(game.replay_gone(), !replay_file(game.game_id())) << game.game_id();
  EXPECT_EQ(std::ranges::count(ada.games(), true, &pb::Profile::Game::replay_gone), 3);
  const pb::Profile::Summary classic = summary_in(ada, "classic");
  EXPECT_EQ(classic.solo_games(), 31U);
  EXPECT_EQ(classic.best().value(), 99);
  EXPECT_FALSE(classic.best().replay_gone());
  ASSERT_EQ(classic.chart_size(), 17);
  EXPECT_EQ(classic.chart(16), 5);
  EXPECT_EQ(summary_in(ada, "versus").wins(), 6U);
}

TEST_F(Profiles, AreTheSameAfterAMigrationButThatNoRoomIsKnownToBePublic) {
  ONLY_ON_SQLITE();
  play_a_career();
  Record draw = rated_record(9, "Ada", "Cat");
  draw.replay.mutable_seats(1)->mutable_standing()->set_place(1);
  record(draw);
  pb::Profile before = profile("Ada", true);
  EXPECT_EQ(summary_in(before, "versus").draws(), 1U);
  go_back_to_schema(4);
  reopen();
  before.mutable_games(2)->set_unlisted(true);
  EXPECT_EQ(profile("Ada", true).SerializeAsString(), before.SerializeAsString());
  EXPECT_THAT(numbers_of(profile("Ada").games()), ElementsAre(9, 8, 4, 3, 2, 1));
}

TEST_F(Profiles, AResultHasThePreviousBestAndEighthPlace) {
  EXPECT_FALSE(record(solo_record(1, "Ada", 10)).previous_best);
  for (int number = 2; number <= 7; ++number)
    EXPECT_FALSE(record(solo_record(number, "Bob", 50)).eighth_value);
  const Recorded better = record(solo_record(8, "Ada", 20));
  EXPECT_EQ(better.previous_best.value().game_id(), numbered_id(1));
  EXPECT_EQ(better.eighth_value, 10);
  EXPECT_EQ(record(practice_record(9, "Ada", 99)).previous_best.value().value(), 20);
  EXPECT_EQ(record(solo_record(10, "Ada", 15)).eighth_value, 15);
  EXPECT_EQ(record(solo_record(8, "Ada", 20)).previous_best.value().value(), 10) << "asked again";
}

TEST_F(Profiles, PagesOfALeaderboardAreItsWholeRankingWithOrWithoutReplays) {
  reopen({.retention = {.replay_mib = 0}});
  std::mt19937 random(1);
  std::vector<Record> results;
  std::vector<std::pair<int, int>> ranking;
  for (int number = 1; number <= 90; ++number) {
    // Ties, and scores on both sides of the tallies' steps.
    const auto score = static_cast<int>(random() % 3 * 262'143 + random() % 3 * 511 + random() % 3);
    results.push_back(solo_record(number, fmt::format("P{}", number % 3), score));
    ranking.emplace_back(-score, number);
  }
  record_all(results);
  std::ranges::sort(ranking);
  const TopQuery games{test::mode("classic")};
  for (std::uint32_t offset = 0; offset < 98; offset += 7) {
    const pb::Top top = page(games, {7, offset});
    ASSERT_EQ(top.entries_size(), std::clamp(90 - static_cast<int>(offset), 0, 7));
    EXPECT_EQ(top.more(), offset + 7 < 90);
    for (const pb::Top::Entry& entry : top.entries()) {
      EXPECT_EQ(entry.game_id(), numbered_id(ranking.at(entry.rank() - 1).second));
      EXPECT_EQ(entry.replay_gone(), !replay_file(entry.game_id()));
    }
  }
  EXPECT_THAT(numbers_of(page({games.ruleset, pb::VIEW_GAMES, "p1"}, {50, 20}).entries()),
              testing::SizeIs(10));
}

TEST_F(Profiles, APlayerFindsTheirOwnPlaceInEachView) {
  std::vector<Record> results;
  for (int number = 1; number <= 24; ++number)
    results.push_back(solo_record(number, fmt::format("P{}", (number + 1) / 2), 7));
  for (int number = 1; number <= 6; ++number)
    results.push_back(rated_record(100 + number, fmt::format("P{}", number), fmt::format("P{}", number + 6)));
  EXPECT_EQ(record_all(results).back().eighth_value, 1338);
  const auto place_of = [&](const std::string& mode, pb::View view, const std::string& key) {
    const pb::Top top = page({test::mode(mode), view}, {.limit = 5, .asker = {key}});
    const auto own = std::ranges::find(top.entries(), top.own_rank(), &pb::Top::Entry::rank);
    return fmt::format("{} {} {}", top.offset(), top.own_rank(),
                       own == top.entries().end() ? "-" : own->name());
  };
  EXPECT_EQ(place_of("classic", pb::VIEW_GAMES, "p10"), "15 19 P10");
  EXPECT_EQ(place_of("classic", pb::VIEW_PLAYERS, "p10"), "5 10 P10");
  EXPECT_EQ(place_of("classic", pb::VIEW_BOTS, "p10"), "0 0 -");
  EXPECT_EQ(place_of("versus", pb::VIEW_GAMES, "p11"), "10 11 P11");
}

TEST_F(Profiles, NoReadScansATableOrSorts) {
  ONLY_ON_SQLITE();
  play_a_career();
  const auto database = open_file_for_reading(file());
  profile_of(*database, {.player = {"ada"}, .with_unlisted = true, .limit = 20});
  for (const int number : {3, 8}) result_of(*database, {numbered_id(number)});
  for (const char* mode : {"classic", "versus"}) {
    for (const pb::View view : {pb::VIEW_GAMES, pb::VIEW_PLAYERS})
      top_page(*database, {test::mode(mode), view}, {.limit = 8, .asker = {"ada"}});
  }

  std::vector<std::string> statements;
  sqlite3* const handle = database->sqlite().getHandle();
  for (auto* next = sqlite3_next_stmt(handle, nullptr); next != nullptr;
       next = sqlite3_next_stmt(handle, next)) {
    const std::string sql = sqlite3_sql(next);
    if (sql.starts_with("SELECT") && sql.find("sqlite_schema") == std::string::npos)
      statements.push_back(sql);
  }
  std::string plans;
  for (const std::string& sql : statements) {
    for (SQLite::Statement plan(database->sqlite(), "EXPLAIN QUERY PLAN " + sql); plan.executeStep();) {
      const std::string step = plan.getColumn(3);
      EXPECT_FALSE(step.starts_with("SCAN") && step != "SCAN CONSTANT ROW") << step << "\n" << sql;
      EXPECT_THAT(step, testing::Not(testing::ContainsRegex("TEMP B-TREE|AUTOMATIC"))) << sql;
      plans += step + "\n";
    }
  }
  for (const char* search :
       {"own_history (player=? AND mode=? AND revision=? AND unlisted=? AND game<?)",
        "recent_scores (player=? AND mode=? AND revision=? AND bot=?)",
        "own_games (player=? AND mode=? AND revision=? AND bot=? AND replayable=?)",
        "older_games (mode=? AND revision=? AND bot=? AND sort_key>?)",
        "top_games (mode=? AND revision=? AND bot=? AND sort_key=?", "rated_seats (player=?)"}) {
    EXPECT_THAT(plans, testing::HasSubstr(search));
  }
}

}  // namespace
}  // namespace tenwide::store
