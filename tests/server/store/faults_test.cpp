#include <SQLiteCpp/SQLiteCpp.h>

#include <algorithm>
#include <mutex>

#include "server/store/admin.hpp"
#include "server/store/worker.hpp"
#include "tests/server/store/rig.hpp"
#include "tests/support/process.hpp"

namespace tenwide::store {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

using Faults = StoreRig;

SQLite::Database holding_the_lock(const std::filesystem::path& file) {
  SQLite::Database other(file.c_str(), SQLite::OPEN_READWRITE, 10'000);
  other.exec("BEGIN EXCLUSIVE");
  return other;
}

TEST_F(Faults, ALockedDatabaseIsStillReadAndIsWrittenOnceFree) {
  std::vector<std::string> log;
  reopen({.lock_wait_ms = 1, .log = [&](std::string_view line) { log.emplace_back(line); }});
  record(solo_record(1, "Ada", 5));
  checkpoint({progress_of(3, "Ada", 0, "unwanted")});
  SQLite::Database other = holding_the_lock(file());

  EXPECT_FALSE(record(solo_record(2, "Ada", 7)).stored);
  EXPECT_FALSE(checkpoint({progress_of(4, "Ada", 0, "x")}));
  EXPECT_TRUE(store->failing());
  EXPECT_TRUE(record(solo_record(1, "Ada", 5)).stored);
  EXPECT_EQ(claim("Ada"), Claimed::Status::Known);
  EXPECT_EQ(claim("Bob"), Claimed::Status::Unavailable);
  EXPECT_THAT(rows(), ElementsAre("Ada 5"));
  store->serve(Forget{numbered_id(3)});

  other.exec("ROLLBACK");
  EXPECT_EQ(record(solo_record(2, "Ada", 7)).rank, 1U);
  EXPECT_FALSE(store->failing());
  EXPECT_THAT(log, ElementsAre(HasSubstr("locked"), HasSubstr("written again")));
  reopen();
  EXPECT_THAT(store->unfinished(), IsEmpty());
}

TEST_F(Faults, AFullDiskLosesNothingThatWasReportedStored) {
  reopen({.most_pages = std::stoi(run_sql(file(), "PRAGMA page_count")) + 10});
  checkpoint({progress_of(1, "Ada", 0, std::string(600, 'a'))});
  Record large = solo_record(1, "Ada", 9);
  large.events_offset = 600;
  large.replay.mutable_seats(0)->set_events(std::string(100'000, 'b'));
  EXPECT_FALSE(record(large).stored);
  EXPECT_FALSE(checkpoint({progress_of(1, "Ada", 600, std::string(100'000, 'b'))}));
  store->serve(Forget{numbered_id(9)});
  EXPECT_TRUE(store->failing());
  EXPECT_THAT(rows(), IsEmpty());
  EXPECT_EQ(store->unfinished().at(0).events.bytes, std::string(600, 'a'));
  EXPECT_TRUE(record(solo_record(2, "Bob", 1)).stored);

  reopen();
  EXPECT_EQ(record(large).rank, 1U);
  EXPECT_THAT(rows(), ElementsAre("Ada 9", "Bob 1"));
  EXPECT_GT(replay_file(numbered_id(1))->size(), 100'600U);
}

TEST_F(Faults, AResultThatCannotBeReadIsNotCalledMissing) {
  const auto find = [&] { return std::get<ResultFound>(*store->serve(FindResult{1, numbered_id(1)})); };
  EXPECT_FALSE(find().unavailable);
  run_sql(file(), "DROP TABLE first_ranks");
  EXPECT_TRUE(find().unavailable);
}

std::vector<bool> health_in(const std::vector<StoreResponse>& events) {
  std::vector<bool> failing;
  for (const StoreResponse& event : events) {
    if (const auto* health = std::get_if<Health>(&event)) failing.push_back(health->failing);
  }
  return failing;
}

TEST_F(Faults, OfEveryKindOfWriteAreReportedOnceAndEndByThemselves) {
  reopen({.lock_wait_ms = 1});
  checkpoint({progress_of(3, "Ada", 0, "unwanted")});
  const std::vector<Request> writes{Claim{1, named("Bob"), "secret"}, solo_record(1, "Ada", 5),
                                    Checkpoint{.games = {progress_of(2, "Ada", 0, "x")}},
                                    Forget{numbered_id(3)}};
  for (const Request& write : writes) {
    SQLite::Database other = holding_the_lock(file());
    EXPECT_THAT(health_in(store->serve_all({&write, 1})), ElementsAre(true));
    EXPECT_THAT(health_in(store->serve_all({})), IsEmpty());
    other.exec("ROLLBACK");
    EXPECT_THAT(health_in(store->serve_all({})), ElementsAre(false));
  }
  EXPECT_THAT(store->unfinished(), IsEmpty());
  EXPECT_EQ(run_sql(file(), "SELECT count(*) FROM probe"), "0");
}

TEST_F(Faults, LastWhileADiskTakesOnlySmallWrites) {
  reopen({.most_pages = std::stoi(run_sql(file(), "PRAGMA page_count")) + 100});
  Record large = solo_record(1, "Ada", 9);
  large.replay.mutable_seats(0)->set_events(std::string(1'000'000, 'b'));
  EXPECT_FALSE(record(large).stored);
  EXPECT_EQ(claim("Bob"), Claimed::Status::New);
  EXPECT_THAT(health_in(store->serve_all({})), IsEmpty());
  EXPECT_TRUE(store->failing());
}

class Working : public StoreRig {
 protected:
  Working() {
    claim("Ada");
    worker.emplace(std::move(*store), [this](const std::vector<StoreResponse>& events) {
      const std::lock_guard lock(mutex_);
      heard_.insert(heard_.end(), events.begin(), events.end());
    });
  }
  ~Working() override { worker.reset(); }

  template <typename Kind>
  std::vector<Kind> await(std::size_t count) {
    std::vector<Kind> found;
    EXPECT_TRUE(test::eventually([&] {
      const std::lock_guard lock(mutex_);
      found.clear();
      for (const StoreResponse& event : heard_) {
        if (const auto* wanted = std::get_if<Kind>(&event)) found.push_back(*wanted);
      }
      return found.size() >= count;
    }));
    return found;
  }

  std::optional<Worker> worker;

 private:
  std::mutex mutex_;
  std::vector<StoreResponse> heard_;
};

TEST_F(Working, AnswersInOrderAndOnlyOnceCommitted) {
  for (int number = 1; number <= 200; ++number) worker->ask(solo_record(number, "Ada", 1));
  const std::vector<Recorded> answers = await<Recorded>(200);
  EXPECT_EQ(run_sql(file(), "SELECT count(*) FROM games"), "200");
  for (std::size_t at = 0; at < answers.size(); ++at) EXPECT_EQ(answers[at].rank, at + 1);
}

TEST_F(Working, ServesReadsBehindThousandsOfFailingWrites) {
  const SQLite::Database other = holding_the_lock(file());
  for (int number = 1; number <= 2000; ++number) worker->ask(solo_record(number, "Ada", 1));
  worker->ask(FindTop{});
  EXPECT_TRUE(await<TopFound>(1).at(0).top);
  EXPECT_TRUE(std::ranges::none_of(await<Recorded>(2000), &Recorded::stored));
}

TEST_F(Working, TellsOfAnOperatorsChangeUnasked) {
  ban(folder.path(), named("Ada"));
  EXPECT_THAT(await<AdminChanges>(1).at(0).banned, ElementsAre(testing::Key("ada")));
}

TEST_F(Working, TellsOfItsHealthUnasked) {
  SQLite::Database other = holding_the_lock(file());
  worker->ask(Claim{1, named("Bob"), "secret"});
  EXPECT_TRUE(await<Health>(1).at(0).failing);
  other.exec("ROLLBACK");
  EXPECT_FALSE(await<Health>(2).at(1).failing);
}

class Stopping : public Working {
 protected:
  void stop_and_reopen(SQLite::Database& locker) {
    const std::jthread unlocker([&] {
      std::this_thread::sleep_for(std::chrono::milliseconds(600));  // Longer than one wait for the lock.
      locker.exec("ROLLBACK");
    });
    EXPECT_TRUE(worker->stop());
    worker.reset();
    reopen();
  }
};

TEST_F(Stopping, StoresTheLastRequestsOnceALockIsFree) {
  SQLite::Database other = holding_the_lock(file());
  worker->hold();
  worker->ask(Checkpoint{.games = {progress_of(1, "Ada", 0, "last")}});
  stop_and_reopen(other);
  EXPECT_EQ(store->unfinished().size(), 1U);
}

TEST_F(Stopping, StoresARefusedResultThatNobodyAskedForAgain) {
  SQLite::Database other = holding_the_lock(file());
  worker->ask(solo_record(1, "Ada", 5));
  ASSERT_FALSE(await<Recorded>(1).at(0).stored);
  stop_and_reopen(other);
  EXPECT_THAT(rows(), ElementsAre("Ada 5"));
}

TEST_F(Stopping, ForgetsAGameThatCouldNotBeForgottenBefore) {
  worker->ask(Checkpoint{.games = {progress_of(1, "Ada", 0, "given up")}});
  await<Checkpointed>(1);
  SQLite::Database other = holding_the_lock(file());
  worker->ask(Forget{numbered_id(1)});
  await<Health>(1);
  stop_and_reopen(other);
  EXPECT_THAT(store->unfinished(), IsEmpty());
}

TEST_F(Working, SaysAtItsStopThatAnEarlierResultWasNeverStored) {
  Record torn = solo_record(1, "Ada", 4);
  torn.events_offset = 10;
  worker->ask(torn);
  await<Recorded>(1);
  EXPECT_FALSE(worker->stop());
}

}  // namespace
}  // namespace tenwide::store
