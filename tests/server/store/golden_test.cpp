#include <fmt/format.h>

#include <algorithm>

#include "common/replay/file.hpp"
#include "common/replay/playback.hpp"
#include "common/rules/board_text.hpp"
#include "common/text/format.hpp"
#include "server/store/admin.hpp"
#include "server/store/review.hpp"
#include "tests/server/store/rig.hpp"
#include "tests/support/modes.hpp"

/// The files in tests/data/golden never change. A new version of a format adds its own.
namespace tenwide::store {
namespace {

using testing::ElementsAre;

std::vector<std::string> outcome_of_golden(std::string_view name) {
  const pb::Replay replay = golden_replay(name);
  EXPECT_TRUE(replay::to_file(replay) ==
              test::contents_of(test::data_file(fmt::format("golden/{}.twreplay", name))));
  std::vector<std::string> seats;
  for (const rules::Game& game : replay::verify(replay).value()) {
    const rules::Board& board = game.board();
    seats.push_back(fmt::format("{} lines, {} points, {} pieces, {} risen, {} ms", board.lines, board.score,
                                board.locks, board.risen, board.time));
  }
  return seats;
}

TEST(GoldenReplays, PlayToTheirResultsAndAreWrittenBackByteForByte) {
  EXPECT_THAT(outcome_of_golden("classic"),
              ElementsAre("27 lines, 27 points, 101 pieces, 0 risen, 55943 ms"));
  EXPECT_THAT(outcome_of_golden("marathon"),
              ElementsAre("74 lines, 144111 points, 208 pieces, 0 risen, 117052 ms"));
  EXPECT_THAT(outcome_of_golden("sprint"),
              ElementsAre("40 lines, 8701 points, 101 pieces, 0 risen, 55943 ms"));
  EXPECT_THAT(outcome_of_golden("match"),
              ElementsAre("48 lines, 29629 points, 127 pieces, 0 risen, 70947 ms",
                          "42 lines, 26192 points, 127 pieces, 5 risen, 70727 ms"));
}

TEST(GoldenReplays, OfFormatTwoPlayToTheirResultsAndAreWrittenBackByteForByte) {
  EXPECT_THAT(outcome_of_golden("ultra"),
              ElementsAre("46 lines, 9857 points, 119 pieces, 0 risen, 120000 ms"));
  EXPECT_THAT(outcome_of_golden("dig"), ElementsAre("23 lines, 4106 points, 37 pieces, 0 risen, 12335 ms"));
  EXPECT_THAT(outcome_of_golden("marathon-flips"),
              ElementsAre("0 lines, 315 points, 15 pieces, 0 risen, 485 ms"));
  // Two against two, with a room's rules and handicaps.
  EXPECT_THAT(outcome_of_golden("teams"),
              ElementsAre(testing::EndsWith(" 8270 ms"), testing::StartsWith("0 lines, 0 points"),
                          testing::StartsWith("33 lines, 16088 points, 79 pieces"),
                          testing::StartsWith("30 lines, 16000 points, 52 pieces")));
  for (const std::string_view name : {"ultra", "dig", "marathon-flips", "teams"}) {
    EXPECT_THAT(replay::to_file(golden_replay(name)), testing::StartsWith("TWREPLAY\x02")) << name;
  }
}

TEST(GoldenReplays, HaveExactlyThisLayout) {
  pb::Replay replay;
  replay.set_rules_revision(1);
  replay.set_mode(pb::MODE_VERSUS);
  replay.set_seed("0123456789abcdef");
  replay.set_game_id("id");
  replay.set_finished_at_ms(300);
  pb::ReplaySeat& seat = *replay.add_seats();
  seat.mutable_standing()->set_name("Ada");
  replay::EventWriter writer;
  writer.append(*seat.mutable_events(), {2, rules::Action::Left});
  writer.append(*seat.mutable_events(), {102, rules::Garbage{.rows = 4, .hole = 9, .due = 602}});
  writer.append(*seat.mutable_events(), {102, rules::Ending::Resigned});
  EXPECT_EQ(text::to_hex(replay::to_file(replay)),
            "54575245504c4159"                      // TWREPLAY
            "01000000"                              // the format
            "30000000"                              // the body's length
            "08011003"                              // the rules and the mode
            "1a1030313233343536373839616263646566"  // the seed
            "2202696428ac02"                        // the id and the date
            "3a110a050a03416461"                    // a seat and its standing
            "120821c80c0409da0409"                  // its three events
            "39334d20");                            // CRC-32
}

class GoldenDatabase : public StoreRig {
 protected:
  GoldenDatabase() {
    use_golden("schema-1.db");
    reopen();
  }
};

TEST_F(GoldenDatabase, KeepsItsNamesAndLeaderboards) {
  EXPECT_EQ(claim("Ada"), Claimed::Status::Known);
  EXPECT_EQ(claim("Ada", "another secret"), Claimed::Status::Taken);
  EXPECT_EQ(claim("Spam"), Claimed::Status::Banned);
  EXPECT_THAT(rows(), ElementsAre("Ada 27"));
  EXPECT_THAT(rows(test::mode("marathon"), pb::VIEW_BOTS), ElementsAre("Tin~1 144111"));
  EXPECT_THAT(rows(test::mode("sprint"), pb::VIEW_PLAYERS), ElementsAre("小明 8701"));
  EXPECT_THAT(rows(test::mode("versus")), ElementsAre("Ada 1662", "小明 1338"));
  EXPECT_EQ(record(solo_record(1, "Bob", 1)).rank, 2U);
}

TEST_F(GoldenDatabase, KeepsItsReplays) {
  EXPECT_EQ(audit(folder.path(), [](const auto& /*game_id*/, const auto& fault) { ADD_FAILURE() << fault; })
                .verified,
            4);
  EXPECT_TRUE(replay_file(golden_replay("match").game_id()) ==
              test::contents_of(test::data_file("golden/match.twreplay")));
}

TEST_F(GoldenDatabase, ListsItsGamesInProfiles) {
  const pb::Profile ada = profile("Ada");
  ASSERT_EQ(ada.games_size(), 2);
  const auto match =
      std::ranges::find(ada.games(), golden_replay("match").game_id(), &pb::Profile::Game::game_id);
  ASSERT_NE(match, ada.games().end());
  EXPECT_EQ(match->outcome(), pb::Profile::OUTCOME_WON);
  EXPECT_EQ(match->opponent(), "小明");
  EXPECT_EQ(match->rating_change(), 162);
  EXPECT_EQ(ada.summaries(0).best().value(), 27);
  EXPECT_EQ(ada.summaries(1).wins(), 1U);
  EXPECT_THAT(ada.summaries(1).chart(), ElementsAre(1662));
}

TEST_F(GoldenDatabase, KeepsItsGameUnderWay) {
  const std::vector<Progress> games = store->unfinished();
  ASSERT_EQ(games.size(), 1U);
  EXPECT_EQ(games[0].name, named("Ada"));
  EXPECT_EQ(games[0].seed, (rules::Seed{1, 2}));
  EXPECT_TRUE(games[0].events.bytes ==
              golden_replay("classic").seats(0).events().substr(0, games[0].events.bytes.size()));
  EXPECT_EQ(games[0].events.bytes.size(), 525U);
}

using GoldenSecondSchema = StoreRig;

TEST_F(GoldenSecondSchema, KeepsItsFlagsRatingsAndLongReplay) {
  use_golden("schema-2.db");
  reopen();
  EXPECT_EQ(audit(folder.path(), {}).verified, 8);
  EXPECT_EQ(top(test::mode("sprint")).entries().at(0).name(), "Vouched");
  EXPECT_EQ(top(test::mode("sprint"), pb::VIEW_BOTS).entries().at(0).name(), "Script");
  EXPECT_EQ(suspects(folder.path()).size(), 5U);
  EXPECT_EQ(std::ranges::count(suspects(folder.path()), true, &Suspect::flagged), 1);
  EXPECT_THAT(rows(test::mode("versus")), ElementsAre("Ada 1662", "Stayer 1500", "小明 1338", "Leaver 1338"));
  EXPECT_TRUE(top(test::mode("versus")).entries(0).provisional());
  EXPECT_GT(
      replay_file(top(test::mode("classic"), pb::VIEW_GAMES, "Long~1").entries().at(0).game_id())->size(),
      70'000U);
  EXPECT_EQ(store->unfinished().size(), 1U);
}

class GoldenThirdSchema : public StoreRig {
 protected:
  GoldenThirdSchema() {
    use_golden("schema-3.db");
    reopen();
  }
};

TEST_F(GoldenThirdSchema, KeepsItsLeaderboardsAndReplays) {
  EXPECT_THAT(rows(test::mode("ultra"), pb::VIEW_BOTS), ElementsAre("Tin 9857"));
  EXPECT_THAT(rows(test::mode("dig"), pb::VIEW_BOTS), ElementsAre("Spade 4106"));
  EXPECT_THAT(rows(test::mode("marathon")), ElementsAre("Ada 315"));
  EXPECT_EQ(audit(folder.path(), {}).verified, 3);
  for (const std::string_view name : {"ultra", "dig", "marathon-flips"}) {
    const pb::Replay golden = golden_replay(name);
    EXPECT_TRUE(replay_file(golden.game_id()) == replay::to_file(golden)) << name;
  }
}

TEST_F(GoldenThirdSchema, KeepsItsDigGameUnderWay) {
  const std::vector<Progress> games = store->unfinished();
  ASSERT_EQ(games.size(), 1U);
  EXPECT_EQ(games[0].name, named("Ada"));
  EXPECT_EQ(games[0].mode, (rules::ModeId{"dig", 1}));

  rules::Game game(test::mode("dig"), games[0].seed);
  ASSERT_FALSE(replay::EventReader().play_to(game, games[0].events.bytes, games[0].time));
  EXPECT_THAT(rules::board_text(game.board()), testing::HasSubstr(R"(
.....I....
.....I....
TTT..I....
.T...IJJJ.
GGGGGGG.GG
GGGGGGGGG.
GG.GGGGGGG
G.GGGGGGGG
GGGGGGGGG.
GGGGGG.GGG
GGGGG.GGGG
GG.GGGGGGG
.GGGGGGGGG
piece O
next LZTIJ
hold S
lines 1
score 150
)"));
}

using GoldenFifthSchema = StoreRig;

TEST_F(GoldenFifthSchema, KeepsItsProfiles) {
  use_golden("schema-5.db");
  reopen();
  EXPECT_EQ(audit(folder.path(), {}).verified, 4);
  const pb::Profile pia = profile("Pia");
  EXPECT_EQ(pia.summaries().at(0).solo_games(), 1U);
  EXPECT_EQ(pia.games().at(0).game_id(), "ef24068c44e61c431e521da1");
}

using GoldenSixthSchema = StoreRig;

TEST_F(GoldenSixthSchema, KeepsItsBansAndLeaderboards) {
  use_golden("schema-6.db");
  reopen();
  EXPECT_EQ(claim("Spam"), Claimed::Status::Banned);
  EXPECT_THAT(rows(test::mode("marathon"), pb::VIEW_PLAYERS), ElementsAre("Bob 250", "Ada 226", "小明 218"));
}

using GoldenSeventhSchema = StoreRig;

TEST_F(GoldenSeventhSchema, KeepsItsSeasonsSanctionsAndErasedSeat) {
  use_golden("schema-7.db");
  reopen();
  EXPECT_EQ(audit(folder.path(), {}).verified, 7);
  const CommunityState community = store->community();
  EXPECT_EQ(community.seasons.size(), 5U);
  EXPECT_EQ(community.address_bans.size(), 1U);
  EXPECT_THAT(community.moderators, ElementsAre("ada"));
  EXPECT_EQ(claim("Spam"), Claimed::Status::Banned);
  const FindTop spring{.query = {.ruleset = test::mode("marathon"), .season = "Spring 2027"}};
  EXPECT_EQ(std::get<TopFound>(*store->serve(spring)).top.value().entries().at(1).name(), "小明");
  EXPECT_THAT(replay_file(profile("Tin").games().at(0).game_id()).value(), testing::HasSubstr("(erased)"));
}

}  // namespace
}  // namespace tenwide::store
