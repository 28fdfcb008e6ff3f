#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/format.h>

#include <future>
#include <random>
#include <set>
#include <thread>

#include "server/store/admin.hpp"
#include "tests/server/store/real_server.hpp"
#include "tests/support/repeats.hpp"

/// Storage as a player meets it: through the real tenwide-server.
namespace tenwide::store {
namespace {

using test::RawClient;
using testing::HasSubstr;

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
  for (int round = 0; round < test::repeats(100); ++round) {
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

  EXPECT_GT(std::ssize(saved), test::repeats(150));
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
  EXPECT_THAT(test::run({test::program("tenwide-server"), "health", "--listen", server->address()}).errors,
              testing::EndsWith("storage is failing\n"));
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

}  // namespace
}  // namespace tenwide::store
