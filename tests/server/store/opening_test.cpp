#include "server/store/admin.hpp"
#include "server/store/sqlite/migrations.hpp"
#include "tests/server/store/rig.hpp"
#include "tests/support/modes.hpp"

namespace tenwide::store {
namespace {

using testing::HasSubstr;

class Opening : public StoreRig {
 protected:
  Opening() {
    record(solo_record(1, "Ada", 5));
    store.reset();
  }

  void expect_refused(StoreFault fault) {
    const std::string before = test::contents_of(file());
    const StoreError error = refusal_of([&] { reopen(); });
    EXPECT_EQ(error.fault(), fault) << error.what();
    EXPECT_THAT(error.what(), HasSubstr(file().string()));
    EXPECT_TRUE(test::contents_of(file()) == before);
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
  }
};

TEST_F(Opening, MakesAPrivateVersionedDatabaseInANewFolder) {
  const Store fresh(folder / "a b?#%/c");
  const auto made = folder / "a b?#%/c/tenwide.db";
  EXPECT_EQ(run_sql(made, "PRAGMA user_version"), std::to_string(kMigrations.size()));
  EXPECT_EQ(run_sql(made, "PRAGMA journal_mode"), "wal");
  using std::filesystem::perms;
  EXPECT_EQ(std::filesystem::status(made).permissions(), perms::owner_read | perms::owner_write);
}

TEST_F(Opening, RefusesANewerDatabase) {
  run_sql(file(), "PRAGMA user_version = 99");
  expect_refused(StoreFault::Newer);
  EXPECT_EQ(refusal_of([&] { ban(folder.path(), named("Ada")); }).fault(), StoreFault::Newer);
}

TEST_F(Opening, LeavesTheLogOfARefusedDatabaseUnapplied) {
  reopen();
  run_sql(file(), "PRAGMA user_version = 99");
  const test::TempFolder crashed;
  const std::string log = test::contents_of(folder / "tenwide.db-wal");
  const std::string pages = test::contents_of(file());
  crashed.write("tenwide.db", pages);
  crashed.write("tenwide.db-wal", log);
  EXPECT_EQ(refusal_of([&] { const Store refused(crashed.path()); }).fault(), StoreFault::Newer);
  EXPECT_TRUE(test::contents_of(crashed / "tenwide.db") == pages);
  EXPECT_TRUE(test::contents_of(crashed / "tenwide.db-wal") == log);
}

TEST_F(Opening, RefusesARestoredBackupBesideTheLogOfACrash) {
  const test::TempFolder restored;
  back_up(folder.path(), restored / kDatabaseName);
  reopen();
  record(solo_record(2, "Bob", 1));
  const auto log = restored.write("tenwide.db-wal", test::contents_of(folder / "tenwide.db-wal"));
  EXPECT_THAT(refusal_of([&] { const Store refused(restored.path()); }).what(), HasSubstr(log.string()));
  std::filesystem::remove(log);
  const Store accepted(restored.path());
  EXPECT_EQ(run_sql(restored / kDatabaseName, "SELECT count(*) FROM games"), "1");
}

TEST_F(Opening, RefusesAnotherProgramsDatabase) {
  std::filesystem::remove(file());
  run_sql(file(), "CREATE TABLE recipes (name)");
  expect_refused(StoreFault::Foreign);
}

TEST_F(Opening, RefusesWhatIsNoDatabase) {
  for (const std::size_t size : {1, 100, 9000}) {
    folder.write(kDatabaseName, std::string(size, 'x'));
    expect_refused(StoreFault::Damaged);
  }
}

TEST_F(Opening, RefusesADatabaseThatIsCutOff) {
  std::filesystem::resize_file(file(), std::filesystem::file_size(file()) / 2);
  expect_refused(StoreFault::Damaged);
}

TEST_F(Opening, RefusesADatabaseWithAnyPageOverwritten) {
  const std::string whole = test::contents_of(file());
  for (std::size_t at = 0; at < whole.size(); at += 4096) {
    folder.write(kDatabaseName, std::string(whole).replace(at, 4096, 4096, '\x55'));
    expect_refused(StoreFault::Damaged);
  }
}

TEST_F(Opening, RefusesADatabaseThatLacksATable) {
  run_sql(file(), "DROP TABLE replays");
  expect_refused(StoreFault::Damaged);
}

TEST_F(Opening, RefusesAJournalThatCannotBeRead) {
  run_sql(file(), "INSERT INTO journal VALUES (1, x'0140')");
  expect_refused(StoreFault::Damaged);
}

TEST_F(Opening, RefusesASecondServerUntilTheFirstHasGone) {
  reopen();
  const StoreError error = refusal_of([&] { const Store second(folder / "."); });
  EXPECT_EQ(error.fault(), StoreFault::InUse);
  EXPECT_THAT(error.what(), HasSubstr(folder.path().string()));
  reopen();
  EXPECT_THAT(rows(), testing::ElementsAre("Ada 5"));
}

TEST_F(Opening, SaysWhyAFolderCannotBeUsed) {
  EXPECT_THAT(refusal_of([&] { const Store none(file() / "below"); }).what(), HasSubstr("Not a directory"));
}

using Names = StoreRig;

TEST_F(Names, BelongToTheirFirstSecretInEverySpelling) {
  EXPECT_EQ(claim("Zoë", "first secret"), Claimed::Status::New);
  reopen();
  EXPECT_EQ(claim("ZOE\u0308", "second secret"), Claimed::Status::Taken);
  const auto known = std::get<Claimed>(*store->serve(Claim{7, named("zoË"), "first secret", false}));
  EXPECT_EQ(known.status, Claimed::Status::Known);
  EXPECT_EQ(known.request_id, 7U);
  EXPECT_EQ(known.shown, "Zoë");
}

TEST_F(Names, AreNotClaimedPastTheLimitOnNewOnes) {
  EXPECT_EQ(std::get<Claimed>(*store->serve(Claim{1, named("Ada"), "one", false})).status,
            Claimed::Status::NewRefused);
  EXPECT_EQ(claim("Ada", "two"), Claimed::Status::New);
}

TEST_F(Names, KeepOnlyAHashOfTheSecret) {
  ONLY_ON_SQLITE();
  claim("Ada", "abc");
  claim("Bob");
  store.reset();
  EXPECT_EQ(test::contents_of(file()).find(secret_of("Bob")), std::string::npos);
  EXPECT_EQ(run_sql(file(), "SELECT hex(secret_sha256) FROM players WHERE key = 'ada'"),
            "BA7816BF8F01CFEA414140DE5DAE2223B00361A396177A9CB410FF61F20015AD");
}

TEST_F(Names, StayTextInSql) {
  record(solo_record(1, "'; DROP TABLE x;--", 3));
  record(solo_record(2, "007", 2));
  EXPECT_THAT(rows(), testing::ElementsAre("'; DROP TABLE x;-- 3", "007 2"));
  EXPECT_THAT(rows(test::mode("classic"), pb::VIEW_GAMES, "%"), testing::IsEmpty());
}

}  // namespace
}  // namespace tenwide::store
