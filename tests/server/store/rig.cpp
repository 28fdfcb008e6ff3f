#include "tests/server/store/rig.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <sstream>

#include "common/replay/file.hpp"
#include "common/replay/playback.hpp"
#include "common/wire/values.hpp"
#include "server/store/players.hpp"
#include "server/store/sqlite/migrations.hpp"
#include "tests/support/acts.hpp"
#include "tests/support/modes.hpp"
#include "tests/support/private_postgres.hpp"

namespace tenwide::store {
namespace {

pb::Standing& add_seat(pb::Replay& replay, std::string_view name) {
  pb::ReplaySeat& seat = *replay.add_seats();
  seat.set_events("events");
  seat.mutable_standing()->set_name(std::string(name));
  seat.mutable_standing()->set_place(replay.seats_size());
  return *seat.mutable_standing();
}

}  // namespace

text::Name named(std::string_view name) {
  return text::parse_name(name).value();
}

std::string secret_of(std::string_view name) {
  return "the long secret of " + named(name).key;
}

std::string numbered_id(int number) {
  return fmt::format("{:024x}", number);
}

pb::Replay empty_replay(int number, const rules::SharedRuleset& mode) {
  pb::Replay replay;
  replay::set_ruleset(replay, *mode);
  replay.set_seed(std::string(wire::kSeedBytes, 's'));
  replay.set_game_id(numbered_id(number));
  replay.set_finished_at_ms(1'800'000'000'000 + number);
  return replay;
}

Record solo_record(int number, std::string_view name, int score, const rules::SharedRuleset& mode) {
  Record record{.replay = empty_replay(number, mode), .ranked = true};
  pb::Standing& standing = add_seat(record.replay, name);
  standing.set_score(score);
  standing.set_lines(score);
  standing.set_time_ms(score);
  standing.set_ending(mode->ranking == rules::Ranking::ShortestTime ? pb::ENDING_GOAL
                                                                    : pb::ENDING_TOPPED_OUT);
  return record;
}

Record rated_record(int number, std::string_view winner, std::string_view loser) {
  Record record{.replay = empty_replay(number, test::mode("versus")), .rated = true};
  add_seat(record.replay, winner).set_lines(7);
  add_seat(record.replay, loser).set_lines(3);
  return record;
}

Progress progress_of(int number, std::string_view name, std::uint32_t offset, std::string events) {
  return {.game_id = numbered_id(number),
          .name = named(name),
          .mode = {"classic", 1},
          .events = {offset, std::move(events)}};
}

pb::Replay golden_replay(std::string_view name) {
  return replay::from_file(test::contents_of(test::data_file(fmt::format("golden/{}.twreplay", name))))
      .value();
}

std::string run_sql(const std::filesystem::path& file, const std::string& sql) {
  SQLite::Database database(file.c_str(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE, 10'000);
  SQLite::Statement statement(database, sql);
  return statement.executeStep() ? statement.getColumn(0).getString() : "";
}

StoreError refusal_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const StoreError& error) {
    return error;
  }
  throw std::logic_error("nothing was refused");
}

ActResult ban(const Location& location, const text::Name& name) {
  return moderate(location, test::act_of(pb::Moderate::BAN, name.shown), present_time());
}

ActResult unban(const Location& location, const text::Name& name) {
  return moderate(location, test::act_of(pb::Moderate::UNBAN, name.shown), present_time());
}

void remove_game(const Location& location, const std::string& game_id) {
  moderate(location, test::act_of(pb::Moderate::REMOVE_GAME, game_id), present_time());
}

Approval approve(const Location& location, const std::string& game_id) {
  return moderate(location, test::act_of(pb::Moderate::APPROVE, game_id), present_time()).approval;
}

Location new_location(const std::filesystem::path& folder) {
  const char* const engine = std::getenv("TENWIDE_TEST_ENGINE");
  if (engine == nullptr || std::string_view(engine) != "postgresql") return folder;
  static test::PrivatePostgres postgres;
  make_database(postgres.url());
  return {folder, postgres.new_database("postgres")};
}

std::string StoreRig::sql(const std::string& query) const {
  return location.shared() ? test::run_postgres_sql(location.url, query) : run_sql(file(), query);
}

std::vector<std::string> StoreRig::tables() const {
  std::istringstream names(
      sql(location.shared() ? "SELECT string_agg(tablename, ' ') FROM pg_tables WHERE schemaname = 'public'"
                            : "SELECT group_concat(name, ' ') FROM sqlite_schema WHERE type = 'table'"
                              " AND name != 'sqlite_sequence'"));
  return {std::istream_iterator<std::string>(names), {}};
}

bool StoreRig::holds_bytes(std::string_view bytes) const {
  if (!location.shared()) {
    // Another process reads them, since closing them here would drop the store's locks.
    return test::run({"grep", "-qaiF", std::string(bytes), file(), file().string() + "-wal"}).status == 0;
  }
  return std::ranges::any_of(tables(), [&](const std::string& table) {
    return !sql(fmt::format(
                    "SET bytea_output = escape; SELECT 1 FROM {} whole WHERE whole::text ILIKE '%{}%'", table,
                    bytes))
                .empty();
  });
}

void StoreRig::reopen(Options options) {
  store.reset();
  store.emplace(location, std::move(options));
}

void StoreRig::use_golden(std::string_view name) {
  store.reset();
  folder.write(kDatabaseName, test::contents_of(test::data_file("golden") / name));
}

void StoreRig::go_back_to_schema(int version) {
  store.reset();
  // The type and the SQL of each part, by its name.
  const auto parts_of = [](SQLite::Database& database) {
    std::map<std::string, std::pair<std::string, std::string>> parts;
    SQLite::Statement rows(database,
                           "SELECT name, type, sql FROM sqlite_schema WHERE name NOT LIKE 'sqlite%'");
    while (rows.executeStep())
      parts[rows.getColumn(0).getString()] = {rows.getColumn(1).getString(), rows.getColumn(2).getString()};
    return parts;
  };
  SQLite::Database model(":memory:", SQLite::OPEN_READWRITE);
  for (int step = 0; step < version; ++step) model.exec(kMigrations.at(step));
  const auto wanted = parts_of(model);
  SQLite::Database database(file().c_str(), SQLite::OPEN_READWRITE);
  for (const auto& [name, part] : parts_of(database)) {
    if (!wanted.contains(name)) database.exec(fmt::format("DROP {} IF EXISTS {}", part.first, name));
  }
  if (version < 7) database.exec("ALTER TABLE scores DROP season_best; ALTER TABLE scores DROP season");
  for (const auto& [name, part] : parts_of(database)) {
    if (wanted.at(name) != part) database.exec(fmt::format("DROP {} IF EXISTS {}", part.first, name));
  }
  const auto left = parts_of(database);
  for (const auto& [name, part] : wanted) {
    if (!left.contains(name)) database.exec(part.second);
  }
  database.exec(fmt::format("PRAGMA user_version = {}", version));
}

Claimed::Status StoreRig::claim(std::string_view name, std::string secret) {
  const Claim request{.name = named(name), .secret = secret.empty() ? secret_of(name) : std::move(secret)};
  return std::get<Claimed>(*store->serve(request)).status;
}

Recorded StoreRig::record(const Record& result) {
  return record_all({result}).at(0);
}

std::vector<Recorded> StoreRig::record_all(const std::vector<Record>& results) {
  std::vector<Request> requests;
  for (const Record& result : results) {
    for (const pb::ReplaySeat& seat : result.replay.seats()) {
      requests.emplace_back(
          Claim{.name = named(seat.standing().name()), .secret = secret_of(seat.standing().name())});
    }
    requests.emplace_back(result);
  }
  std::vector<Recorded> answers;
  for (const StoreResponse& event : store->serve_all(requests)) {
    if (const auto* recorded = std::get_if<Recorded>(&event)) answers.push_back(*recorded);
  }
  return answers;
}

bool StoreRig::checkpoint(std::vector<Progress> games) {
  return std::get<Checkpointed>(*store->serve(Checkpoint{.games = std::move(games)})).stored;
}

pb::Top StoreRig::top(const rules::SharedRuleset& mode, pb::View view, std::string_view player) {
  const FindTop request{.query = {mode, view, player.empty() ? "" : named(player).key}};
  return std::get<TopFound>(*store->serve(request)).top.value();
}

std::vector<std::string> StoreRig::rows(const rules::SharedRuleset& mode, pb::View view,
                                        std::string_view player) {
  const pb::Top found = top(mode, view, player);
  std::vector<std::string> texts;
  for (const pb::Top::Entry& entry : found.entries()) {
    texts.push_back(fmt::format("{} {}", entry.name(), entry.score()));
    EXPECT_EQ(entry.rank(), texts.size());
  }
  return texts;
}

pb::Profile StoreRig::profile(std::string_view name, bool own, FindProfile request) {
  request.player.insert(request.player.begin(), named(name).key);
  request.with_unlisted = own;
  return std::get<ProfileFound>(*store->serve(request)).profile.value();
}

std::optional<std::string> StoreRig::replay_file(const std::string& game_id) {
  for (std::string whole;;) {
    const FindReplay request{
        .game_id = game_id, .offset = static_cast<std::uint32_t>(whole.size()), .most = 5000};
    const auto found = std::get<ReplayFound>(*store->serve(request));
    if (found.outcome != ReplayFound::Outcome::Found) return std::nullopt;
    whole += found.part.data();
    if (whole.size() >= found.part.total()) return whole;
  }
}

}  // namespace tenwide::store
