#include "server/store/personal_data.hpp"

#include <fmt/format.h>
#include <openssl/evp.h>

#include <nlohmann/json.hpp>

#include "common/replay/file.hpp"
#include "common/replay/playback.hpp"
#include "common/text/format.hpp"
#include "server/store/access.hpp"
#include "server/store/admin.hpp"
#include "server/store/players.hpp"
#include "server/store/season_admin.hpp"
#include "server/store/secrets.hpp"
#include "tests/server/store/rig.hpp"
#include "tests/support/acts.hpp"
#include "tests/support/process.hpp"

namespace tenwide::store {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

struct PersonalTable {
  const char* table;
  /// A condition that some of its rows meet for Zelda, and none once she is erased; or a column of bytes that
  /// has her name until then.
  const char* rows_of_player;
  const char* in_export;  ///< A JSON pointer to what they become.
};

/// Zelda is player 1, and her solo games are 1 and 2.
constexpr std::array kPersonalTables{
    PersonalTable{"players", "id = 1", "/claimed_at"},
    PersonalTable{"devices", "player = 1", "/devices"},
    PersonalTable{"codes", "player = 1", "/codes/0/kind"},
    PersonalTable{"released_names", "player = 1", "/former_names/0/name"},
    PersonalTable{"moderators", "player = 1", "/moderator_since"},
    PersonalTable{"sanctions", "player = 1 OR actor = 'Zelda'", "/sanctions/0/reason"},
    PersonalTable{"reports", "1 IN (player, reporter) OR game_id = '000000000000000000000001'",
                  "/reports_by/0/reason"},
    PersonalTable{"amendments", "subject = 'zelda' OR actor = 'Zelda'", "/acts_about/0/act"},
    PersonalTable{"games", "id = 1", "/games/0/game_id"},
    PersonalTable{"seats", "player = 1 OR name = 'Zelda'", "/games/0/score"},
    PersonalTable{"history", "player = 1", "/games/0/private"},
    PersonalTable{"replays", "file", "/games/0/replay"},
    PersonalTable{"replay_parts", "game = 1", "/games/0/replay"},
    PersonalTable{"spare_replays", "game = 1", "/games/0/replay"},
    PersonalTable{"old_results", "game = 2", "/games/1/game_id"},
    PersonalTable{"scores", "player = 1", "/games/0/season"},
    PersonalTable{"first_ranks", "game = 1", "/games/0/first_rank"},
    PersonalTable{"flags", "player = 1", "/games/1/flag"},
    PersonalTable{"careers", "player = 1", "/careers/0/solo_games"},
    PersonalTable{"ratings", "player = 1", "/ratings/0/rating"},
    PersonalTable{"season_ratings", "player = 1", "/season_ratings/0/season"},
    PersonalTable{"rating_terms", "(game, seat) IN (SELECT game, seat FROM seats WHERE player = 1)",
                  "/games/2/gave_up"},
    PersonalTable{"opponents", "player = 1", "/ratings/0/opponents"},
    PersonalTable{"meetings", "1 IN (low_player, high_player)", "/recent_meetings/0/at"},
    PersonalTable{"removed_games", "file", "/removed_games/0/replay"},
    PersonalTable{"removed_seats", "player = 1 OR name = 'Zelda'", "/removed_games/0/score"},
    PersonalTable{"journal", "entries", "/unfinished_games/0/time_ms"},
    PersonalTable{"live_games", "checkpoint", "/unfinished_games/0/time_ms"},
    PersonalTable{"event_chunks", "game_id = '000000000000000000000009'", "/unfinished_games/0/events"},
};

/// An order lasts only for seconds.
constexpr std::array kImpersonalTables{"invitations", "orders",  "probe",  "seasons",
                                       "settings",    "tallies", "totals", "unjudged"};
/// A cluster's own. Those that name players do so only while they are connected, and for a minute after.
constexpr std::array kClusterTables{"certificates",   "listings", "nodes",         "places",
                                    "revoked_epochs", "rooms",    "tenwide_schema"};

class PersonalData : public StoreRig {
 protected:
  static Record real_match(int number, const char* winner, const char* loser) {
    Record match{.replay = golden_replay("match"), .rated = true};
    match.replay.set_game_id(numbered_id(number));
    match.replay.set_finished_at_ms(empty_replay(number, test::mode("versus")).finished_at_ms());
    match.replay.mutable_seats(0)->mutable_standing()->set_name(winner);
    match.replay.mutable_seats(1)->mutable_standing()->set_name(loser);
    // Or its play would be flagged, and it would not be rated.
    for (pb::ReplaySeat& seat : *match.replay.mutable_seats()) seat.mutable_standing()->set_bot(true);
    return match;
  }

