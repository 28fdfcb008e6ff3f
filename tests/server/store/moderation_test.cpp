#include <SQLiteCpp/Database.h>
#include <fmt/format.h>

#include "server/store/expiry.hpp"
#include "tests/server/store/community_rig.hpp"
#include "tests/server/store/script.hpp"

namespace tenwide::store {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Key;

using Moderating = CommunityRig;

TEST_F(Moderating, ABanTellsItsTermsAndEndsByItselfUnderAServer) {
  record(solo_record(1, "Ada", 9));
  const std::vector<Request> batch{DoAct{7, test::act_of(M::BAN, "ADA", " spam ", kHour), named("mod")}};
  const std::vector<StoreResponse> answers = store->serve_all(batch);
  ASSERT_EQ(answers.size(), 3U);
  EXPECT_TRUE(std::holds_alternative<CommunityState>(answers[0]));
  EXPECT_EQ(std::get<ActDone>(answers[1]).answer.moderated().act(), M::BAN);
  EXPECT_EQ(std::get<AdminChanges>(answers[2]).banned.at("ada").until_ms, now + kHour);
  EXPECT_THAT(
      notes,
      ElementsAre(testing::MatchesRegex("moderation: ban \"Ada\" by the moderator \"Mod\" until .*Z: spam")));

  const auto claimed = std::get<Claimed>(*store->serve(Claim{1, named("Ada"), secret_of("Ada")}));
  EXPECT_EQ(claimed.ban.reason, "spam");
  EXPECT_TRUE(claimed.proved);
  EXPECT_FALSE(std::get<Claimed>(*store->serve(Claim{1, named("Ada"), "a guess"})).proved);

  now += kHour - 1;
  EXPECT_THAT(rows(), IsEmpty());
  ++now;
  EXPECT_TRUE(std::holds_alternative<AdminChanges>(store->serve_all({}).at(1)))
      << "for the open leaderboards";
  EXPECT_THAT(rows(), ElementsAre("Ada 9"));
  EXPECT_EQ(claim("Ada"), Claimed::Status::Known);
  EXPECT_EQ(list(M::LIST_ACTS).rows(0).activity(), "ban-ended");
}

TEST_F(Moderating, WhatEndedWhileNoServerRanIsOverAtTheNextStart) {
  record(solo_record(1, "Ada", 9));
  store.reset();
  for (const char* name : {"Ada", "Unclaimed"}) by_operator(M::BAN, name, "", kHour);
  by_operator(M::MUTE, "Bob", "", kHour);
  by_operator(M::BAN_ADDRESS, "192.0.2.7", "", kHour);
  by_operator(M::BAN_ADDRESS, "192.0.2.8");
  now += kHour;
  start();
  EXPECT_THAT(store->community().mutes, IsEmpty());
  EXPECT_EQ(store->community().address_bans.size(), 1U);
  EXPECT_THAT(rows(), ElementsAre("Ada 9"));
  EXPECT_EQ(claim("Unclaimed"), Claimed::Status::New);
}

TEST_F(Moderating, NewTermsReplaceTheOldAndOnlyChangesAreLogged) {
  by_operator(M::BAN, "Ada", "spam", kHour);
  EXPECT_TRUE(by_operator(M::BAN, "Ada").renewed);
  EXPECT_FALSE(by_operator(M::BAN, "Ada").changed);
  EXPECT_FALSE(by_operator(M::UNMUTE, "Ada").changed);
  EXPECT_FALSE(by_operator(M::CHAT_ON).changed);
  now += 2 * kHour;
  EXPECT_EQ(claim("Ada"), Claimed::Status::Banned);
  EXPECT_EQ(list(M::LIST_BANS).rows().at(0).reason(), "spam");
  EXPECT_THAT(names_in(M::LIST_ACTS), ElementsAre("Ada", "Ada", "Mod"));
}

TEST_F(Moderating, TheHallIsToldOfRangesMutesModeratorsAndChat) {
  EXPECT_EQ(by_moderator(M::BAN_ADDRESS, "192.0.2.77/24", "flood"), "");
  EXPECT_EQ(by_moderator(M::MUTE, "BOB", "", kHour), "");
  EXPECT_EQ(by_moderator(M::CHAT_OFF), "");
  const auto state = std::get<CommunityState>(store->serve_all({}).at(0));
  EXPECT_EQ(state.address_bans.at(*ip::parse_range("192.0.2.0/24")).reason, "flood");
  EXPECT_EQ(state.mutes.at("bob").until_ms, now + kHour);
  EXPECT_THAT(state.moderators, ElementsAre("mod"));
  EXPECT_TRUE(state.chat_off);
  EXPECT_THAT(store->serve_all({}), IsEmpty());
  EXPECT_THAT(names_in(M::LIST_BANS), ElementsAre("Bob", "192.0.2.0/24"));
  EXPECT_THAT(names_in(M::LIST_BANS, "2.0"), ElementsAre("192.0.2.0/24"));

  EXPECT_THAT(by_moderator(M::UNBAN_ADDRESS, "192.0.2.77"), HasSubstr("there is one of 192.0.2.0/24"));
  EXPECT_EQ(by_moderator(M::UNBAN_ADDRESS, "192.0.2.0/24"), "");
  EXPECT_EQ(by_moderator(M::UNMUTE, "Bob"), "");
  EXPECT_EQ(by_moderator(M::CHAT_ON), "");
  EXPECT_THAT(names_in(M::LIST_BANS), IsEmpty());
  EXPECT_FALSE(store->community().chat_off);
}

TEST_F(Moderating, AReleasedNameHasNeitherItsRoleNorItsMute) {
  by_operator(M::MUTE, "Mod");
  release(location, named("Mod"));
  claim("Mod", "a newcomer's secret");
  EXPECT_THAT(store->community().moderators, IsEmpty());
  EXPECT_THAT(store->community().mutes, ElementsAre(Key("mod~1")));
  EXPECT_EQ(by("Mod", test::act_of(M::LIST_BANS)).refusal().code(), pb::Refusal::NOT_MODERATOR);
}

TEST_F(Moderating, OnlyAnUnbannedModeratorActs) {
  for (const char* name : {"Ada", "Nobody"})
    EXPECT_EQ(by(name, test::act_of(M::BAN, "Bob")).refusal().code(), pb::Refusal::NOT_MODERATOR);
  by_operator(M::BAN, "Mod");
  EXPECT_EQ(by("Mod", test::act_of(M::UNBAN, "Mod")).refusal().code(), pb::Refusal::NOT_MODERATOR);
  EXPECT_THAT(store->community().moderators, IsEmpty());
  EXPECT_EQ(claim("Bob"), Claimed::Status::Known);
  EXPECT_EQ(refusal_of([&] { set_moderator(location, named("Nobody"), true, now); }).fault(),
            StoreFault::Missing);
}

TEST_F(Moderating, SomeActsAreTheOperatorsAlone) {
  set_moderator(location, named("Ada"), true, now);
  record(scripted_game(1, "Mod", hasty_script()));
  report("Bob", "Mod");
  report("Bob", "", numbered_id(1));
  const std::string game = numbered_id(1);
  for (const auto& [kind, subject] :
       std::vector<std::pair<M::Act, std::string>>{{M::MUTE, "Ada"},
                                                   {M::UNMUTE, "Ada"},
                                                   {M::BAN, "Ada"},
                                                   {M::DISMISS, "1"},
                                                   {M::DISMISS, "2"},
                                                   {M::APPROVE, game},
                                                   {M::REMOVE_GAME, game},
                                                   {M::RESTORE_GAME, game},
                                                   {M::BAN_ADDRESS, "10.0.0.0/15"},
                                                   {M::BAN_ADDRESS, "2000::/31"},
                                                   {M::DRAIN, ""}}) {
    EXPECT_THAT(by_moderator(kind, subject), HasSubstr("only the operator can")) << M::Act_Name(kind);
    EXPECT_TRUE(by_operator(kind, subject).changed) << M::Act_Name(kind);
  }
  EXPECT_EQ(by_moderator(M::BAN_ADDRESS, "11.0.0.0/16"), "");
  EXPECT_EQ(by_moderator(M::BAN_ADDRESS, "2001:db8::/32"), "");
}

TEST_F(Moderating, ABadActIsRefusedWithItsCauseAndLeavesNoTrace) {
  const auto expect_refused = [&](const pb::Moderate& act, const std::string& cause) {
    const pb::Refusal refusal = by("Mod", act).refusal();
    EXPECT_EQ(refusal.code(), pb::Refusal::BAD_ACT) << cause;
    EXPECT_THAT(refusal.text(), HasSubstr(cause));
  };
  expect_refused(test::act_of(M::NONE), "no such act");
  expect_refused(test::act_of(static_cast<M::Act>(99)), "no such act");
  expect_refused(test::act_of(M::BAN, "\xff"), "not a name");
  expect_refused(test::act_of(M::BAN, "Ada", std::string(201, 'x')), "200 characters");
  expect_refused(test::act_of(M::BAN, "Ada", "two\nlines"), "control");
  expect_refused(test::act_of(M::BAN, "Ada", "\xff"), "200 characters");
  expect_refused(test::act_of(M::BAN, "Ada", "", UINT64_MAX), "3650 days");
  expect_refused(test::act_of(M::BAN_ADDRESS, "192.0.2.0/33"), "is no address");
  expect_refused(test::act_of(M::MUTE, "Nobody"), "not claimed");
  expect_refused(test::act_of(M::REMOVE_GAME, "\xff' OR 1"), "no finished game");
  expect_refused(test::act_of(M::DISMISS, "1x"), "not the number");
  EXPECT_THAT(store->serve_all({}), IsEmpty());
}

TEST_F(Moderating, ALiveActIsLoggedWhateverTheHallMadeOfItsText) {
  EXPECT_EQ(by_moderator(M::KICK, "Ada", "calm\x1b down \u2764\uFE0F"), "");
  const pb::Moderated::Row row = list(M::LIST_ACTS).rows().at(0);
  EXPECT_EQ(row.act(), M::KICK);
  EXPECT_EQ(row.by(), "Mod");
  EXPECT_EQ(row.reason(), "calm down \u2764");
  EXPECT_EQ(row.at_ms(), now);
}

TEST_F(Moderating, ListsComeInPagesAndTheLogIsKeptForAYear) {
  std::vector<Request> bans;
  bans.reserve(205);
  for (int number = 0; number < 205; ++number)
    bans.emplace_back(DoAct{1, test::act_of(M::BAN, fmt::format("Spam{}", number)), named("Mod")});
  store->serve_all(bans);
  for (const M::Act kind : {M::LIST_BANS, M::LIST_ACTS}) {
    EXPECT_EQ(list(kind, "SPAM").rows_size(), 200);
    const pb::Moderated last = list(kind, "SPAM", 200);
    EXPECT_EQ(last.total(), 205U);
    EXPECT_EQ(last.offset(), 200U);
    EXPECT_EQ(last.rows().at(4).name(), "Spam0");
    EXPECT_EQ(by_operator(kind, "spam").answer.rows_size(), 205);
    EXPECT_EQ(list(kind, "%").total(), 0U);
  }
  now += kLogKeptMs - 1;
  EXPECT_EQ(list(M::LIST_ACTS).total(), 206U);
  ++now;
  EXPECT_EQ(list(M::LIST_ACTS).total(), 0U);
  EXPECT_EQ(list(M::LIST_BANS).total(), 205U);
}

TEST_F(Moderating, ALockedDatabaseRefusesActsButStillLists) {
  ONLY_ON_SQLITE();
  by_operator(M::MUTE, "Bob");
  SQLite::Database other(file().c_str(), SQLite::OPEN_READWRITE);
  other.exec("BEGIN IMMEDIATE");
  EXPECT_EQ(by("Mod", test::act_of(M::BAN, "Ada")).refusal().code(), pb::Refusal::STORAGE_UNAVAILABLE);
  EXPECT_THAT(report("Ada", "Bob"), HasSubstr("try again"));
  EXPECT_THAT(names_in(M::LIST_BANS), ElementsAre("Bob"));
}

TEST_F(Moderating, TheBansOfReleaseOneAreListedAndLifted) {
  ONLY_ON_SQLITE();
  use_golden("schema-1.db");
  EXPECT_EQ(by_operator(M::LIST_BANS).answer.rows().at(0).name(), "Spam");
  EXPECT_TRUE(by_operator(M::UNBAN, "Spam").changed);
}

}  // namespace
}  // namespace tenwide::store
