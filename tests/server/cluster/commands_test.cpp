// The operator's commands and moderators' acts, in a cluster.
#include <fmt/format.h>

#include <csignal>

#include "tests/server/cluster/cluster_rig.hpp"
#include "tests/support/acts.hpp"

namespace tenwide::test {
namespace {

using testing::HasSubstr;
using testing::Not;

using ClusterCommands = ClusterRig;

TEST_F(ClusterCommands, ActOnEveryNode) {
  start_nodes(3);
  RawClient ada = modern_player(0, "Ada");
  RawClient bob = modern_player(1, "Bob");
  RawClient cy = modern_player(2, "Cy");
  create_room(ada, "Ours", true);
  join_room(bob, create_room(cy, "Theirs", true).code());

  EXPECT_THAT(command({"who"}).output, testing::MatchesRegex("NAME.*\nAda .*\nBob .*\nCy [^\n]*\n"));
  EXPECT_EQ(command({"say", "hello"}).output, "said it to 3 connections\n");
  for (RawClient* const client : {&ada, &bob, &cy})
    EXPECT_EQ(client->await(pb::ServerMessage::kNotice).notice().text(), "hello");

  command({"moderator", "add", "Ada"});
  EXPECT_TRUE(ada.await(pb::ServerMessage::kRights).rights().moderator());
  const auto moderate = [&](pb::Moderate act) {
    return ask(ada, pb::ServerMessage::kModerated, [&](auto& message) { *message.mutable_moderate() = act; })
        .moderated();
  };
  pb::Moderate second_page = act_of(pb::Moderate::LIST_ONLINE);
  second_page.set_offset(2);
  EXPECT_EQ(moderate(second_page).rows(0).name(), "Cy");
  moderate(act_of(pb::Moderate::MUTE, "Bob"));
  EXPECT_TRUE(bob.await(pb::ServerMessage::kRights).rights().muted());
  EXPECT_EQ(moderate(act_of(pb::Moderate::KICK, "Bob")).total(), 1U);
  EXPECT_EQ(bob.await_close().code(), pb::Refusal::KICKED);
  EXPECT_THAT(command({"kick", "Bob"}).errors, HasSubstr("Bob is not connected"));

  EXPECT_TRUE(eventually([&] { return command({"close-room", "Theirs"}).status == 0; }));
  EXPECT_TRUE(cy.await(pb::ServerMessage::kLeft).left().closed());
  command({"ban", "Cy"});
  EXPECT_EQ(cy.await_close().code(), pb::Refusal::BANNED);
  RawClient again(nodes[0]->port());
  EXPECT_EQ(refusal_of(again, hello_message("Cy")), pb::Refusal::BANNED);
}

TEST_F(ClusterCommands, EraseKeepsAGuestsNameOutOfTheMatchUnderWay) {
  start_nodes(2);
  RawClient ada = player(0, "Ada");
  RawClient zelda = player(1, "Zelda");
  create_room(ada, "Lunch");
  join_room(zelda, "Lunch", true);
  set_ready(ada);
  ada.await(pb::ServerMessage::kTable);
  EXPECT_EQ(command({"erase", "Zelda"}).status, 0);
  EXPECT_EQ(zelda.await_close().code(), pb::Refusal::NAME_ERASED);
  EXPECT_EQ(ada.await(pb::ServerMessage::kSaving).saving().state(), pb::Saving::SAVED);
  EXPECT_EQ(sql("SELECT string_agg(name, ' ' ORDER BY seat) FROM seats"), "Ada (erased)");
}

TEST_F(ClusterCommands, AnExportHasTheGameThatANodeIsPlaying) {
  start_nodes(1);
  RawClient ada = player(0, "Ada");
  const std::string game = ada.play().game_id();
  ASSERT_TRUE(eventually([&] { return sql("SELECT count(*) FROM live_games") == "1"; }));
  EXPECT_EQ(command({"export", "Ada", folder / "ada.json"}).status, 0);
  EXPECT_THAT(contents_of(folder / "ada.json"), HasSubstr(game));
}

TEST_F(ClusterCommands, ADrainTakesOneNodeAndMovesItsRoomsAndPausedGames) {
  start_nodes(2);
  RawClient ada = player(0, "Ada");
  const std::string code = create_room(ada, "Ours", true).code();
  RawClient bob = player(1, "Bob");
  join_room(bob, code);
  RawClient cy = player(0, "Cy");
  const std::string game = cy.play().game_id();
  const pb::Snapshot before = cy.act(pb::ACTION_DROP);
  RawClient sprinter = player(0, "Di");
  sprinter.play(pb::MODE_SPRINT);

  const Finished vague = command({"drain"});
  EXPECT_EQ(vague.status, 2);
  EXPECT_THAT(vague.errors, HasSubstr(address_of(1)));
  EXPECT_THAT(command({"drain", "--node", "192.0.2.1:1"}).errors,
              HasSubstr("no running node has the address"));
  Process drain(command_line({"drain", "--node", nodes[0]->address()}));
  for (RawClient* const client : {&ada, &bob, &cy}) {
    const pb::Refusal refusal = client->await_close();
    EXPECT_EQ(refusal.code(), pb::Refusal::SHUTTING_DOWN);
    EXPECT_TRUE(refusal.moving());
  }
  EXPECT_EQ(http_get(nodes[0]->port(), "/readyz").status, 503);
  EXPECT_EQ(http_get(nodes[1]->port(), "/readyz").status, 200);

  // The host is not the first to be back, and is the host still.
  for (const char* name : {"Bob", "Ada"}) {
    RawClient& back = (name[0] == 'B' ? bob : ada) = player(1, name);
    const pb::Room room =
        ask(back, pb::ServerMessage::kRoom, [](auto& message) { message.mutable_resume(); }).room();
    EXPECT_EQ(room.code(), code);
    ASSERT_EQ(room.members_size(), 2);
    EXPECT_EQ(room.host(), room.members(0).id());
  }
  RawClient watcher = player(1, "");
  ask(watcher, pb::ServerMessage::kWaiting, [&](auto& message) {
    message.mutable_watch()->set_game_id(game);
    message.mutable_watch()->set_wait(true);
  });
  cy = player(1, "Cy");
  EXPECT_EQ(resume(cy, game).game_id(), game);
  EXPECT_EQ(cy.await(pb::ServerMessage::kSnapshot).snapshot().ack(), before.ack());

  EXPECT_EQ(watcher.await(pb::ServerMessage::kTable).table().game_id(), game);

  EXPECT_TRUE(nodes[0]->running());
  EXPECT_EQ(sprinter.top_out().state(), pb::Saving::SAVED);
  EXPECT_EQ(drain.wait(), 0);
  EXPECT_EQ(nodes[0]->wait(), 0);
  EXPECT_THAT(command({"nodes"}).output, AllOf(HasSubstr(address_of(1)), Not(HasSubstr(address_of(0)))));
  EXPECT_THAT(command({"log"}).output, HasSubstr("the node "));
}

TEST_F(ClusterCommands, OnlyTheLastNodeToStopSaysThatTheServiceStops) {
  start_nodes(2);
  RawClient ada = player(0, "Ada");
  RawClient bob = player(1, "Bob");
  create_room(bob, "Lunch");
  EXPECT_EQ(nodes[0]->stop(), 0);
  EXPECT_TRUE(ada.await_close().moving());
  ASSERT_TRUE(eventually([&] { return metric(nodes[1]->port(), "tenwide_cluster_nodes") == 1; }));
  EXPECT_EQ(nodes[1]->stop(), 0);
  const pb::Refusal last = bob.await_close();
  EXPECT_EQ(last.code(), pb::Refusal::SHUTTING_DOWN);
  EXPECT_FALSE(last.moving());
}

TEST_F(ClusterCommands, AnInvitationLinksToANodeThatRuns) {
  start_nodes(1, "lease_seconds = 2");
  const auto links_to = [&](std::size_t index) {
    return command({"invite"}).output.find(nodes[index]->address() + "/play") != std::string::npos;
  };
  EXPECT_EQ(command({"--listen", "127.0.0.1:0", "--advertise", address_of(0)}).status, 1);
  EXPECT_TRUE(links_to(0));
  nodes.resize(2);
  start_node(1);
  ASSERT_TRUE(eventually([&] { return metric(nodes[0]->port(), "tenwide_cluster_nodes") == 2; }));
  EXPECT_TRUE(links_to(1));
  kill(1);
  EXPECT_TRUE(eventually([&] { return links_to(0); }));
}

TEST_F(ClusterCommands, NeverShowThePassword) {
  const std::string with_password =
      fmt::format("postgresql://tenwide:hunter2@/postgres?host={}", postgres.folder().string());
  const auto all_it_says = [](const std::string& database, const std::string& word) {
    const Finished finished = run({program("tenwide-server"), "--database", database, word});
    return finished.output + finished.errors;
  };
  EXPECT_THAT(all_it_says(with_password, "show-config"),
              HasSubstr("database = \"postgresql://tenwide@/postgres?host=/"));
  for (const std::string& database :
       {with_password, url + "&password=hunter2", url + "/missing&sslpassword=hunter2",
        url + "&colour=hunter2", std::string("postgresql://a:hun@hunter2@127.0.0.1:1/b"),
        std::string("postgresql://a:hunter2/x@127.0.0.1:1/b"),
        std::string("postgresql://a:hunter2%zz@127.0.0.1:1/b"), std::string("password=hunter2")}) {
    for (const char* word : {"show-config", "bans"})
      EXPECT_THAT(all_it_says(database, word), Not(HasSubstr("hunter2")));
  }
  for (const char* slip : {"migrate", "verify", "--data", "--databse"})
    EXPECT_THAT(run({program("tenwide-server"), slip, with_password}).errors,
                testing::EndsWith("belongs after --database\n"));
  url = with_password;
  start_nodes(1);
  postgres.stop(SIGINT);
  EXPECT_TRUE(eventually([&] { return nodes[0]->errors().find("is failing") != std::string::npos; }));
  EXPECT_THAT(nodes[0]->errors(), Not(HasSubstr("hunter2")));
}

TEST_F(ClusterCommands, RefuseADatabaseThatIsNotTheirs) {
  const auto start = [&] { return command({"--listen", "127.0.0.1:0"}); };
  EXPECT_THAT(command({"bans"}).errors, HasSubstr("start a node on it first"));
  run_postgres_sql(url, "CREATE TABLE invoices ()");
  EXPECT_THAT(start().errors, HasSubstr("has another program's tables"));
  run_postgres_sql(url, "CREATE TABLE tenwide_schema AS SELECT 99 AS version");
  EXPECT_THAT(start().errors, HasSubstr("is from a newer Tenwide"));
  EXPECT_THAT(command({"backup", folder / "copy"}).errors, HasSubstr("pg_dump"));
  run_postgres_sql(url, "CREATE DATABASE latin ENCODING LATIN1 TEMPLATE template0");
  url = postgres.url("latin");
  EXPECT_THAT(start().errors, HasSubstr("make it with the encoding UTF8"));
}

}  // namespace
}  // namespace tenwide::test
