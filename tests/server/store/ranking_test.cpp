#include <algorithm>
#include <random>

#include "common/replay/file.hpp"
#include "server/store/admin.hpp"
#include "tests/server/store/rig.hpp"
#include "tests/support/modes.hpp"

namespace tenwide::store {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

using Ranking = StoreRig;

Record by_bot(Record record) {
  record.replay.mutable_seats(0)->mutable_standing()->set_bot(true);
  return record;
}

TEST_F(Ranking, ShowsTheBestEightWithTiesToTheEarlierGame) {
  for (int number = 1; number <= 10; ++number)
    record(solo_record(number, "P" + std::to_string(number), number / 2));
  EXPECT_THAT(rows(), ElementsAre("P10 5", "P8 4", "P9 4", "P6 3", "P7 3", "P4 2", "P5 2", "P2 1"));
}

TEST_F(Ranking, GoesByWhenAGameFinishedRatherThanWhenItWasStored) {
  record(solo_record(2, "Later", 5));
  EXPECT_EQ(record(solo_record(1, "Earlier", 5)).rank, 1U);
  EXPECT_THAT(rows(), ElementsAre("Earlier 5", "Later 5"));
}

TEST_F(Ranking, HasViewsOfPlayersBotsAndOnePlayer) {
  record_all({solo_record(1, "Ada", 5), solo_record(2, "Ada", 9), solo_record(3, "Bob", 7),
              solo_record(4, "Ada", 1), by_bot(solo_record(5, "Tin", 90))});
  EXPECT_EQ(record(by_bot(solo_record(6, "Ada", 6))).rank, 2U);
  EXPECT_THAT(rows(), ElementsAre("Ada 9", "Bob 7", "Ada 5", "Ada 1"));
  EXPECT_THAT(rows(test::mode("classic"), pb::VIEW_PLAYERS), ElementsAre("Ada 9", "Bob 7"));
  EXPECT_THAT(rows(test::mode("classic"), pb::VIEW_BOTS), ElementsAre("Tin 90", "Ada 6"));
  EXPECT_THAT(rows(test::mode("classic"), pb::VIEW_BOTS, "ADA"),
              ElementsAre("Ada 9", "Ada 6", "Ada 5", "Ada 1"));
  EXPECT_TRUE(top(test::mode("classic"), pb::VIEW_GAMES, "Ada").entries(1).bot());
  EXPECT_THAT(rows(test::mode("classic"), pb::VIEW_GAMES, "Nobody"), IsEmpty());
}

TEST_F(Ranking, KeepsModesAndRevisionsApart) {
  rules::Ruleset second = *test::mode("classic");
  second.id.revision = 2;
  record_all({solo_record(1, "Ada", 50, rules::SharedRuleset(second)),
              solo_record(2, "Ada", 900, test::mode("marathon"))});
  EXPECT_EQ(record(solo_record(3, "Ada", 2)).rank, 1U);
  EXPECT_THAT(rows(), ElementsAre("Ada 2"));
  EXPECT_THAT(rows(rules::SharedRuleset(second)), ElementsAre("Ada 50"));
  EXPECT_THAT(rows(test::mode("marathon")), ElementsAre("Ada 900"));
}

TEST_F(Ranking, PutsTheShortestFinishedSprintFirst) {
  Record unfinished = solo_record(1, "Quitter", 10, test::mode("sprint"));
  unfinished.replay.mutable_seats(0)->mutable_standing()->set_ending(pb::ENDING_TOPPED_OUT);
  EXPECT_EQ(record(unfinished).rank, 0U);
  record_all({solo_record(2, "Slow", 90'000, test::mode("sprint")),
              solo_record(3, "Fast", 40'000, test::mode("sprint"))});
  EXPECT_THAT(rows(test::mode("sprint")), ElementsAre("Fast 40000", "Slow 90000"));
}

TEST_F(Ranking, SavesButDoesNotRankPractice) {
  Record practice = solo_record(1, "Ada", 50);
  practice.replay.set_practice(true);
  const Recorded answer = record(practice);
  EXPECT_TRUE(answer.stored);
  EXPECT_EQ(answer.rank, 0U);
  EXPECT_THAT(rows(), IsEmpty());
  EXPECT_EQ(replay_file(numbered_id(1)), replay::to_file(practice.replay));
}

TEST_F(Ranking, CountsAResultOnceAndRepeatsItsAnswer) {
  EXPECT_EQ(record(solo_record(1, "Ada", 5)).rank, 1U);
  record(solo_record(2, "Bob", 9));
  reopen();
  EXPECT_EQ(record(solo_record(1, "Ada", 5)).rank, 1U);
  EXPECT_EQ(std::get<ResultFound>(*store->serve(FindResult{3, numbered_id(1)})).result.rank, 1U);
  EXPECT_FALSE(std::get<ResultFound>(*store->serve(FindResult{3, numbered_id(8)})).result.stored);
  EXPECT_THAT(rows(), ElementsAre("Bob 9", "Ada 5"));
}

TEST_F(Ranking, GivesTheRankThatCountingEveryGameGives) {
  std::mt19937 random(7);
  for (const rules::SharedRuleset& mode : {test::mode("marathon"), test::mode("sprint")}) {
    std::vector<Record> records;
    std::vector<int> scores;
    std::vector<std::uint32_t> expected;
    for (int game = 0; game < 400; ++game) {
      // On and beside the edges of the tallies' buckets, with many ties.
      const int score =
          static_cast<int>(((random() % 3) << 18) + ((random() % 3) << 9) + random() % 3 * 511 % 513);
      scores.push_back(score);
      expected.push_back(std::ranges::count_if(
          scores, [&](int other) { return mode == test::mode("sprint") ? other <= score : other >= score; }));
      records.push_back(solo_record(game + 1000 * static_cast<int>(mode->ranking), "Ada", score, mode));
    }
    std::vector<std::uint32_t> ranks;
    for (const Recorded& answer : record_all(records)) ranks.push_back(answer.rank);
    EXPECT_EQ(ranks, expected);
  }
}

TEST_F(Ranking, NeverStoresAServersBotUnderThePlayerWhoHasItsName) {
  Record match = rated_record(1, "Ada", "Novice");
  match.server_bots = {1};
  EXPECT_THAT(record(match).keys, ElementsAre("ada", ""));
  EXPECT_THAT(rows(test::mode("versus")), IsEmpty());
}

TEST_F(Ranking, ServesALongReplayFromShortValues) {
  Record result = solo_record(1, "Ada", 5);
  std::mt19937 random(3);
  std::string& events = *result.replay.mutable_seats(0)->mutable_events();
  std::generate_n(std::back_inserter(events), 300'000, [&] { return static_cast<char>(random()); });
  record(result);
  EXPECT_TRUE(replay_file(numbered_id(1)) == replay::to_file(result.replay));
  EXPECT_EQ(sql("SELECT max(size) FROM (SELECT length(file) AS size FROM replays UNION SELECT length(bytes) "
                "FROM replay_parts) parts"),
            "65536");
  remove_game(location, numbered_id(1));
  EXPECT_EQ(sql("SELECT count(*) FROM replay_parts"), "0");
}

TEST_F(Ranking, ServesAReplayInPartsOfAnySize) {
  record(solo_record(1, "Ada", 5));
  const std::string whole = *replay_file(numbered_id(1));
  const auto part = [&](std::uint32_t offset, std::uint32_t most) {
    return std::get<ReplayFound>(*store->serve(FindReplay{1, numbered_id(1), offset, most})).part.data();
  };
  EXPECT_EQ(part(3, 5), whole.substr(3, 5));
  EXPECT_EQ(part(10, UINT32_MAX), whole.substr(10));
  EXPECT_EQ(part(UINT32_MAX, 5), "");
  EXPECT_EQ(std::get<ReplayFound>(*store->serve(FindReplay{1, "nothing"})).outcome,
            ReplayFound::Outcome::Missing);
}

}  // namespace
}  // namespace tenwide::store
