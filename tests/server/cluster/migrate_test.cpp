// From one server to a cluster.
#include "tests/server/cluster/cluster_rig.hpp"

namespace tenwide::test {
namespace {

using testing::HasSubstr;

class Migrate : public ClusterRig {
 protected:
  Finished migrate() { return command({"migrate", "--data", data.path()}); }

  /// What the routes and the commands show of all that is stored.
  static std::string all_shown(std::uint16_t port, Arguments line) {
    std::string shown;
    for (const char* mode : {"classic", "marathon", "sprint", "versus"}) {
      for (const char* view : {"games", "players", "bots"}) {
        const HttpAnswer answer = http_get(port, std::string("/api/top?mode=") + mode + "&view=" + view);
        EXPECT_EQ(answer.status, 200);
        shown += answer.body;
      }
    }
    for (const char* target : {"/api/seasons", "/api/players/Ada", "/api/players/Bob"})
      shown += http_get(port, target).body;
    line.emplace_back();
    for (const char* word : {"bans", "reports", "review", "verify"}) {
      line.back() = word;
      shown += run(line).output;
    }
    return shown;
  }

  TempFolder data;
};

TEST_F(Migrate, MovesAServerInWholeWithItsCertificateAndItsGamesUnderWay) {
  ServerProcess single(data.path());
  const std::string fingerprint = RawSocket(single.port(), {.tls = true}).fingerprint();
  RawClient ada(single.port());
  ada.hello("A\\da\"");
  ada.play();
  ada.top_out();
  RawClient bob(single.port());
  bob.hello("Bob");
  const std::string game = bob.play(pb::MODE_SPRINT).game_id();
  bob.act(pb::ACTION_DROP);
  EXPECT_THAT(migrate().errors, HasSubstr("stop it before you migrate"));
  ASSERT_EQ(single.stop(), 0);

  const std::string before = contents_of(data / "tenwide.db");
  EXPECT_THAT(migrate().output, HasSubstr("copied 2 names, 1 game, 1 unfinished game and the certificate"));
  EXPECT_TRUE(contents_of(data / "tenwide.db") == before);
  EXPECT_THAT(migrate().errors, HasSubstr("is not empty"));

  start_nodes(1);
  EXPECT_THAT(migrate().errors, HasSubstr("a node is using"));
  EXPECT_EQ(RawSocket(nodes[0]->port(), {.tls = true}).fingerprint(), fingerprint);
  bob = RawClient(nodes[0]->port());
  EXPECT_EQ(bob.hello("Bob").resumable().game_id(), game);
  resume(bob);
  EXPECT_EQ(bob.top_out().state(), pb::Saving::SAVED);
  ada = player(0, "Cy");
  ada.play();
  EXPECT_EQ(ada.top_out().rank(), 2U);
  EXPECT_THAT(top_names(ada), testing::ElementsAre("A\\da\"", "Cy"));
  EXPECT_EQ(command({"verify"}).output, "3 games verified, 0 failed\n");
}

TEST_F(Migrate, KeepsAllThatEachVersionsSampleShows) {
  int samples = 0;
  for (const auto& sample : std::filesystem::directory_iterator(data_file("golden"))) {
    if (sample.path().extension() != ".db") continue;
    SCOPED_TRACE(sample.path());
    ++samples;
    const TempFolder own;
    own.write("tenwide.db", contents_of(sample.path()));
    url = postgres.new_database();
    const Finished migrated = command({"migrate", "--data", own.path()});
    ASSERT_EQ(migrated.status, 0) << migrated.errors;
    start_nodes(1);
    const ServerProcess single(own.path());
    EXPECT_EQ(all_shown(nodes[0]->port(), command_line({})),
              all_shown(single.port(), {program("tenwide-server"), "--data", own.path()}));
  }
  EXPECT_GE(samples, 7);
}

TEST_F(Migrate, TheSampleOfTheFirstClusterSchemaOpens) {
  run_postgres_sql(url, contents_of(data_file("golden/cluster-v1.sql")));
  start_nodes(1);
  RawClient newcomer = player(0, "Newcomer");
  EXPECT_EQ(top_names(newcomer, pb::MODE_MARATHON).size(), 6U);
  newcomer.play();
  EXPECT_EQ(newcomer.top_out().state(), pb::Saving::SAVED);
  EXPECT_THAT(command({"verify"}).output, HasSubstr("8 games verified, 0 failed"));
}

}  // namespace
}  // namespace tenwide::test
