#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <csignal>
#include <future>
#include <nlohmann/json.hpp>
#include <random>
#include <set>
#include <sstream>
#include <thread>

#include "server/store/admin.hpp"
#include "tests/server/store/rig.hpp"
#include "tests/server/store/script.hpp"
#include "tests/support/raw_client.hpp"
#include "tests/support/server_process.hpp"

/// Storage as a player and an operator meet it: through the real tenwide-server.
namespace tenwide::store {
namespace {

using test::RawClient;
using testing::HasSubstr;

class RealServer : public testing::Test {
 protected:
  RealServer() { restart(); }

  void restart() { server.emplace(data.path()); }
  void kill() {
    server->signal(SIGKILL);
    ASSERT_EQ(server->wait(), 128 + SIGKILL);
  }

  RawClient player(std::string_view name) {
    RawClient client(server->port());
    client.hello(name);
    return client;
  }

  test::Finished command(const std::string& name, const std::string& argument = "") {
    test::Arguments line{test::program("tenwide-server"), name, "--data", data.path()};
    if (!argument.empty()) line.push_back(argument);
    return test::run(line);
  }

  std::string sql(const std::string& query) { return run_sql(data / kDatabaseName, query); }

  test::TempFolder data;
  std::optional<test::ServerProcess> server;
};

void drop_until_over(RawClient& client) {
  pb::ClientMessage message;
  for (int drop = 0; drop < 30; ++drop) message.mutable_inputs()->add_inputs()->set_action(pb::ACTION_DROP);
  client.send(message);
}

struct Heard {
  std::vector<std::string> saved;
  std::string resumable;
};

Heard play_until_killed(std::uint16_t port, const std::string& name) {
  Heard heard;
  try {
    RawClient client(port);
    heard.resumable = client.hello(name).resumable().game_id();
    for (;;) {
      const std::string game_id = client.play().game_id();
      drop_until_over(client);
      pb::Saving saving;
      while (saving.game_id() != game_id || saving.state() != pb::Saving::SAVED) {
        saving = client.await(pb::ServerMessage::kSaving).saving();
      }
      heard.saved.push_back(game_id);
    }
  } catch (const std::runtime_error&) {
    return heard;
  }
}

TEST_F(RealServer, NeitherLosesNorDoublesASavedResultOverAHundredKills) {
  constexpr int kPlayers = 6;
  std::mt19937 random(100);
  std::set<std::string> saved;
  for (int round = 0; round < 100; ++round) {
    std::vector<std::future<Heard>> players;
    players.reserve(kPlayers);
    for (int number = 0; number < kPlayers; ++number) {
      players.push_back(
          std::async(std::launch::async, play_until_killed, server->port(), fmt::format("P{}", number)));
    }
    // However slow the machine, most kills come once results are flowing. A few wait for checkpoints too.
    if (round % 10 != 0) {
      RawClient first = player("First");
      first.play();
      saved.insert(first.top_out().game_id());
    }
    std::this_thread::sleep_for(
        std::chrono::microseconds(random() % 90'000 + (round % 25 == 1 ? 1'000'000 : 0)));
    kill();
    for (std::future<Heard>& one : players) {
      const Heard heard = one.get();
      EXPECT_FALSE(saved.contains(heard.resumable));
      saved.insert(heard.saved.begin(), heard.saved.end());
    }
    restart();
  }

  EXPECT_GT(saved.size(), 150U);
  for (const std::string& game_id : saved) {
    ASSERT_EQ(sql("SELECT count(*) FROM scores JOIN games ON id = game WHERE game_id = '" + game_id + "'"),
              "1");
  }
  const std::string games = sql("SELECT count(*) FROM games");
  EXPECT_EQ(sql("SELECT count(*) FROM scores"), games);
  EXPECT_EQ(sql("SELECT sum(games) FROM tallies WHERE shift = 0"), games);
  EXPECT_EQ(command("verify").output, games + " games verified, 0 failed\n");
  RecordProperty("reported_saved", static_cast<int>(saved.size()));
}

TEST_F(RealServer, ResumesAKilledGameFromItsLatestCheckpoint) {
  RawClient ada = player("Ada");
  ada.play();
  const pb::Snapshot played = ada.act(pb::ACTION_DROP);
  ASSERT_TRUE(test::eventually([&] {
    const test::TempFolder copy;
    back_up(data.path(), copy / kDatabaseName);
    const std::vector<Progress> games = Store(copy.path()).unfinished();
    return !games.empty() && games[0].ack == played.ack();
  }));
  kill();
  restart();
  RawClient back = player("Ada");
  pb::ClientMessage resume;
  resume.mutable_resume();
  back.send(resume);
  const pb::Snapshot resumed = back.await(pb::ServerMessage::kSnapshot).snapshot();
  EXPECT_EQ(resumed.locks(), 1U);
  EXPECT_GE(resumed.time_ms(), played.time_ms());
}

TEST_F(RealServer, PlaysOnWhileTheDatabaseIsLockedAndSavesAfterwards) {
  RawClient ada = player("Ada");
  SQLite::Database other((data / kDatabaseName).c_str(), SQLite::OPEN_READWRITE, 10'000);
  other.exec("BEGIN EXCLUSIVE");
  const std::string game_id = ada.play().game_id();
  drop_until_over(ada);
  EXPECT_EQ(ada.await(pb::ServerMessage::kSaving).saving().state(), pb::Saving::NOT_YET);
  ada.play();
  EXPECT_EQ(ada.act(pb::ACTION_DROP).locks(), 1U);

  other.exec("ROLLBACK");
  const pb::Saving saving = ada.await(pb::ServerMessage::kSaving).saving();
  EXPECT_EQ(saving.state(), pb::Saving::SAVED);
  EXPECT_EQ(saving.game_id(), game_id);
  EXPECT_EQ(sql("SELECT group_concat(game_id) FROM games"), game_id);
}

TEST_F(RealServer, RefusesASecondServerAndThenADamagedDatabase) {
  const test::Arguments another{test::program("tenwide-server"), "--listen", "127.0.0.1:0", "--data",
                                data.path()};
  const test::Finished second = test::run(another);
  EXPECT_EQ(second.status, 1);
  EXPECT_THAT(second.errors, HasSubstr("another server is already using the folder " + data.path().string()));
  server->stop();
  const auto file = data.write(kDatabaseName, std::string(5000, 'x'));
  const test::Finished damaged = test::run(another);
  EXPECT_EQ(damaged.status, 1);
  EXPECT_THAT(damaged.errors, HasSubstr(file.string() + " is damaged"));
}

/// Ada has one saved game and one under way, and a spectator follows the top 8.
class Commands : public RealServer {
 protected:
  Commands() {
    ada.play();
    game_id = ada.top_out().game_id();
    ada.play();
    pb::ClientMessage follow;
    follow.mutable_top()->set_follow(true);
    spectator.send(follow);
    EXPECT_EQ(next_top(), "Ada");
  }

  std::string next_top() {
    const pb::Top top = spectator.await(pb::ServerMessage::kTop).top();
    return top.entries().empty() ? "" : top.entries(0).name();
  }

  RawClient ada = player("Ada");
  RawClient spectator = player("");
  std::string game_id;
};

TEST_F(Commands, RemoveAGameFromAnOpenLeaderboard) {
  std::string typed = " " + game_id;
  std::ranges::transform(typed, typed.begin(),
                         [](char digit) { return static_cast<char>(std::toupper(digit)); });
  EXPECT_EQ(command("remove-game", typed).output, "removed game " + game_id + "\n");
  EXPECT_EQ(next_top(), "");
  const test::Finished again = command("remove-game", game_id);
  EXPECT_EQ(again.status, 1);
  EXPECT_THAT(again.errors, HasSubstr("no finished game has the id " + game_id));
}

TEST_F(Commands, BanAndUnbanAPlayerWhoIsConnected) {
  EXPECT_EQ(command("ban", "ADA").output, "banned Ada, and hid 1 ranked game\n");
  EXPECT_EQ(ada.await_close().code(), pb::Refusal::BANNED);
  EXPECT_EQ(next_top(), "");
  RawClient back(server->port());
  back.send(test::hello_message("Ada"));
  EXPECT_EQ(back.await_close().code(), pb::Refusal::BANNED);

  EXPECT_EQ(command("unban", "ada").status, 0);
  EXPECT_EQ(next_top(), "Ada");
  EXPECT_TRUE(player("Ada").ping());
  EXPECT_EQ(command("ban", "\x1b[2J").status, 2);
}

TEST_F(Commands, ReleaseANameToANewOwner) {
  EXPECT_THAT(command("release", "Ada").output, HasSubstr("now stand under Ada~1"));
  EXPECT_EQ(ada.await_close().code(), pb::Refusal::NAME_RELEASED);
  EXPECT_EQ(next_top(), "Ada~1");
  RawClient newcomer(server->port());
  pb::ClientMessage hello = test::hello_message("Ada");
  hello.mutable_hello()->set_secret("a different long secret");
  newcomer.send(hello);
  EXPECT_FALSE(newcomer.await(pb::ServerMessage::kWelcome).welcome().has_resumable());
}

TEST_F(Commands, BackUpWhatAnotherServerThenShows) {
  const test::TempFolder restored;
  EXPECT_THAT(command("backup", restored / kDatabaseName).output, HasSubstr("backed up 1 game to "));
  EXPECT_TRUE(ada.ping());
  const test::ServerProcess other(restored.path());
  RawClient visitor(other.port());
  visitor.hello();
  pb::ClientMessage ask;
  ask.mutable_top();
  visitor.send(ask);
  EXPECT_EQ(visitor.await(pb::ServerMessage::kTop).top().entries().at(0).game_id(), game_id);
}

TEST_F(Commands, VerifyAndFailOnAForgedScore) {
  EXPECT_EQ(command("verify").status, 0);
  sql("UPDATE seats SET lines = 500");
  const test::Finished forged = command("verify");
  EXPECT_EQ(forged.status, 1);
  EXPECT_THAT(forged.output, HasSubstr(game_id + ": its stored result"));
}

TEST_F(RealServer, NamesAFullDiskAndStillVerifiesAndBacksUp) {
  player("Ada");
  server->stop();
  const test::TempFolder disk;
  // In a mount namespace of its own, where the data is on a small disk that has just been filled.
  const auto on_a_full_disk = [&](const test::Arguments& arguments) {
    constexpr const char* kFill = R"(mount -t tmpfs -o size=1m tmpfs "$1" && cp "$2"/* "$1" || exit 1
                                     head -c 1M /dev/zero >"$1/filler" 2>&-; shift 2; exec "$@")";
    test::Arguments line{"/usr/bin/unshare",
                         "-rm",
                         "/bin/sh",
                         "-c",
                         kFill,
                         "sh",
                         disk.path(),
                         data.path(),
                         test::program("tenwide-server"),
                         "--data",
                         disk.path()};
    line.insert(line.end(), arguments.begin(), arguments.end());
    return test::run(line);
  };
  if (on_a_full_disk({"--version"}).status != 0) GTEST_SKIP() << "this user cannot mount a disk";

  for (const test::Arguments& writing :
       {test::Arguments{"--listen", "127.0.0.1:0"}, {"ban", "Ada"}, {"backup", disk / "copy.db"}}) {
    const test::Finished refused = on_a_full_disk(writing);
    EXPECT_EQ(refused.status, 1);
    EXPECT_THAT(refused.errors, HasSubstr("disk is full"));
  }
  const test::TempFolder elsewhere;
  EXPECT_EQ(on_a_full_disk({"verify"}).output, "0 games verified, 0 failed\n");
  EXPECT_EQ(on_a_full_disk({"backup", elsewhere / "copy.db"}).status, 0);
  EXPECT_EQ(run_sql(elsewhere / "copy.db", "SELECT name FROM players"), "Ada");
}

TEST_F(RealServer, ListsAFlaggedGameForReviewAndShowsItOnceApproved) {
  server->stop();
  {
    Store store(data.path());
    store.serve(Claim{.name = named("Ada"), .secret = secret_of("Ada")});
    store.serve(scripted_game(1, "Ada", hasty_script(), rules::Mode::Classic));
  }
  restart();
  RawClient spectator = player("");
  pb::ClientMessage follow;
  follow.mutable_top()->set_follow(true);
  spectator.send(follow);
  EXPECT_EQ(spectator.await(pb::ServerMessage::kTop).top().entries_size(), 0);

  EXPECT_THAT(command("review").output, HasSubstr("Ada: over 10 pieces a second"));
  const auto listed = nlohmann::json::parse(command("review", "--json").output).at(0);
  EXPECT_EQ(listed.at("game_id"), numbered_id(1));
  EXPECT_EQ(listed.at("name"), "Ada");
  EXPECT_EQ(listed.at("reason"), "over 10 pieces a second");

  EXPECT_THAT(command("approve", numbered_id(1)).output, HasSubstr("ranked among people"));
  EXPECT_EQ(spectator.await(pb::ServerMessage::kTop).top().entries().at(0).name(), "Ada");
  EXPECT_EQ(command("review", "--json").output, "[]\n");
  EXPECT_EQ(command("approve", numbered_id(2)).status, 1);
}

TEST_F(RealServer, HasExamplesThatWorkInTheHelpOfEveryCommandOnItsData) {
  server->stop();
  {
    Store store(data.path());
    Record game = scripted_game(1, "Some Name", hasty_script());
    game.replay.set_game_id("5f0c2a9e41d7b3680a1c94e2");
    store.serve(Claim{.name = named("Some Name"), .secret = "secret"});
    store.serve(game);
  }
  const test::TempFolder here;
  const std::string packaged = "--data /var/lib/tenwide";
  for (const char* name :
       {"backup", "verify", "restore", "review", "approve", "remove-game", "ban", "unban", "release"}) {
    const std::string help = command(name, "--help").output;
    std::istringstream lines(help.substr(help.find("Examples:\n") + 10));
    int examples = 0;
    for (std::string line; std::getline(lines, line) && !line.empty(); ++examples) {
      line.replace(line.find(packaged), packaged.size(), R"(--data "$2")");
      const test::Finished ran =
          test::run({"/bin/sh", "-c", R"(cd "$1" && PATH="$3" &&)" + line, "sh", here.path(), data.path(),
                     std::filesystem::path(test::program("tenwide-server")).parent_path()});
      EXPECT_EQ(ran.status, 0) << line << ": " << ran.errors;
    }
    EXPECT_GT(examples, 0) << name;
  }
}

}  // namespace
}  // namespace tenwide::store
