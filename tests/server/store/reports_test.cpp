#include "server/store/reports.hpp"

#include <fmt/format.h>

#include "server/store/expiry.hpp"
#include "tests/server/store/community_rig.hpp"
#include "tests/server/store/script.hpp"

namespace tenwide::store {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

using Reporting = CommunityRig;

TEST_F(Reporting, AReportIsListedAndLoggedOnceUntilItIsDismissed) {
  EXPECT_EQ(report("Ada", "BOB", numbered_id(1), "rude"), "") << "the game may be under way";
  EXPECT_EQ(report("Ada", "Bob", numbered_id(1), "very rude"), "");
  EXPECT_THAT(notes, ElementsAre("report 1 by \"Ada\" of \"Bob\" game " + numbered_id(1) + ": rude"));
  const pb::Moderated cases = list(M::LIST_CASES);
  ASSERT_EQ(cases.total(), 1U);
  EXPECT_EQ(cases.rows(0).id(), 1U);
  EXPECT_EQ(cases.rows(0).by(), "Ada");
  EXPECT_EQ(cases.rows(0).game_id(), numbered_id(1));
  EXPECT_EQ(cases.rows(0).reason(), "very rude");
  EXPECT_THAT(names_in(M::LIST_CASES, "ada"), IsEmpty());

  EXPECT_EQ(by_moderator(M::DISMISS, "1"), "");
  EXPECT_THAT(names_in(M::LIST_CASES), IsEmpty());
  EXPECT_THAT(by_moderator(M::DISMISS, "1"), HasSubstr("no open report"));
}

TEST_F(Reporting, ABadReportIsRefusedWithItsCause) {
  EXPECT_THAT(report("Ada", ""), HasSubstr("a name or a game"));
  EXPECT_THAT(report("Ada", "Nobody"), HasSubstr("nobody has the name"));
  EXPECT_THAT(report("Ada", "ada"), HasSubstr("yourself"));
  EXPECT_THAT(report("Ada", "", "abcd"), HasSubstr("not a game's id"));
  EXPECT_THAT(report("Ada", "Bob", "", std::string(201, 'x')), HasSubstr("200 characters"));
  EXPECT_THAT(names_in(M::LIST_CASES), IsEmpty());
}

TEST_F(Reporting, ASeatIsReportedAsItsPlayerThoughTheNameHasChangedHands) {
  record(rated_record(1, "Ada", "Bob"));
  release(location, named("Bob"));
  claim("Bob", "a newcomer's secret");
  report("Ada", "Bob", numbered_id(1));
  EXPECT_THAT(names_in(M::LIST_CASES), ElementsAre("Bob~1"));
}

TEST_F(Reporting, ReportsAreBoundedForEachPlayerAndInAll) {
  for (int game = 1; game <= kMostReportsOfOnePlayer; ++game)
    EXPECT_EQ(report("Ada", "", numbered_id(game)), "");
  EXPECT_THAT(report("Ada", "Bob"), HasSubstr("10 reports"));
  by_moderator(M::DISMISS, "1");
  EXPECT_THAT(report("Ada", "Bob"), HasSubstr("10 reports"));
  now += kMsPerDay;
  EXPECT_EQ(report("Ada", "Bob"), "");

  std::vector<Request> crowd;
  for (int number = kMostReportsOfOnePlayer; number < kMostOpenReports; ++number) {
    FileReport request{.reporter = named(fmt::format("P{}", number))};
    request.report.set_name("Bob");
    crowd.emplace_back(Claim{.name = request.reporter, .secret = "secret"});
    crowd.emplace_back(request);
  }
  store->serve_all(crowd);
  EXPECT_EQ(list(M::LIST_CASES).total(), static_cast<std::uint32_t>(kMostOpenReports));
  EXPECT_THAT(report("Bob", "Ada"), HasSubstr("too many open reports"));
  now += kReportKeptMs;
  EXPECT_EQ(report("Bob", "Ada"), "");
  EXPECT_EQ(sql("SELECT count(*) FROM reports"), "1");
}

TEST_F(Reporting, ApprovingRemovingAndBanningCloseTheCasesThatTheySettle) {
  record_all({scripted_game(1, "Ada", hasty_script()), solo_record(2, "Bob", 5),
              scripted_game(3, "Cy", hasty_script()), rated_record(4, "Cy", "Bob")});
  for (const int game : {1, 2, 3, 4}) report("Mod", "", numbered_id(game));
  report("Mod", "Cy");
  EXPECT_THAT(names_in(M::LIST_CASES), UnorderedElementsAre("Ada", "Ada", "Bob", "Cy", "Cy", "Cy", ""));
  EXPECT_THAT(list(M::LIST_CASES, "Ada").rows(),
              testing::Contains(testing::Property(&pb::Moderated::Row::flag, testing::Ne(pb::FLAG_NONE))));

  EXPECT_EQ(by_moderator(M::APPROVE, numbered_id(1)), "");
  EXPECT_EQ(by_moderator(M::REMOVE_GAME, numbered_id(2)), "");
  EXPECT_EQ(by_moderator(M::BAN, "Cy"), "");
  const pb::Moderated left = list(M::LIST_CASES);
  ASSERT_EQ(left.total(), 1U);
  EXPECT_EQ(left.rows(0).game_id(), numbered_id(4)) << "it may be about the other player";
}

TEST_F(Reporting, AReportedGameKeepsItsReplayWhileTheReportIsOpen) {
  start({.replay_mib = 0});
  const auto play = [&](int number) {
    Record game = solo_record(number, "Bob", 1);
    game.ranked = false;
    record(game);
  };
  report("Ada", "", numbered_id(1));
  play(1);
  play(2);
  EXPECT_TRUE(replay_file(numbered_id(1)));
  EXPECT_FALSE(replay_file(numbered_id(2)));
  by_moderator(M::DISMISS, "1");
  play(3);
  EXPECT_FALSE(replay_file(numbered_id(1)));
}

}  // namespace
}  // namespace tenwide::store