  void report(const char* reporter, const char* name, const std::string& game_id, const char* reason) {
    FileReport request{.reporter = named(reporter)};
    request.report.set_name(name);
    request.report.set_game_id(game_id);
    request.report.set_reason(reason);
    ASSERT_TRUE(std::get<ActDone>(*store->serve(request)).answer.has_done());
  }

  void act_as(const char* moderator, const pb::Moderate& act) {
    const pb::ServerMessage answer = std::get<ActDone>(*store->serve(DoAct{0, act, named(moderator)})).answer;
    ASSERT_TRUE(answer.has_moderated()) << answer.refusal().text();
  }

  void leave_zelda_in_every_table() {
    start_season(location, named("Spring"), 1);
    Record long_game = solo_record(1, "Zelda", 50);
    long_game.replay.mutable_seats(0)->set_events(std::string(70'000, 'e'));
    record_all({long_game, solo_record(2, "Zelda", 40), real_match(3, "Zelda", "Bob"),
                real_match(4, "Bob", "Zelda"), solo_record(5, "Zelda", 30), solo_record(6, "Bob", 20),
                solo_record(7, "Warden", 10), solo_record(8, "Spam", 1)});
    ASSERT_TRUE(
        checkpoint({progress_of(9, "Zelda", 0, std::string(600, 'z')), progress_of(10, "Bob", 0, "bob")}));
    for (const char* statement :
         {"INSERT INTO devices VALUES (1, 1, 'hash')", "INSERT INTO released_names VALUES ('sheik', 1)",
          "INSERT INTO flags VALUES (2, 0, 1, 1, TRUE)", "DELETE FROM spare_replays WHERE game = 2",
          "DELETE FROM replays WHERE game = 2", "INSERT INTO old_results VALUES (2)"}) {
      sql(statement);
    }
    store->serve(MakeCode{
        .name = named("Zelda"), .secret = secret_of("Zelda"), .kind = pb::CODE_RECOVERY, .code = {"CODE"}});
    set_moderator(location, named("Warden"), true, present_time());
    act_as("Warden", test::act_of(pb::Moderate::MUTE, "Zelda", "Zelda shouts"));
    act_as("Warden", test::act_of(pb::Moderate::REMOVE_GAME, numbered_id(4)));
    act_as("Warden", test::act_of(pb::Moderate::REMOVE_GAME, numbered_id(5), "Zelda asked"));
    set_moderator(location, named("Zelda"), true, present_time());
    act_as("Zelda", test::act_of(pb::Moderate::BAN, "Spam", "adverts"));
    report("Zelda", "Bob", "", "too good");
    report("Warden", "Zelda", "", "Zelda is rude");
    report("Warden", "", numbered_id(1), "Zelda is too fast");
  }

  nlohmann::json exported(const char* name) {
    export_player(location, named(name), folder / "out.json");
    return nlohmann::json::parse(test::contents_of(folder / "out.json"));
  }

  [[nodiscard]] std::string rows_of_zelda(const PersonalTable& known) const {
    std::string condition = known.rows_of_player;
    if (condition.find(' ') == std::string::npos)
      condition = location.shared() ? "position('Zelda' IN " + condition + ") > 0"
                                    : "instr(" + condition + ", CAST('Zelda' AS BLOB))";
    return sql(fmt::format("SELECT count(*) FROM {} WHERE {}", known.table, condition));
  }

  pb::Replay stored(int number) {
    return replay::from_file(replay_file(numbered_id(number)).value()).value();
  }
};

TEST_F(PersonalData, EveryTableIsKnownToExportAndErase) {
  std::vector<std::string> unknown = tables();
  std::vector<PersonalTable> personal;
  for (const PersonalTable& one : kPersonalTables) {
    if (std::erase(unknown, one.table) > 0) personal.push_back(one);
  }
  EXPECT_EQ(personal.size(), kPersonalTables.size() - 1) << "each engine has a journal of its own";
  for (const char* table : kImpersonalTables) std::erase(unknown, table);
  for (const char* table : kClusterTables) std::erase(unknown, table);
  EXPECT_THAT(unknown, IsEmpty())
      << "Decide what export.cpp and erase.cpp do with this table, and list it above.";

  leave_zelda_in_every_table();
  const nlohmann::json all = exported("Zelda");
  for (const PersonalTable& one : personal) {
    EXPECT_NE(rows_of_zelda(one), "0") << one.table;
    EXPECT_FALSE(all.at(nlohmann::json::json_pointer(one.in_export)).is_null()) << one.table;
  }
  erase_player(location, named("Zelda"));
  for (const PersonalTable& one : personal) EXPECT_EQ(rows_of_zelda(one), "0") << one.table;
}

TEST_F(PersonalData, AnExportHasWholeReplaysAndNothingThatExposesOthers) {
  leave_zelda_in_every_table();
  const nlohmann::json all = exported("zelda");
  EXPECT_EQ(all["name"], "Zelda");
  EXPECT_EQ(all["devices"], 2);
  EXPECT_EQ(all["games"].size(), 3U);
  EXPECT_TRUE(all["games"][1]["replay"].is_null());
  EXPECT_EQ(all["removed_games"].size(), 2U);
  EXPECT_EQ(all["unfinished_games"].size(), 1U);
  EXPECT_EQ(all["reports_about"].size(), 2U);
  EXPECT_EQ(all["acts_by"].size(), 1U);

  const std::string encoded = all["games"][0]["replay"];
  std::string decoded(encoded.size(), '\0');
  EVP_DecodeBlock(reinterpret_cast<unsigned char*>(decoded.data()),
                  reinterpret_cast<const unsigned char*>(encoded.data()), static_cast<int>(encoded.size()));
  EXPECT_TRUE(decoded.starts_with(replay_file(numbered_id(1)).value()));
  for (const char* hidden : {"Warden", "Spam", "sha256", "seed"})
    EXPECT_THAT(all.dump(), Not(HasSubstr(hidden)));
}

TEST_F(PersonalData, AnExportIsPrivateAndNeverReplacesTheDatabase) {
  using std::filesystem::perms;
  record(solo_record(1, "Zelda", 1));
  folder.write("out.json", "old");
  folder.write("out.json.partial", "left by a crash");
  EXPECT_THAT(refusal_of([&] { exported("Nobody"); }).what(), HasSubstr("nobody has the name Nobody"));
  EXPECT_EQ(test::contents_of(folder / "out.json"), "old");
  exported("Zelda");
  EXPECT_EQ(std::filesystem::status(folder / "out.json").permissions(),
            perms::owner_read | perms::owner_write);
  if (location.shared()) return;
  std::filesystem::create_symlink(file(), folder / "link");
  for (const char* target : {"tenwide.db", "tenwide.db-wal", "link"}) {
    EXPECT_THAT(refusal_of([&] { export_player(location, named("Zelda"), folder / target); }).what(),
                HasSubstr("it is the live database"));
  }
}

TEST_F(PersonalData, ErasingLeavesNoByteOfTheNameUnderARunningStore) {
  leave_zelda_in_every_table();
  const Erased erased = erase_player(location, named("ZELDA"));
  EXPECT_EQ(erased.games, 2);
  EXPECT_EQ(erased.seats, 1);
  EXPECT_NE(holds_bytes("zelda"), location.shared());
  EXPECT_NE(awaits_rewriting(location), location.shared());
  if (!location.shared()) rewrite_after_erasing(folder.path());
  EXPECT_FALSE(awaits_rewriting(location));

  // These were on their way.
  EXPECT_TRUE(checkpoint({progress_of(9, "Zelda", 600, "more"), progress_of(11, "Zelda", 0, "new"),
                          progress_of(10, "Bob", 3, "by")}));
  EXPECT_TRUE(std::get<Recorded>(*store->serve(solo_record(12, "Zelda", 99))).stored);
  store->serve(real_match(13, "Zelda", "Bob"));
  EXPECT_THAT(store->take_admin_changes()->erased_keys, ElementsAre("zelda"));
  EXPECT_FALSE(holds_bytes("zelda"));
  EXPECT_FALSE(holds_bytes("sheik"));
  EXPECT_TRUE(holds_bytes("bob"));
  EXPECT_THAT(rows(), ElementsAre("Bob 20", "Warden 10"));
  EXPECT_EQ(stored(13).seats(0).standing().name(), "(erased)");

  reopen();
  ASSERT_EQ(store->unfinished().size(), 1U);
  EXPECT_EQ(store->unfinished()[0].events.bytes, "bobby");
  EXPECT_EQ(claim("Zelda", "a new secret"), Claimed::Status::New);
  EXPECT_THAT(profile("Zelda", true).games(), IsEmpty());
}

TEST_F(PersonalData, GamesOnTheirWayDoNotGoToTheNextOwner) {
  record(solo_record(1, "Zelda", 1));
  claim("Bob");
  checkpoint({progress_of(2, "Zelda", 0, "old")});
  erase_player(location, named("Zelda"));
  const std::vector<Request> new_claim{Claim{.name = named("Zelda"), .secret = "a new secret"}};
  const std::vector<StoreResponse> answers = store->serve_all(new_claim);
  EXPECT_TRUE(std::holds_alternative<Claimed>(answers.back())) << "or the erasure would expel the new owner";
  EXPECT_THAT(std::get<AdminChanges>(answers.at(answers.size() - 2)).erased_keys, ElementsAre("zelda"));

  Progress unheard_of = progress_of(3, "Zelda", 0, "old");
  unheard_of.time = 60'000;
  checkpoint({progress_of(2, "Zelda", 0, "old"), unheard_of});
  EXPECT_THAT(store->unfinished(), IsEmpty());
  Record match = real_match(4, "Zelda", "Bob");
  match.replay.set_finished_at_ms(present_time());
  store->serve(match);
  store->serve(solo_record(2, "Zelda", 5));
  EXPECT_THAT(profile("Zelda", true).games(), IsEmpty());

  checkpoint({progress_of(5, "Zelda", 0, "new")});
  EXPECT_EQ(store->unfinished().size(), 1U);
  Record new_owners = solo_record(5, "Zelda", 7);
  new_owners.replay.set_finished_at_ms(present_time() + 1000);
  store->serve(new_owners);
  EXPECT_THAT(rows(), ElementsAre("Zelda 7"));
}

TEST_F(PersonalData, OpponentsKeepTheirMatchesWhichStillVerify) {
  start_season(location, named("Spring"), 1);
  record_all({real_match(1, "Zelda", "Bob"), real_match(2, "Bob", "Zelda")});
  const std::string rating = fmt::format("Bob {}", profile("Bob").summaries(0).rating());
  remove_game(location, numbered_id(2));
  erase_player(location, named("Zelda"));
  EXPECT_THAT(rows(test::mode("versus")), ElementsAre("Bob 1338"));
  moderate(location, test::act_of(pb::Moderate::RESTORE_GAME, numbered_id(2)), present_time());
  EXPECT_THAT(rows(test::mode("versus")), ElementsAre(rating));

  const pb::Profile bob = profile("Bob");
  EXPECT_EQ(bob.summaries(0).wins() + bob.summaries(0).losses(), 2U);
  EXPECT_EQ(bob.games(1).opponent(), "");
  EXPECT_EQ(bob.games(1).rating_change(), -162);
  EXPECT_EQ(audit(location, [](const auto&, const auto& fault) { ADD_FAILURE() << fault; }).verified, 2);
  EXPECT_EQ(stored(2).seats(1).standing().name(), "(erased)");
  EXPECT_THAT(*replay_file(numbered_id(1)), testing::StartsWith("TWREPLAY\x01"));
  EXPECT_EQ(claim("(Erased)"), Claimed::Status::Taken);

  remove_game(location, numbered_id(2));
  EXPECT_THAT(rows(test::mode("versus")), ElementsAre("Bob 1338"));
  EXPECT_EQ(sql("SELECT (SELECT count(*) FROM ratings) + (SELECT count(*) FROM season_ratings)"), "2");
  EXPECT_EQ(erase_player(location, named("Bob")).games, 1);
  EXPECT_EQ(sql("SELECT (SELECT count(*) FROM removed_games) + spare_bytes FROM totals"), "0");
}

TEST_F(PersonalData, ABanStaysWithItsTerms) {
  record(solo_record(1, "Zelda", 1));
  moderate(location, test::act_of(pb::Moderate::BAN, "Zelda", "cheating", 3'600'000), present_time());
  EXPECT_TRUE(erase_player(location, named("Zelda")).banned);
  const auto refused =
      std::get<Claimed>(*store->serve(Claim{.name = named("Zelda"), .secret = secret_of("Zelda")}));
  EXPECT_EQ(refused.status, Claimed::Status::Banned);
  EXPECT_FALSE(refused.proved);
  EXPECT_EQ(refused.ban.reason, "cheating");
  EXPECT_GT(refused.ban.until_ms, 0);
  unban(location, named("Zelda"));
  EXPECT_EQ(claim("Zelda", "a new secret"), Claimed::Status::New);
  EXPECT_THAT(rows(), IsEmpty());
}

TEST_F(PersonalData, ARetiredNameIsAPlayerOfItsOwn) {
  record(solo_record(1, "Zelda", 1));
  release(location, named("Zelda"));
  EXPECT_THAT(refusal_of([&] { erase_player(location, named("Zelda")); }).what(), HasSubstr("under Zelda~1"));
  record(solo_record(2, "Zelda", 2));
  release(location, named("Zelda"));
  record(solo_record(3, "Zelda", 3));
  store->take_admin_changes();

  erase_player(location, named("Zelda~2"));
  EXPECT_THAT(store->take_admin_changes()->erased_keys, IsEmpty()) << "the name is someone else's now";
  EXPECT_THAT(rows(), ElementsAre("Zelda 3", "Zelda~1 1"));
  EXPECT_THAT(erase_player(location, named("Zelda")).earlier_holders, ElementsAre("Zelda~1"));
  erase_player(location, named("Zelda~1"));
  if (!location.shared()) rewrite_after_erasing(folder.path());
  EXPECT_FALSE(holds_bytes("zelda"));
}

}  // namespace
}  // namespace tenwide::store
