#include <gmock/gmock.h>

#include <filesystem>
#include <variant>

#include "client/native/identities.hpp"
#include "client/ui/screens/screens.hpp"
#include "common/files/files.hpp"
#include "tests/client/ui/player.hpp"

namespace tenwide::ui {
namespace {

/// As on a machine where the embedded server cannot start.
class BrokenLocalServer : public DesktopLocalServer {
 public:
  OrError<std::unique_ptr<client::Transport>> make_transport() override {
    return ServiceError{"no port is free"};
  }
};

TEST(ServiceErrors, ALocalServerThatCannotRunIsReportedOnTheTitleScreen) {
  Player player(LaunchOptions{});
  DesktopServices desktop;
  BrokenLocalServer broken;
  const Services services{desktop.system,  desktop.settings, desktop.remote_servers, &broken,
                          desktop.replays, desktop.hints,    &desktop.replays};
  for (const LaunchOptions& launch :
       {LaunchOptions{.mode = rules::ModeId{"classic"}}, LaunchOptions{.watch = "Ada"}}) {
    App app(player.platform, services, launch);
    ASSERT_TRUE(app.step(desktop.system.now()));
    EXPECT_EQ(app.context().top().name(), "title");
    EXPECT_EQ(app.context().notices.size(), 1U);
    EXPECT_THAT(text_in(app.picture()), testing::HasSubstr("no port is free"));
  }
}

TEST(ServiceErrors, ADamagedIdentityFileIsAnErrorValue) {
  Player player(LaunchOptions{});
  player.home.write(client::default_identities_file(), "[damaged");
  RemoteServers& servers = player.app().context().services.remote_servers;
  const wire::Address address = *wire::parse_address("127.0.0.1:1");
  EXPECT_TRUE(servers.accept_certificate(address, std::string(64, 'a')));
  EXPECT_TRUE(servers.forget(address));
  EXPECT_TRUE(std::holds_alternative<ServiceError>(servers.other_servers(address, *text::parse_name("Ada"))));
}

TEST(ServiceErrors, AReplayIsListedOnceSavedAndAFailedSaveIsAnErrorValue) {
  Player player(LaunchOptions{});
  ReplayStore& replays = player.app().context().services.replays;
  const std::string path = std::get<std::string>(replays.save("saved-today", "bytes"));
  player.app().context().push(replay_files_screen());
  EXPECT_TRUE(player.sees(std::filesystem::path(path).stem().string()));

  std::filesystem::remove_all(files::data_folder());
  player.home.write(files::data_folder(), "");
  EXPECT_TRUE(std::holds_alternative<ServiceError>(replays.save("game", "bytes")));
}

}  // namespace
}  // namespace tenwide::ui
