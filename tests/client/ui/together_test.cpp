#include <fmt/format.h>
#include <gmock/gmock.h>

#include <csignal>
#include <optional>

#include "client/ui/screens/link.hpp"
#include "common/files/files.hpp"
#include "server/app/embedded.hpp"
#include "server/app/lan_server.hpp"
#include "tests/client/ui/player.hpp"
#include "tests/support/server_process.hpp"

namespace tenwide::ui {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

void paste(Player& player, const std::string& words) {
  player.text();
  player.platform.copied = words;
  player.send({.kind = InputEvent::Kind::KeyDown, .key = Key::LeftCtrl});
  player.tap(Key::V);
  player.send({.kind = InputEvent::Kind::KeyUp, .key = Key::LeftCtrl});
}

/// The real server, which keeps to loopback in a test, with a made-up address on a Wi-Fi.
struct OnWifi : Hosting {
  explicit OnWifi(Hosting& hosting) : real(hosting) {}
  std::optional<ServiceError> start(const std::string& name) override { return real.start(name); }
  void stop() override { real.stop(); }
  [[nodiscard]] std::optional<wire::Address> own_address() const override { return real.own_address(); }
  [[nodiscard]] HostingStatus status() const override {
    HostingStatus status = real.status();
    if (connected) status.addresses.push_back({"192.168.1.5", own_address()->port});
    return status;
  }
  [[nodiscard]] OrError<std::vector<text::Name>> names() const override { return real.names(); }
  std::optional<ServiceError> release(const text::Name& name) override { return real.release(name); }

  Hosting& real;
  bool connected = true;
};

/// Ada is on the page of the game that she hosts. Its usual port was taken.
class Hosted : public testing::Test {
 protected:
  Hosted() {
    files::replace_atomically(app::LanServer::default_folder() / "port.toml",
                              fmt::format("port = {}\n", squatter.port()));
    ada.app().context().services.hosting = &wifi;
    ada.click("continue");
    ada.click("host");
    ada.text();
    ada.type(U"Ada");
    EXPECT_EQ(wifi.own_address(), std::nullopt);
    ada.click("start");
    EXPECT_TRUE(ada.sees("You are hosting"));
  }

  void let_bo_in() {
    ada.companions = {&bo};
    bo.companions = {&ada};
    bo.open(Player::on(wifi.own_address()->to_string(), "Bo"));
    bo.click("continue");
    ASSERT_TRUE(ada.sees("1 guest is connected"));
  }

  test::TempFolder squatters_folder;
  app::EmbeddedServer squatter{squatters_folder.path()};
  Player ada{LaunchOptions{}};
  Player bo;
  OnWifi wifi{*ada.app().context().services.hosting};
};

TEST_F(Hosted, ShowsItsLinkOrSaysThatThereIsNoNetwork) {
  const std::string link = fmt::format("http://192.168.1.5:{}/play#room=", wifi.own_address()->port);
  EXPECT_THAT(ada.text(), AllOf(HasSubstr(link), HasSubstr(fmt::format("has port {}", squatter.port()))));
  ada.click("copy");
  EXPECT_EQ(ada.platform.copied, link);
  wifi.connected = false;
  EXPECT_TRUE(ada.sees("No local network"));
  EXPECT_THAT(ada.text(), Not(HasSubstr("http://")));
}

TEST_F(Hosted, AnInvitationHasTheNetworksAddressAndAWindowFollowsItIntoTheRoom) {
  for (const std::string_view key : {"rooms", "create", "by_code", "create", "invite"}) ada.click(key);
  std::string link = ada.platform.copied;
  ASSERT_EQ(link, fmt::format("http://192.168.1.5:{}/play#room={}", wifi.own_address()->port,
                              ada.model().room->state.code()));
  bo.companions = {&ada};
  bo.open();
  bo.click("continue");
  paste(bo, link.replace(link.find("192.168.1.5"), 11, "127.0.0.1") + "\r\n");
  ASSERT_TRUE(bo.sees("This link leads to the room"));
  bo.type(U"Bo");
  bo.click("go");
  EXPECT_TRUE(bo.until([&] { return bo.model().room && bo.model().room->state.members_size() == 2; }));
}

TEST_F(Hosted, ItsLinkLeadsToTheRoomsAndAGuestIsToldWhenItStops) {
  bo.companions = {&ada};
  bo.open(parse_whole_link(fmt::format("http://127.0.0.1:{}/play#room=&name=Bo", wifi.own_address()->port))
              .value());
  bo.click("continue");
  ASSERT_TRUE(bo.sees("Create a room"));
  wifi.stop();
  ada.app().context().hosted_game.reset();
  EXPECT_TRUE(bo.sees("The server has stopped"));
}

TEST_F(Hosted, StoppingOrQuittingAsksFirstWhileAGuestIsConnected) {
  let_bo_in();
  ada.click("back");
  ASSERT_TRUE(ada.sees("Hosting 1 guest"));
  ada.click("quit");
  ASSERT_TRUE(ada.sees("will be cut off"));
  ada.tap(Key::Escape);
  ada.click("host");
  ada.click("stop");
  ASSERT_TRUE(ada.sees("Stop hosting?"));
  EXPECT_EQ(bo.model().link.state, client::LinkState::Online);
  ada.click("answer", 1);
  EXPECT_TRUE(ada.sees("This computer"));
  EXPECT_TRUE(bo.sees("Not connected"));
}

TEST_F(Hosted, TheHostFreesAGuestsName) {
  let_bo_in();
  ada.click("names");
  ASSERT_TRUE(ada.sees("Bo"));
  EXPECT_THAT(ada.text(), Not(HasSubstr("Ada")));
  ada.click("name");
  ada.click("answer", 1);
  EXPECT_TRUE(ada.sees("No guests yet"));
  EXPECT_TRUE(ada.until([&] { return bo.model().link.state == client::LinkState::Failed; }));
}

TEST_F(Hosted, TheNextStartIsOfflineAndHostsNothing) {
  ada.click("back");
  ada.click("play");
  ASSERT_TRUE(ada.plays());
  ada.open();
  EXPECT_THAT(ada.text(),
              AllOf(HasSubstr("Host a game"), HasSubstr("This computer"), Not(HasSubstr("reached"))));
  EXPECT_THAT(ada.settings().recent_servers, testing::IsEmpty());
}

/// Ada has played on a server, and closed the game.
class Returning : public testing::Test {
 protected:
  Returning() {
    ada.click("continue");
    EXPECT_TRUE(ada.sees("Connected to"));
  }

