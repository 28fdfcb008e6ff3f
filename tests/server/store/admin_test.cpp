#include "server/store/admin.hpp"

#include <map>

#include "tests/server/store/rig.hpp"
#include "tests/support/modes.hpp"

namespace tenwide::store {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Operator : public StoreRig {
 protected:
  Operator() {
    record_all({solo_record(1, "Ada", 9), solo_record(2, "Ada", 4), solo_record(3, "Bob", 6),
                rated_record(4, "Ada", "Bob")});
  }
};

TEST_F(Operator, RemovesAGameFromEveryViewAndRank) {
  remove_game(location, numbered_id(1));
  EXPECT_TRUE(store->take_admin_changes());
  EXPECT_FALSE(store->take_admin_changes());
  EXPECT_THAT(rows(test::mode("classic"), pb::VIEW_PLAYERS), ElementsAre("Bob 6", "Ada 4"));
  EXPECT_FALSE(replay_file(numbered_id(1)));
  EXPECT_EQ(record(solo_record(5, "Cy", 1)).rank, 3U);
  EXPECT_EQ(refusal_of([&] { remove_game(location, numbered_id(1)); }).fault(), StoreFault::Missing);
  EXPECT_FALSE(store->take_admin_changes());
}

TEST_F(Operator, BansANameAndHidesItUntilUnbanned) {
  EXPECT_EQ(ban(location, named("ADA")).games, 2);
  EXPECT_THAT(store->take_admin_changes()->banned, ElementsAre(testing::Key("ada")));
  EXPECT_FALSE(ban(location, named("Ada")).changed);
  EXPECT_EQ(claim("Ada"), Claimed::Status::Banned);
  EXPECT_EQ(record(solo_record(5, "Ada", 20)).rank, 0U);
  EXPECT_EQ(record(solo_record(6, "Bob", 1)).rank, 2U);
  EXPECT_THAT(rows(), ElementsAre("Bob 6", "Bob 1"));
  EXPECT_THAT(rows(test::mode("classic"), pb::VIEW_PLAYERS), ElementsAre("Bob 6"));
  EXPECT_THAT(rows(test::mode("classic"), pb::VIEW_GAMES, "Ada"), IsEmpty());
  EXPECT_THAT(rows(test::mode("versus")), ElementsAre("Bob 1338"));

  EXPECT_EQ(unban(location, named("Ada")).games, 3);
  EXPECT_EQ(claim("Ada"), Claimed::Status::Known);
  EXPECT_THAT(rows(test::mode("classic"), pb::VIEW_PLAYERS), ElementsAre("Ada 20", "Bob 6"));
  EXPECT_THAT(rows(test::mode("versus")), ElementsAre("Ada 1662", "Bob 1338"));
  EXPECT_EQ(record(solo_record(7, "Bob", 0)).rank, 6U);
}

TEST_F(Operator, BansANameBeforeAnyoneClaimsIt) {
  EXPECT_FALSE(ban(location, named("Admin")).claimed);
  EXPECT_EQ(claim("admin"), Claimed::Status::Banned);
  unban(location, named("Admin"));
  EXPECT_EQ(claim("admin"), Claimed::Status::New);
  EXPECT_EQ(refusal_of([&] { unban(location, named("Nobody")); }).fault(), StoreFault::Missing);
}

TEST_F(Operator, ReleasesANameWithoutItsGamesRatingOrWaitingGame) {
  checkpoint({progress_of(5, "Ada", 0, "waiting"), progress_of(6, "Ada", 0, "ending")});
  EXPECT_EQ(release(location, named("ada")).retired_as, "Ada~1");
  const std::vector<Request> new_owner{Claim{1, named("ADA"), "another secret"}};
  const std::vector<StoreResponse> events = store->serve_all(new_owner);
  ASSERT_EQ(events.size(), 3U);
  EXPECT_THAT(std::get<AdminChanges>(events[1]).released_keys, ElementsAre("ada"));
  EXPECT_EQ(std::get<Claimed>(events[2]).status, Claimed::Status::New);
  record(solo_record(6, "Ada", 2));

  EXPECT_THAT(rows(), ElementsAre("Ada~1 9", "Bob 6", "Ada~1 4", "Ada~1 2"));
  EXPECT_THAT(rows(test::mode("classic"), pb::VIEW_GAMES, "Ada"), IsEmpty());
  EXPECT_EQ(record(rated_record(7, "Ada", "Bob")).ratings.at(0).before, 1500);
  EXPECT_EQ(claim("Ada~1", secret_of("Ada")), Claimed::Status::Taken);
  reopen();
  EXPECT_EQ(store->unfinished().at(0).name, named("Ada~1"));
  EXPECT_EQ(release(location, named("Ada")).retired_as, "ADA~2");
  EXPECT_EQ(refusal_of([&] { release(location, named("Ada")); }).fault(), StoreFault::Missing);
}

TEST_F(Operator, LeavesAMatchWithThoseWhoBeganItWhenANameChangesHands) {
  sql("UPDATE players SET claimed_at_ms = 1000");
  release(location, named("Ada"));
  ASSERT_EQ(claim("Ada", "another secret"), Claimed::Status::New);
  const std::int64_t claimed_at = std::stoll(sql("SELECT claimed_at_ms FROM players WHERE key = 'ada'"));
  const auto keys_of_match = [&](int number, std::int64_t start) {
    Record match = rated_record(number, "Bob", "Ada");
    match.replay.mutable_seats(0)->mutable_standing()->set_time_ms(60'000);
    match.replay.set_finished_at_ms(start + 60'000);
    return std::get<Recorded>(*store->serve(match)).keys;
  };
  EXPECT_THAT(keys_of_match(5, claimed_at - 30'000), ElementsAre("bob", "ada~1"));
  EXPECT_THAT(rows(test::mode("versus"), pb::VIEW_GAMES, "Ada"), IsEmpty());
  EXPECT_THAT(keys_of_match(6, claimed_at + 3000), ElementsAre("bob", "ada"));
}

TEST_F(Operator, LeavesAGameWithItsPlayerWhenItsFirstCheckpointFollowsARelease) {
  release(location, named("Ada"));
  checkpoint({progress_of(5, "Ada", 0, "young")});
  EXPECT_EQ(store->unfinished().at(0).name, named("Ada~1"));
}

TEST_F(Operator, RetiresALongNameWithinTheRules) {
  claim("一二三四五六七八九十一二三四五六七八九十");
  EXPECT_EQ(release(location, named("一二三四五六七八九十一二三四五六七八九十")).retired_as,
            "一二三四五六七八九十一二三四五六七八~1");
}

TEST_F(Operator, NeverMakesADatabase) {
  const auto nowhere = folder / "nowhere";
  EXPECT_EQ(refusal_of([&] { ban(nowhere, named("Ada")); }).fault(), StoreFault::Missing);
  EXPECT_EQ(refusal_of([&] { audit(nowhere, {}); }).fault(), StoreFault::Missing);
  EXPECT_EQ(refusal_of([&] { back_up(nowhere, nowhere / "copy.db"); }).fault(), StoreFault::Missing);
  EXPECT_FALSE(std::filesystem::exists(nowhere));
}

TEST_F(Operator, BacksUpAgainAndAgainToOneFileThatAServerOpens) {
  ONLY_ON_SQLITE();
  const test::TempFolder restored;
  restored.write("tenwide.db.partial", "left by a backup that was killed");
  EXPECT_EQ(back_up(folder.path(), restored / kDatabaseName), 4);
  record(solo_record(5, "Cy", 1));
  checkpoint({progress_of(6, "Cy", 0, "under way")});
  EXPECT_EQ(back_up(folder.path(), restored / kDatabaseName), 5);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(restored.path()), {}), 1);
  store.emplace(restored.path());
  EXPECT_THAT(rows(), ElementsAre("Ada 9", "Bob 6", "Ada 4", "Cy 1"));
  EXPECT_EQ(store->unfinished().size(), 1U);
  EXPECT_THAT(refusal_of([&] { back_up(folder.path(), restored / kDatabaseName); }).what(),
              HasSubstr("in use"));
  store.reset();
}

TEST_F(Operator, NeverBacksUpOntoTheLiveDatabase) {
  ONLY_ON_SQLITE();
  std::filesystem::create_symlink(file(), folder / "soft");
  std::filesystem::create_hard_link(file(), folder / "hard");
  for (const char* target : {"tenwide.db", "./tenwide.db-wal", "tenwide.db-journal", "soft", "hard"}) {
    EXPECT_THAT(refusal_of([&] { back_up(folder.path(), folder / target); }).what(),
                HasSubstr("live database"));
  }
  EXPECT_THAT(refusal_of([&] { back_up(folder.path(), folder.path()); }).what(),
              HasSubstr("not a plain file"));
}

TEST_F(Operator, KeepsTheLastBackupWhenTheDatabaseIsDamaged) {
  ONLY_ON_SQLITE();
  const auto copy = folder.write("copy.db", "the last good one");
  store.reset();
  std::string pages = test::contents_of(file());
  folder.write(kDatabaseName, pages.replace(4096, 4096, 4096, '\x55'));
  EXPECT_EQ(refusal_of([&] { back_up(folder.path(), copy); }).fault(), StoreFault::Damaged);
  EXPECT_EQ(test::contents_of(copy), "the last good one");
  EXPECT_FALSE(std::filesystem::exists(folder / "copy.db.partial"));
}

TEST_F(Operator, RestoresAgainAndAgainWithoutDestroyingADatabase) {
  ONLY_ON_SQLITE();
  const test::TempFolder backups;
  const auto backup = backups / "backup.db";
  back_up(folder.path(), backup);
  const std::string bytes = test::contents_of(backup);
  record(solo_record(5, "Cy", 99));
  EXPECT_EQ(refusal_of([&] { restore(folder.path(), backup); }).fault(), StoreFault::InUse);

  // As after a crash, the latest games are in the log alone.
  const test::TempFolder crashed;
  for (const char* name : {"tenwide.db", "tenwide.db-wal"})
    crashed.write(name, test::contents_of(folder / name));
  const Restored first = restore(crashed.path(), backup);
  const Restored second = restore(crashed.path(), backup);
  EXPECT_EQ(second.games, 4);
  EXPECT_NE(first.set_aside, second.set_aside);
  EXPECT_TRUE(test::contents_of(backup) == bytes);
  store.emplace(crashed.path());
  EXPECT_THAT(rows(), ElementsAre("Ada 9", "Bob 6", "Ada 4"));

  store.reset();
  EXPECT_EQ(restore(crashed.path(), first.set_aside).games, 5);
  EXPECT_TRUE(restore(backups / "new machine", backup).set_aside.empty());
}

TEST_F(Operator, RestoresOverADamagedDatabaseButNeverFromOne) {
  ONLY_ON_SQLITE();
  const test::TempFolder backups;
  back_up(folder.path(), backups / "good.db");
  std::string pages = test::contents_of(backups / "good.db");
  backups.write("damaged.db", pages.replace(4096, 4096, 4096, '\x55'));
  backups.write("empty.db", "");
  store.reset();
  const std::string before = test::contents_of(file());
  for (const auto& bad :
       {backups / "damaged.db", backups / "empty.db", backups / "none.db", backups.path(), file()}) {
    EXPECT_THAT(refusal_of([&] { restore(folder.path(), bad); }).what(), HasSubstr(bad.string()));
  }
  EXPECT_TRUE(test::contents_of(file()) == before);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);

  folder.write(kDatabaseName, "damaged");
  EXPECT_EQ(test::contents_of(restore(folder.path(), backups / "good.db").set_aside), "damaged");
  reopen();
  EXPECT_EQ(rows().size(), 3U);
}

class Verifying : public StoreRig, public testing::WithParamInterface<std::pair<const char*, const char*>> {};

TEST_P(Verifying, NamesAGameThatHasBeenTamperedWith) {
  const pb::Replay classic = golden_replay("classic");
  record_all({{.replay = classic, .ranked = true}, {.replay = golden_replay("match"), .rated = true}});
  sql(GetParam().first);
  std::map<std::string, std::string> faults;
  const Audit totals =
      audit(location, [&](const auto& game_id, const auto& fault) { faults[game_id] = fault; });
  EXPECT_EQ(totals.verified, 1);
  EXPECT_EQ(totals.failed, 1);
  EXPECT_THAT(faults[classic.game_id()], HasSubstr(GetParam().second));
}

INSTANTIATE_TEST_SUITE_P(
    Store, Verifying,
    testing::Values(std::pair("UPDATE seats SET lines = 999 WHERE game = 1", "stored result"),
                    std::pair("UPDATE scores SET sort_key = -999", "ranking"),
                    std::pair("UPDATE replays SET file = substr(file, 1, 50) WHERE game = 1", "cut off"),
                    std::pair("UPDATE replays SET file = (SELECT file FROM replays WHERE game = 2)",
                              "another game"),
                    std::pair("DELETE FROM replays WHERE game = 1", "missing")));

}  // namespace
}  // namespace tenwide::store
