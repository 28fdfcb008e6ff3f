#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/format.h>

#include "common/replay/file.hpp"
#include "server/store/admin.hpp"
#include "server/store/review.hpp"
#include "server/store/sqlite/folder_lock.hpp"
#include "server/store/sqlite/migrations.hpp"
#include "tests/server/store/rig.hpp"
#include "tests/server/store/script.hpp"
#include "tests/support/modes.hpp"

namespace tenwide::store {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// The golden database of schema 1, with no server on it.
class OldDatabase : public StoreRig {
 protected:
  OldDatabase() { use_golden("schema-1.db"); }

  /// Adds a game as schema 1 holds it. In a rated match, 10 points go to the first seat.
  void add(const Record& record) {
    const pb::Replay& replay = record.replay;
    SQLite::Database database(file().c_str(), SQLite::OPEN_READWRITE);
    const std::string_view mode = record.rated ? "versus" : "marathon";
    database.exec(fmt::format("INSERT INTO games VALUES (NULL, '{}', '{}', 1, {}, 0)", replay.game_id(), mode,
                              replay.finished_at_ms()));
    const std::int64_t game = database.getLastInsertRowid();
    const std::string bytes = replay::to_file(replay);
    SQLite::Statement insert(database, fmt::format("INSERT INTO replays VALUES ({}, ?)", game));
    insert.bind(1, bytes.data(), static_cast<int>(bytes.size()));
    insert.exec();
    for (int seat = 0; seat < replay.seats_size(); ++seat) {
      const pb::Standing& own = replay.seats(seat).standing();
      const std::string player = fmt::format("(SELECT id FROM players WHERE name = '{}')", own.name());
      const int change = seat == 0 ? 10 : -10;
      database.exec(fmt::format(
          "INSERT OR IGNORE INTO players VALUES (NULL, lower('{0}'), '{0}', NULL, 1, 0)", own.name()));
      database.exec(
          fmt::format("INSERT INTO seats VALUES ({}, {}, {}, '{}', 0, {}, {}, {}, {}, {}, {}, {}, {})", game,
                      seat, player, own.name(), own.place(), static_cast<int>(own.ending()), own.lines(),
                      own.score(), own.attack(), own.pieces(), own.time_ms(),
                      record.rated ? fmt::format("1500, {}", 1500 + change) : "NULL, NULL"));
      database.exec(
          record.rated
              ? fmt::format("INSERT INTO ratings VALUES ({0}, 'versus', 1, 1500 + {1}, 200, 0.06, {2})"
                            " ON CONFLICT DO UPDATE SET rating = rating + {1}, game = {2}",
                            player, change, game)
              : fmt::format("INSERT INTO scores VALUES ({}, 'marathon', 1, 0, {}, -{}, {}, 0, 1, 1)", game,
                            player, own.score(), replay.finished_at_ms()));
    }
  }

