#include <fmt/format.h>

#include "common/wire/seasons.hpp"
#include "server/store/admin.hpp"
#include "server/store/players.hpp"
#include "server/store/season_admin.hpp"
#include "server/store/season_scores.hpp"
#include "tests/server/store/rig.hpp"
#include "tests/support/acts.hpp"

namespace tenwide::store {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

/// Games numbered below 100 are in no season, those from 100 in Spring, and those from 200 in Summer.
class Seasons : public StoreRig {
 protected:
  Seasons() {
    start_season(location, named("Spring"), finish_of(100));
    start_season(location, named("Summer"), finish_of(200));
  }

  static std::int64_t finish_of(int number) {
    return empty_replay(number, test::mode("classic")).finished_at_ms();
  }

  struct List {
    const char* mode = "classic";
    pb::View view = pb::VIEW_GAMES;
    std::string player;
    std::optional<TopPage> page;
  };

  pb::Top top_in(const std::string& season, const List& list) {
    const FindTop request{.query = {test::mode(list.mode), list.view, list.player, season},
                          .page = list.page};
    return std::get<TopFound>(*store->serve(request)).top.value();
  }

  std::vector<std::string> rows_in(const std::string& season, const List& list) {
    std::vector<std::string> texts;
    for (const pb::Top top = top_in(season, list); const pb::Top::Entry& entry : top.entries())
      texts.push_back(fmt::format("{} {} {}", entry.rank(), entry.name(), entry.score()));
    return texts;
  }

