#include "tests/server/simulation/faulty_database.hpp"

#include <SQLiteCpp/Statement.h>

#include "common/replay/file.hpp"

namespace tenwide::test {

FaultyDatabase::FaultyDatabase() {
  reopen();
}

void FaultyDatabase::set_fault(Fault fault) {
  if (fault_ == Fault::Locked) outsider_->exec("ROLLBACK");
  if (fault_ == Fault::NoResults) outsider_->exec("DROP TRIGGER no_results");
  if (fault_ == Fault::Unreadable) outsider_->exec("ALTER TABLE seats RENAME lost TO rating_after");
  fault_ = fault;
  if (fault == Fault::Locked) outsider_->exec("BEGIN IMMEDIATE");
  if (fault == Fault::NoResults) {
    outsider_->exec("CREATE TRIGGER no_results BEFORE INSERT ON games BEGIN SELECT RAISE(FAIL, 'full'); END");
  }
  if (fault == Fault::Unreadable) outsider_->exec("ALTER TABLE seats RENAME rating_after TO lost");
}

void FaultyDatabase::reopen() {
  store_.reset();
  set_fault(Fault::None);
  store_.emplace(folder_.path(), store::Options{.lock_wait_ms = 0});
  outsider_.emplace((folder_.path() / store::kDatabaseName).string(), SQLite::OPEN_READWRITE);
}

bool FaultyDatabase::holds(const std::string& game_id) {
  SQLite::Statement query(*outsider_, "SELECT 1 FROM games WHERE game_id = ?");
  query.bind(1, game_id);
  return query.executeStep();
}

pb::Replay FaultyDatabase::replay_of(const std::string& game_id) {
  const auto answer = store_->serve(store::FindReplay{.game_id = game_id, .most = replay::kMaxFileBytes});
  return replay::from_file(std::get<store::ReplayFound>(answer.value()).part.data()).value();
}

}  // namespace tenwide::test
