#include <gmock/gmock.h>

#include <csignal>
#include <filesystem>

#include "client/native/identities.hpp"
#include "common/text/unicode.hpp"
#include "common/wire/refusal.hpp"
#include "tests/client/ui/player.hpp"
#include "tests/support/server_process.hpp"

namespace tenwide::ui {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

TEST(Connecting, AnErrorStandsUnderItsOwnFieldUntilItIsPutRight) {
  Player player(LaunchOptions{});
  player.tap(Key::Escape);
  player.click("connect");
  player.type(U"host:x");
  player.click("go");
  const std::string text = player.text();
  EXPECT_LT(text.find("An address is"), text.find("Your name"));
  EXPECT_EQ(player.focused(), "address");
  player.tap(Key::Backspace);
  player.type(U"1");
  EXPECT_THAT(player.text(), Not(HasSubstr("An address is")));
}

TEST(Connecting, TheServerIsNamedAndOnlyTheFirstVisitShowsItsCertificate) {
  test::TempFolder data;
  const test::ServerProcess server(data.path(),
                                   {"--config", data.write("server.toml", "name = \"Lunch club\"\n")});
  Player player(Player::on(server.address(), "Ada"));
  player.click("continue");
  ASSERT_TRUE(player.sees("First connection"));
  const std::string fingerprint = client::Identities().list().at(0).fingerprint;
  EXPECT_THAT(player.text(), AllOf(HasSubstr("Lunch club"), HasSubstr("does not trust"),
                                   HasSubstr(fingerprint.substr(0, 8)), HasSubstr(fingerprint.substr(56))));

  player.open(Player::on(server.address(), "Ada"));
  ASSERT_TRUE(player.reaches("title"));
  EXPECT_THAT(player.text(), Not(HasSubstr("First connection")));
}

TEST(Connecting, AMoveToAnotherNodeIsNotCalledAStop) {
  const test::TempFolder data;
  test::ServerProcess server(data.path());
  Player player(Player::on(server.address(), "Ada"));
  player.click("continue");
  player.click("leaderboard");
  ASSERT_TRUE(player.until([&] { return player.model().top.has_value(); }));
  server.signal(SIGSTOP);
  pb::ServerMessage message = wire::fatal_refusal(pb::Refusal::SHUTTING_DOWN, "this node is stopping");
  message.mutable_refusal()->set_moving(true);
  player.session().receive(message);
  EXPECT_TRUE(player.sees("Moving to another server"));
  // No other node answers.
  server.signal(SIGKILL);
  EXPECT_TRUE(player.sees("The server has stopped"));
}

TEST(Connecting, APlayerWhoDemandsTrustIsToldWhyAServerIsRefused) {
  const test::TempFolder data;
  const test::ServerProcess server(data.path());
  Player player(Player::on(server.address(), "Ada"));
  player.click("continue");
  player.click("settings");
  player.click("tab", 0, 0.3F);
  player.click("trusted");
  player.click("back");
  player.click("play");
  ASSERT_TRUE(player.sees("Not connected"));
  EXPECT_THAT(player.text(), AllOf(HasSubstr("Your settings allow only"), HasSubstr("self-signed")));
  EXPECT_TRUE(player.escapes());
}

TEST(Connecting, ANameComesBackOnceThePlayerSaysThatTheServerHasMoved) {
  const test::TempFolder data;
  test::ServerProcess first(data.path());
  Player player(Player::on(first.address(), "Ada"));
  player.click("continue");
  player.app().close();
  // It is started before the first stops, so that its port is another, and then given that one's database.
  const test::TempFolder moved;
  std::optional<test::ServerProcess> second(std::in_place, moved.path());
  const std::uint16_t port = second->port();
  second->stop();
  first.stop();
  std::filesystem::copy_file(data / "tenwide.db", moved / "tenwide.db",
                             std::filesystem::copy_options::overwrite_existing);
  second.emplace(moved.path(), test::Arguments{}, port);

  player.open(Player::on(second->address(), "Ada"));
  ASSERT_TRUE(player.sees("It is the same server"));
  EXPECT_LT(player.text().find("Change server or name"), player.text().find("Try again"));
  player.click("answer", 2);
  EXPECT_THAT(player.text(), HasSubstr(std::to_string(first.port())));
  EXPECT_EQ(player.focused(), "cancel");
  player.click("server");
  ASSERT_TRUE(player.reaches("title"));
  EXPECT_EQ(player.model().welcome->name(), "Ada");
}

TEST(Connecting, OnASilentLinkTheGameStandsStillAndSaysSo) {
  const test::TempFolder data;
  const test::ServerProcess server(data.path());
  LaunchOptions launch = Player::on(server.address(), "Ada");
  launch.mode = rules::ModeId{"sprint"};
  Player player(launch);
  ASSERT_TRUE(player.plays());
  server.signal(SIGSTOP);
  EXPECT_TRUE(player.sees("No connection"));
  player.tap(Key::Space);
  EXPECT_EQ(player.board().locks, 0);
  server.signal(SIGCONT);
  EXPECT_TRUE(player.until([&] { return player.text().find("No connection") == std::string::npos; }));
}

TEST(Connecting, AServerThatHasSaidThatItStopsIsNotSaidToRunTheGame) {
  for (const auto& [mode, words] :
       {std::pair("classic", "Paused"), std::pair("sprint", "goes on when you are back")}) {
    const test::TempFolder data;
    test::ServerProcess server(data.path());
    LaunchOptions launch = Player::on(server.address(), "Ada");
    launch.mode = rules::ModeId{mode};
    Player player(launch);
    ASSERT_TRUE(player.plays());
    server.signal(SIGTERM);
    ASSERT_TRUE(player.sees("The server has stopped"));
    EXPECT_TRUE(player.sees(words));
  }
}

TEST(Connecting, AStallThatTheServerCannotSeePausesAGameAndIsNotCalledAPauseUntilThen) {
  const test::TempFolder data;
  const test::ServerProcess server(data.path());
  LaunchOptions launch = Player::on(server.address(), "Ada");
  launch.mode = rules::ModeId{"marathon"};
  Player player(launch);
  ASSERT_TRUE(player.plays());
  // Its kernel goes on acknowledging, as a proxy's does.
  server.signal(SIGSTOP);
  EXPECT_TRUE(player.sees("once the server"));
  EXPECT_THAT(player.text(), Not(HasSubstr("Paused")));
  server.signal(SIGCONT);
  EXPECT_TRUE(player.until([&] { return player.model().table->seats.front().paused; }));
  EXPECT_TRUE(player.sees("Paused"));
  player.click("resume");
  EXPECT_TRUE(player.plays());
}

TEST(Connecting, PlayHasTheFocusOnceConnected) {
  const test::TempFolder data;
  const test::ServerProcess server(data.path());
  Player player(LaunchOptions{});
  player.tap(Key::Escape);
  player.click("connect");
  player.type(text::decode(server.address()).value());
  player.click("name");
  player.type(U"Ada");
  player.click("go");
  ASSERT_TRUE(player.reaches("title"));
  EXPECT_EQ(player.focused(), "play");
}

TEST(Connecting, AMenuThatIsClosedBeforeAResumedGameHasArrivedComesBack) {
  const test::TempFolder data;
  std::optional<test::ServerProcess> server(std::in_place, data.path());
  LaunchOptions launch = Player::on(server->address(), "Ada");
  launch.mode = rules::ModeId{"classic"};
  Player player(launch);
  ASSERT_TRUE(player.plays());
  const std::uint16_t port = server->port();
  server->stop();
  const auto online = [&] { return player.model().link.state == client::LinkState::Online; };
  ASSERT_TRUE(player.until([&] { return !online(); }));
  server.emplace(data.path(), test::Arguments{}, port);
  ASSERT_TRUE(player.until(online));
  player.app().go_back(client::steady_now());
  ASSERT_FALSE(player.has("resume"));
  EXPECT_TRUE(player.until([&] { return !player.session().paused() || player.has("resume"); }));
}

TEST(Connecting, ARoomLostToAnOutageOfTheDatabaseIsExplained) {
  const test::TempFolder data;
  const test::ServerProcess server(data.path());
  LaunchOptions launch = Player::on(server.address(), "Ada");
  launch.room = "Den";
  Player player(launch);
  ASSERT_TRUE(player.until([&] { return player.phase() == "page"; }));
  pb::ServerMessage message;
  message.mutable_left();
  player.session().receive(message);
  message.mutable_refusal()->set_code(pb::Refusal::STORAGE_UNAVAILABLE);
  player.session().receive(message);
  EXPECT_TRUE(player.sees("so you have left the room or the queue"));
  EXPECT_FALSE(player.model().room);
}

TEST(Connecting, ARoomLostToARestartIsExplained) {
  const test::TempFolder data;
  std::optional<test::ServerProcess> server(std::in_place, data.path());
  LaunchOptions launch = Player::on(server->address(), "Ada");
  launch.room = "Den";
  Player player(launch);
  ASSERT_TRUE(player.until([&] { return player.phase() == "page"; }));
  const std::uint16_t port = server->port();
  server->stop();
  server.emplace(data.path(), test::Arguments{}, port);
  EXPECT_TRUE(player.sees("You are no longer in the room."));
  EXPECT_THAT(player.text(), HasSubstr("restarted"));
}

}  // namespace
}  // namespace tenwide::ui