  std::vector<std::string> games_in(const std::string& season) { return rows_in(season, {}); }
  std::vector<std::string> ratings_in(const std::string& season) { return rows_in(season, {"versus"}); }
};

TEST_F(Seasons, AreListedWithTheirEndsAndHaveNamesOfTheirOwn) {
  EXPECT_EQ(start_season(location, named("Autumn"), 5), "Summer");
  const std::vector<pb::Season> seasons = seasons_in(location);
  ASSERT_EQ(seasons.size(), 3U);
  EXPECT_EQ(seasons[0].name(), "Autumn");
  EXPECT_EQ(seasons[0].ended_at_ms(), 0);
  EXPECT_EQ(seasons[1].ended_at_ms(), finish_of(200) + 1)
      << "a clock that was set back must not reorder them";
  EXPECT_THAT(refusal_of([&] { start_season(location, named("SPRING")); }).what(),
              HasSubstr("already a season called Spring"));

  sql(
      fmt::format("WITH RECURSIVE n(i) AS (SELECT 4 UNION ALL SELECT i + 1 FROM n WHERE i < {})"
                  " INSERT INTO seasons SELECT i, i, i, i FROM n",
                  wire::kMostSeasons));
  EXPECT_THAT(refusal_of([&] { start_season(location, named("More")); }).what(), HasSubstr("only 500"));
}

TEST_F(Seasons, AreNoneInADatabaseOfAnOlderSchema) {
  ONLY_ON_SQLITE();
  use_golden("schema-1.db");
  EXPECT_THAT(seasons_in(location), IsEmpty());
  start_season(location, named("First"));
  reopen();
  EXPECT_THAT(games_in("First"), IsEmpty());
  EXPECT_THAT(games_in(""), ElementsAre("1 Ada 27"));
}

TEST_F(Seasons, EachViewHasOnlyTheGamesThatFinishedInIt) {
  Record by_bot = solo_record(103, "Ada", 7);
  by_bot.replay.mutable_seats(0)->mutable_standing()->set_bot(true);
  record_all({solo_record(99, "Ada", 90), solo_record(200, "Bob", 1), solo_record(100, "Ada", 10),
              solo_record(101, "Ada", 30), solo_record(199, "Bob", 20), by_bot});
  EXPECT_THAT(games_in(""), SizeIs(5));
  EXPECT_THAT(games_in("Spring"), ElementsAre("1 Ada 30", "2 Bob 20", "3 Ada 10"));
  EXPECT_THAT(games_in("Summer"), ElementsAre("1 Bob 1"));
  EXPECT_THAT(games_in("Never"), IsEmpty());
  EXPECT_THAT(rows_in("Spring", {.view = pb::VIEW_PLAYERS}), ElementsAre("1 Ada 30", "2 Bob 20"));
  EXPECT_THAT(rows_in("Spring", {.view = pb::VIEW_BOTS}), ElementsAre("1 Ada 7"));
  EXPECT_THAT(rows_in("Spring", {.player = "ada"}), ElementsAre("1 Ada 30", "2 Ada 10", "3 Ada 7"));

  EXPECT_THAT(rows_in("Spring", {.page = TopPage{1, 1}}), ElementsAre("2 Bob 20"));
  EXPECT_TRUE(top_in("Spring", {.page = TopPage{1, 1}}).more());
  EXPECT_THAT(rows_in("Spring", {.player = "ada", .page = TopPage{5, 2}}), ElementsAre("3 Ada 7"));
  for (const pb::View view : {pb::VIEW_GAMES, pb::VIEW_PLAYERS}) {
    EXPECT_EQ(top_in("Spring", {.view = view, .page = TopPage{1, std::nullopt, {"bob"}}}).own_rank(), 2U);
    EXPECT_EQ(top_in("Summer", {.view = view, .page = TopPage{1, std::nullopt, {"ada"}}}).own_rank(), 0U);
  }
}

TEST_F(Seasons, RetentionKeepsWhatAPastOneShowsAndNoMore) {
  reopen({.retention = {.replay_mib = 0, .old_results = 0}});
  std::vector<Record> games{rated_record(150, "Ada", "Bob"), rated_record(151, "Ada", "Bob")};
  for (int game = 0; game < 20; ++game) games.push_back(solo_record(100 + game, "Ada", 1 + game));
  record_all(games);
  const std::vector<std::string> spring = games_in("Spring");
  const std::vector<std::string> ratings = ratings_in("Spring");

  games = {rated_record(250, "Bob", "Ada"), rated_record(251, "Bob", "Ada")};
  for (int game = 0; game < 20; ++game) games.push_back(solo_record(200 + game, "Ada", 100 + game));
  record_all(games);
  EXPECT_THAT(spring, SizeIs(8));
  EXPECT_EQ(games_in("Spring"), spring);
  EXPECT_THAT(ratings, SizeIs(2));
  EXPECT_EQ(ratings_in("Spring"), ratings);
  EXPECT_TRUE(replay_file(numbered_id(112)));
  EXPECT_TRUE(replay_file(numbered_id(151)));
  EXPECT_EQ(sql("SELECT count(*) FROM games"), std::to_string(2 * (kBestGamesKept + 1)));
}

TEST_F(Seasons, BansAndRemovalsApplyToAPastOne) {
  record_all({solo_record(100, "Ada", 10), solo_record(101, "Ada", 30), solo_record(102, "Bob", 20),
              rated_record(103, "Ada", "Bob")});
  ban(location, named("Ada"));
  EXPECT_THAT(games_in("Spring"), ElementsAre("1 Bob 20"));
  EXPECT_THAT(rows_in("Spring", {.view = pb::VIEW_PLAYERS}), ElementsAre("1 Bob 20"));
  EXPECT_THAT(rows_in("Spring", {.player = "ada"}), IsEmpty());
  EXPECT_THAT(ratings_in("Spring"), ElementsAre("1 Bob 1338"));
  unban(location, named("Ada"));
  remove_game(location, numbered_id(101));
  EXPECT_THAT(rows_in("Spring", {.view = pb::VIEW_PLAYERS}), ElementsAre("1 Bob 20", "2 Ada 10"));
  moderate(location, test::act_of(pb::Moderate::RESTORE_GAME, numbered_id(101)), present_time());
  EXPECT_THAT(rows_in("Spring", {.view = pb::VIEW_PLAYERS}), ElementsAre("1 Ada 30", "2 Bob 20"));
}

TEST_F(Seasons, AnApprovedGameCountsInTheOneInWhichItWasPlayed) {
  Record solo{.replay = golden_replay("marathon-flips"), .ranked = true};
  solo.replay.set_finished_at_ms(finish_of(150));
  solo.replay.mutable_seats(0)->mutable_standing()->set_pieces(1000);
  ASSERT_NE(record(solo).flags.at(0), pb::FLAG_NONE);
  EXPECT_THAT(rows_in("Spring", {"marathon", pb::VIEW_BOTS}), SizeIs(1));
  approve(location, solo.replay.game_id());
  EXPECT_THAT(rows_in("Spring", {"marathon", pb::VIEW_BOTS}), IsEmpty());
  EXPECT_THAT(rows_in("Spring", {"marathon", pb::VIEW_PLAYERS}), SizeIs(1));
  EXPECT_THAT(rows_in("Summer", {"marathon"}), IsEmpty());
}

TEST_F(Seasons, ListThoseWhoPlayedByTheirRatingAfterTheirLastMatchThere) {
  record_all({rated_record(1, "Old", "Ada"), rated_record(100, "Ada", "Bob")});
  const Recorded last = record(rated_record(101, "Ada", "Cy"));
  const Recorded summer = record(rated_record(200, "Bob", "Ada"));
  const auto row = [](int rank, const char* name, const RatingChange& rating) {
    return fmt::format("{} {} {}", rank, name, rating.after);
  };
  EXPECT_THAT(ratings_in("Spring"),
              ElementsAre(row(1, "Ada", last.ratings[0]), row(2, "Cy", last.ratings[1]), HasSubstr("3 Bob")));
  EXPECT_EQ(top_in("Spring", {"versus"}).entries(0).game_id(), numbered_id(101));
  EXPECT_THAT(ratings_in("Summer"),
              ElementsAre(row(1, "Ada", summer.ratings[1]), row(2, "Bob", summer.ratings[0])));
  EXPECT_THAT(rows_in("Spring", {.mode = "versus", .player = "cy"}),
              ElementsAre(row(2, "Cy", last.ratings[1])));
  EXPECT_EQ(top_in("Spring", {.mode = "versus", .page = TopPage{1, std::nullopt, {"bob"}}}).own_rank(), 3U);
  EXPECT_THAT(rows_in("Summer", {.mode = "versus", .player = "cy"}), IsEmpty());
}

TEST_F(Seasons, ARemovedMatchTakesItsPointsFromEveryOneSince) {
  record_all(
      {rated_record(100, "Ada", "Bob"), rated_record(101, "Ada", "Cy"), rated_record(200, "Ada", "Di")});
  const std::array before{ratings_in("Spring"), ratings_in("Summer")};
  remove_game(location, numbered_id(101));
  EXPECT_THAT(ratings_in("Spring"), ElementsAre("1 Ada 1662", "2 Bob 1338"));
  EXPECT_EQ(top_in("Spring", {"versus"}).entries(0).game_id(), numbered_id(100));
  EXPECT_EQ(ratings_in("Summer").at(0), ratings_in("").at(0));
  moderate(location, test::act_of(pb::Moderate::RESTORE_GAME, numbered_id(101)), present_time());
  EXPECT_THAT(before, ElementsAre(ratings_in("Spring"), ratings_in("Summer")));
}

TEST_F(Seasons, AMatchThatIsRatedLateCountsInItsOwn) {
  const Recorded later = record(rated_record(200, "Ada", "Bob"));
  const Recorded late = record(rated_record(100, "Ada", "Cy"));
  const int gain = late.ratings[0].after - late.ratings[0].before;
  EXPECT_NEAR(top_in("Spring", {"versus"}).entries(0).score(), 1500 + gain, 1);
  EXPECT_NEAR(top_in("Summer", {"versus"}).entries(0).score(), later.ratings[0].after + gain, 1);
}

}  // namespace
}  // namespace tenwide::store
