#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "server/store/admin.hpp"
#include "server/store/store.hpp"
#include "tests/support/modes.hpp"
#include "tests/support/temp_folder.hpp"

namespace tenwide::store {

text::Name named(std::string_view name);
std::string secret_of(std::string_view name);
std::string numbered_id(int number);

/// With no seats yet. A higher `number` finishes later.
pb::Replay empty_replay(int number, const rules::SharedRuleset& mode);
/// A result with made-up events.
Record solo_record(int number, std::string_view name, int score,
                   const rules::SharedRuleset& mode = test::mode("classic"));
Record rated_record(int number, std::string_view winner, std::string_view loser);
Progress progress_of(int number, std::string_view name, std::uint32_t offset, std::string events);
/// A golden replay, which really plays to its result.
pb::Replay golden_replay(std::string_view name);

/// Runs SQL on a connection of its own, and returns the first value that it gives, if any.
std::string run_sql(const std::filesystem::path& file, const std::string& sql);

/// The error that `work` must throw.
StoreError refusal_of(const std::function<void()>& work);

/// The operator's acts, at the present time.
ActResult ban(const Location& location, const text::Name& name);
ActResult unban(const Location& location, const text::Name& name);
void remove_game(const Location& location, const std::string& game_id);
Approval approve(const Location& location, const std::string& game_id);

/// Where a new test's database is. It is in PostgreSQL if TENWIDE_TEST_ENGINE says "postgresql".
Location new_location(const std::filesystem::path& folder);

/// For a test of SQLite's file itself, in a suite that runs on both engines.
#define ONLY_ON_SQLITE() \
  if (location.shared()) GTEST_SKIP() << "it is about SQLite's file"

/// A store on a real database of either engine.
class StoreRig : public testing::Test {
 protected:
  StoreRig() { reopen(); }

  void reopen(Options options = {});
  /// Closes the store, and puts a golden database in its place.
  void use_golden(std::string_view name);
  /// Closes the store, drops what later schemas added, and empties the tables that they changed.
  void go_back_to_schema(int version);
  [[nodiscard]] std::filesystem::path file() const { return folder / kDatabaseName; }
  /// The names of its tables.
  [[nodiscard]] std::vector<std::string> tables() const;
  /// In any letter case: in SQLite's files, or in a row of PostgreSQL's.
  [[nodiscard]] bool holds_bytes(std::string_view bytes) const;
  /// As run_sql.
  std::string sql(const std::string& query) const;  // NOLINT(modernize-use-nodiscard)

  Claimed::Status claim(std::string_view name, std::string secret = "");
  /// Claims the names of its seats first.
  Recorded record(const Record& result);
  /// The same, in one transaction.
  std::vector<Recorded> record_all(const std::vector<Record>& results);
  bool checkpoint(std::vector<Progress> games);
  pb::Top top(const rules::SharedRuleset& mode, pb::View view = pb::VIEW_GAMES, std::string_view player = "");
  /// Each row as "name score".
  std::vector<std::string> rows(const rules::SharedRuleset& mode = test::mode("classic"),
                                pb::View view = pb::VIEW_GAMES, std::string_view player = "");
  /// As `name` sees it if `own`, and otherwise as everyone does. Throws if there is none.
  pb::Profile profile(std::string_view name, bool own = false, FindProfile request = {.limit = 100});
  /// Fetched in parts. Nothing if it is missing.
  std::optional<std::string> replay_file(const std::string& game_id);

  test::TempFolder folder;
  Location location = new_location(folder.path());
  std::optional<Store> store;
};

}  // namespace tenwide::store