  /// Of the games that the test added.
  std::vector<std::string> listed() {
    std::vector<std::string> lines;
    for (const Suspect& suspect : suspects(folder.path())) {
      if (suspect.game_id.starts_with("0000000000"))
        lines.push_back(suspect.name + (suspect.flagged ? " flagged" : ""));
    }
    return lines;
  }
};

TEST_F(OldDatabase, IsVerifiedReviewedAndBackedUpAsItIs) {
  const std::string before = test::contents_of(file());
  const test::TempFolder backups;
  EXPECT_EQ(audit(folder.path(), {}).verified, 4);
  EXPECT_THAT(listed(), IsEmpty());
  EXPECT_EQ(back_up(folder.path(), backups / "copy.db"), 4);
  const std::string copy = test::contents_of(backups / "copy.db");
  EXPECT_EQ(audit_file(backups / "copy.db", {}).verified, 4);
  EXPECT_EQ(refusal_of([&] { approve(folder.path(), numbered_id(1)); }).fault(), StoreFault::Missing);
  EXPECT_TRUE(test::contents_of(file()) == before);
  EXPECT_TRUE(test::contents_of(backups / "copy.db") == copy);
}

TEST_F(OldDatabase, IsMigratedByACommandButNotUnderAServer) {
  {
    const FolderLock old_server(folder.path());
    EXPECT_THAT(refusal_of([&] { ban(folder.path(), named("Ada")); }).what(), HasSubstr("older version"));
  }
  EXPECT_EQ(ban(folder.path(), named("Ada")).games, 1);
  EXPECT_EQ(run_sql(file(), "PRAGMA user_version"), std::to_string(kMigrations.size()));
}

TEST_F(OldDatabase, HasItsLongReplaysSplit) {
  Record long_game = solo_record(1, "Long", 1, test::mode("marathon"));
  for (int number = 0; number < 50'000; ++number)
    *long_game.replay.mutable_seats(0)->mutable_events() += std::to_string(number);
  add(long_game);
  reopen();
  EXPECT_TRUE(replay_file(numbered_id(1)) == replay::to_file(long_game.replay));
  EXPECT_EQ(run_sql(file(), "SELECT max(length(file)) FROM replays"), "65536");
}

TEST_F(OldDatabase, HasRatingsSettledByItsRealMatchesAlone) {
  int number = 0;
  for (const char* opponent : {"One", "Two", "Three"}) {
    add(rated_record(++number, opponent, "Regular"));
    add(scripted_match(++number, "Farmer", {.pieces = 1}, opponent, {.pieces = 0}));
  }
  reopen();
  const pb::Top ratings = top(test::mode("versus"));
  EXPECT_EQ(ratings.entries(0).name(), "Regular");
  for (const pb::Top::Entry& entry : ratings.entries()) EXPECT_EQ(entry.provisional(), entry.rank() > 1);
  EXPECT_EQ(run_sql(file(), "SELECT count(*) FROM meetings WHERE game > 4"), "6");
}

TEST_F(OldDatabase, HasItsScriptedGamesFoundFlaggedAndApproved) {
  add(scripted_game(1, "Script", {.drop_delay = always(0)}));
  add(scripted_game(2, "Person", {}));
  add(scripted_game(3, "Vouched", hasty_script()));
  add(scripted_match(4, "Cheat", hasty_script(), "Victim", {.pieces = 12}));
  EXPECT_THAT(listed(), ElementsAre("Script", "Vouched", "Cheat"));
  reopen();
  EXPECT_EQ(approve(folder.path(), numbered_id(3)), Approval::Ranked);
  EXPECT_EQ(rows(test::mode("marathon")).size(), 3U);

  EXPECT_GE(flag_suspects(folder.path(), suspects(folder.path())).unrated_matches, 1);
  EXPECT_THAT(listed(), ElementsAre("Script flagged", "Cheat flagged"));
  EXPECT_THAT(rows(test::mode("marathon")),
              testing::UnorderedElementsAre(HasSubstr("Person"), HasSubstr("Vouched")));
  EXPECT_TRUE(top(test::mode("marathon"), pb::VIEW_GAMES, "Script").entries().at(0).flagged());
  EXPECT_THAT(rows(test::mode("versus"), pb::VIEW_GAMES, "Cheat"), IsEmpty());
  EXPECT_EQ(run_sql(file(), "SELECT rating FROM ratings JOIN players ON id = player WHERE name = 'Victim'"),
            "1500.0");
  EXPECT_EQ(flag_suspects(folder.path(), suspects(folder.path())).games, 0);
  EXPECT_EQ(
      audit(folder.path(), [](const auto& id, const auto& fault) { ADD_FAILURE() << id << fault; }).verified,
      8);

  EXPECT_EQ(approve(folder.path(), numbered_id(4)), Approval::Rated);
  EXPECT_THAT(listed(), ElementsAre("Script flagged"));
}

TEST_F(OldDatabase, HasAGameWithoutAReplayJudgedByItsSpeed) {
  add(scripted_game(1, "Script", hasty_script()));
  run_sql(file(), "DELETE FROM replays WHERE game > 4");
  EXPECT_THAT(listed(), ElementsAre("Script"));
}

}  // namespace
}  // namespace tenwide::store
