#include "server/store/review.hpp"

#include "common/wire/json.hpp"
#include "server/store/admin.hpp"
#include "tests/server/store/rig.hpp"
#include "tests/server/store/script.hpp"
#include "tests/support/modes.hpp"

namespace tenwide::store {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

using Flagged = StoreRig;

/// Flagged for its standing alone.
Record impossible_record(int number, std::string_view name, int score) {
  Record record = solo_record(number, name, score);
  record.replay.mutable_seats(0)->mutable_standing()->set_pieces(100);
  record.replay.mutable_seats(0)->mutable_standing()->set_time_ms(0);
  return record;
}

TEST_F(Flagged, AGameIsRankedAmongTheBotsMarkedAndLoggedOnce) {
  std::vector<std::string> log;
  reopen({.log = [&](std::string_view line) { log.emplace_back(line); }});
  record(solo_record(1, "Ada", 5));
  for (int attempt = 0; attempt < 2; ++attempt) {
    const Recorded answer = record(impossible_record(2, "Ada", 3));
    EXPECT_EQ(answer.rank, 1U);
    EXPECT_THAT(answer.flags, ElementsAre(pb::FLAG_SPEED));
  }
  EXPECT_THAT(log,
              ElementsAre("flagged the play of Ada in game " + numbered_id(2) + ": over 10 pieces a second"));
  EXPECT_THAT(rows(), ElementsAre("Ada 5"));
  EXPECT_TRUE(top(test::mode("classic"), pb::VIEW_BOTS).entries().at(0).flagged());
  const pb::Top own = top(test::mode("classic"), pb::VIEW_GAMES, "Ada");
  EXPECT_FALSE(own.entries().at(0).flagged());
  EXPECT_THAT(wire::to_json(own),
              testing::EndsWith(R"("bot":true,"flagged":true,"provisional":false,"replay":true}])"));
}

TEST_F(Flagged, AGameIsJudgedWithItsCheckpointedEvents) {
  Record game = scripted_game(1, "Ada", {.drop_interval = always(300)});
  std::string& events = *game.replay.mutable_seats(0)->mutable_events();
  game.events_offset = events.size() - 3;
  checkpoint({progress_of(1, "Ada", 0, events.substr(0, game.events_offset))});
  events.erase(0, game.events_offset);
  EXPECT_THAT(record(game).flags, ElementsAre(pb::FLAG_STEADY_PACE));
  EXPECT_EQ(audit(location, {}).verified, 1);
}

TEST_F(Flagged, PracticeNeverIs) {
  Record practice = impossible_record(1, "Ada", 3);
  practice.replay.set_practice(true);
  EXPECT_THAT(record(practice).flags, ElementsAre(pb::FLAG_NONE));
}

TEST_F(Flagged, AnApprovedGameIsAPersonsForGood) {
  record_all({solo_record(1, "Ada", 5), impossible_record(2, "Ada", 9), solo_record(3, "Bob", 7)});
  EXPECT_EQ(suspects(location).at(0).game_id, numbered_id(2));
  EXPECT_EQ(approve(location, numbered_id(2)), Approval::Ranked);
  EXPECT_TRUE(store->take_admin_changes());
  EXPECT_THAT(rows(test::mode("classic"), pb::VIEW_PLAYERS), ElementsAre("Ada 9", "Bob 7"));
  EXPECT_FALSE(top(test::mode("classic")).entries(0).flagged());
  EXPECT_THAT(rows(test::mode("classic"), pb::VIEW_BOTS), IsEmpty());
  EXPECT_EQ(record(solo_record(4, "Cy", 1)).rank, 4U);
  EXPECT_THAT(suspects(location), IsEmpty());
  EXPECT_EQ(approve(location, numbered_id(2)), Approval::AlreadyApproved);
  EXPECT_THAT(refusal_of([&] { approve(location, numbered_id(1)); }).what(), HasSubstr("not flagged"));
}

TEST_F(Flagged, AMatchIsNotRatedUntilItIsApproved) {
  const Recorded answer = record(scripted_match(1, "Ada", {.pieces = 12}, "Bob", hasty_script()));
  EXPECT_THAT(answer.flags, ElementsAre(pb::FLAG_NONE, pb::FLAG_SPEED));
  EXPECT_TRUE(answer.rating_withheld);
  EXPECT_THAT(answer.ratings, IsEmpty());
  EXPECT_THAT(rows(test::mode("versus")), IsEmpty());
  EXPECT_EQ(suspects(location).at(0).name, "Bob");

  EXPECT_EQ(approve(location, numbered_id(1)), Approval::Rated);
  approve(location, numbered_id(1));
  EXPECT_THAT(rows(test::mode("versus")), ElementsAre("Bob 1662", "Ada 1338"));
}

TEST_F(Flagged, AFriendlyMatchStaysUnrated) {
  Record friendly = scripted_match(1, "Ada", {.pieces = 12}, "Bob", hasty_script());
  friendly.rated = false;
  EXPECT_FALSE(record(friendly).rating_withheld);
  EXPECT_EQ(approve(location, numbered_id(1)), Approval::Unranked);
  EXPECT_THAT(rows(test::mode("versus")), IsEmpty());
}

TEST_F(Flagged, GamesKeepTheirReplaysWithinABoundAndPushOutNobodyElses) {
  reopen({.retention = {.replay_mib = 0, .old_results = 0}});
  std::vector<Record> results{solo_record(1, "Ada", 1), impossible_record(2, "Bob", 1)};
  for (int number = 3; number <= 152; ++number)
    results.push_back(impossible_record(number, "Ada", 1000 - number));
  record_all(results);
  for (int number = 1; number <= 152; ++number) {
    const bool best_sixteen_or_latest_hundred = number <= 18 || number > 52;
    EXPECT_EQ(replay_file(numbered_id(number)).has_value(), best_sixteen_or_latest_hundred) << number;
  }
  EXPECT_THAT(rows(), ElementsAre("Ada 1"));
}

}  // namespace
}  // namespace tenwide::store
