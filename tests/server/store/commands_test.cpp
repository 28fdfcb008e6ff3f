#include <algorithm>
#include <cctype>
#include <nlohmann/json.hpp>

#include "tests/server/store/real_server.hpp"
#include "tests/server/store/script.hpp"
#include "tests/support/modes.hpp"

/// The operator's commands, through the real program.
namespace tenwide::store {
namespace {

using test::RawClient;
using testing::HasSubstr;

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

TEST_F(Commands, LetANewOwnerInAsSoonAsTheyReturn) {
  for (const char* const verb : {"release", "erase", "release", "erase"}) {
    ASSERT_EQ(command(verb, "Ada").status, 0);
    RawClient newcomer(server->port());
    EXPECT_EQ(newcomer.hello("Ada").name(), "Ada") << verb;
    EXPECT_TRUE(newcomer.ping());
  }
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
  // In a mount namespace of its own, where the data is on a small disk that `spoil` has just been run on.
  const auto on_a_disk = [&](const std::string& spoil, const test::Arguments& arguments) {
    const std::string script = R"(mount -t tmpfs -o size=1m tmpfs "$1" && cp "$2"/* "$1" || exit 1; )" +
                               spoil + R"(; shift 2; exec "$@")";
    test::Arguments line{"/usr/bin/unshare", "-rm", "/bin/sh", "-c", script, "sh", disk.path(), data.path()};
    line.insert(line.end(), {test::program("tenwide-server"), "--data", disk.path()});
    line.insert(line.end(), arguments.begin(), arguments.end());
    return test::run(line);
  };
  const auto on_a_full_disk = [&](const test::Arguments& arguments) {
    return on_a_disk(R"(head -c 1M /dev/zero >"$1/filler" 2>&-)", arguments);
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
  EXPECT_THAT(on_a_disk(R"(mount -o remount,bind,ro "$1")", {"verify"}).errors,
              HasSubstr("disk is read-only"));
}

TEST_F(RealServer, ListsAFlaggedGameForReviewAndShowsItOnceApproved) {
  server->stop();
  {
    Store store(data.path());
    store.serve(Claim{.name = named("Ada"), .secret = secret_of("Ada")});
    store.serve(scripted_game(1, "Ada", hasty_script(), test::mode("classic")));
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

}  // namespace
}  // namespace tenwide::store