  test::TempFolder data;
  test::ServerProcess server{data.path(), {"--config", data.write("server.toml", "name = \"Lunch club\"\n")}};
  Player ada{Player::on(server.address(), "Ada")};
};

TEST_F(Returning, WithoutFlagsLeadsToTheLastServerUntilOfflineIsChosen) {
  ada.open({.mode = rules::ModeId{"sprint"}});
  EXPECT_EQ(ada.app().context().server.address(), std::nullopt);
  ada.open();
  ASSERT_TRUE(ada.sees("1 online"));
  EXPECT_THAT(ada.text(), AllOf(HasSubstr("Ada"), HasSubstr("Lunch club")));
  ada.click("connect");
  ada.click("recent");
  ada.open();
  EXPECT_THAT(ada.text(), AllOf(HasSubstr("This computer"), Not(HasSubstr("reached"))));
}

TEST_F(Returning, ToAServerThatIsDownPlaysOfflineAndTriesAgainNextTime) {
  server.stop();
  ada.open();
  ASSERT_TRUE(ada.sees("cannot be reached"));
  ada.click("play");
  EXPECT_TRUE(ada.plays());
  ada.open();
  EXPECT_EQ(ada.app().context().server.address(), wire::parse_address(server.address()));
}

TEST_F(Returning, WaitsTwoSecondsForAServerThatSaysNothing) {
  server.signal(SIGSTOP);
  ada.open();
  const Millis start = ada.app().context().now;
  ada.app().step(start);
  ada.app().step(start + 1900);
  EXPECT_EQ(ada.screen(), "returning");
  ada.app().step(start + 2000);
  EXPECT_EQ(ada.screen(), "title");
  EXPECT_EQ(ada.app().context().server.address(), std::nullopt);
  server.signal(SIGCONT);
}

TEST_F(Returning, APastedLinkReplacesTheAddressThatIsOffered) {
  ada.click("connect");
  paste(ada, "http://" + server.address() + "/play#mode=sprint");
  ada.click("go");
  ASSERT_TRUE(ada.plays());
  EXPECT_EQ(ada.board().ruleset->id.key, "sprint");
}

TEST_F(Returning, ADamagedFileIsNamedAndTheGameGoesOnOffline) {
  files::replace_atomically(files::config_folder() / "last-server.toml", "address = \"a b\"\n");
  ada.open();
  EXPECT_THAT(ada.app().context().toast_text, HasSubstr("last-server.toml"));
  EXPECT_TRUE(ada.sees("This computer"));
}

TEST(QrCodes, HaveTheirThreeFinderPatterns) {
  const QrCode code = DesktopSystem().qr_code("http://192.168.1.5:10020/play");
  ASSERT_EQ(code.side, 25);
  for (const auto& [x, y] : {std::pair(3, 3), std::pair(21, 3), std::pair(3, 21)})
    EXPECT_TRUE(code.dark(x, y) && code.dark(x + 1, y) && !code.dark(x + 2, y) && code.dark(x + 3, y));
}

}  // namespace
}  // namespace tenwide::ui
