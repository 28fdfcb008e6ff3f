#include <gmock/gmock.h>

#include "client/ui/screens/link.hpp"
#include "client/ui/screens/screens.hpp"
#include "tests/client/ui/player.hpp"
#include "tests/client/ui/two_players.hpp"
#include "tests/support/raw_client.hpp"

namespace tenwide::ui {
namespace {

using testing::HasSubstr;
using testing::Not;

void top_out_often(const test::ServerProcess& server, const std::string& name, int games) {
  test::RawClient client(server.port());
  client.hello(name);
  for (int game = 0; game < games; ++game) {
    client.play();
    client.top_out();
  }
}

TEST(Window, OfflineAProfileHasTheGamesPlayedBeforeTheNameWasChosen) {
  Player player(LaunchOptions{.mode = rules::ModeId{"classic"}});
  player.top_out();
  ASSERT_TRUE(player.sees("Saved"));
  player.open({.name = text::parse_name("Ada"), .profile = "Ada"});
  ASSERT_TRUE(player.sees("1 game"));
  EXPECT_FALSE(player.has("copy"));
  player.click("summary");
  ASSERT_TRUE(player.sees("Personal best"));
  player.click("best");
  ASSERT_TRUE(player.reaches("replay"));
  player.tap(Key::Escape);
  ASSERT_TRUE(player.sees("All modes"));
  player.click("back");
  EXPECT_THAT(player.text(), Not(HasSubstr("All modes")));
  player.click("back");
  EXPECT_TRUE(player.reaches("title"));
}

TEST_F(TwoPlayers, TheLeaderboardGoesOnDownToOnesOwnPlaceAndLeadsToProfiles) {
  top_out_often(server, "Keen", 9);
  ada.platform.pixels = {960, 600};
  LaunchOptions launch = Player::on(server.address(), "Late");
  launch.mode = rules::ModeId{"classic"};
  ada.open(launch);
  ada.top_out();
  ASSERT_TRUE(ada.sees("Saved"));
  ada.app().context().push(leaderboard_screen({}));
  ASSERT_TRUE(ada.sees("Keen"));
  EXPECT_THAT(ada.text(), Not(HasSubstr("Late")));
  ada.click("own");
  ASSERT_TRUE(ada.sees("10 Late"));
  EXPECT_FALSE(ada.has("lower"));

  ada.click("player");
  ASSERT_TRUE(ada.sees("9 games"));
  ada.click("copy");
  EXPECT_THAT(ada.platform.copied, testing::EndsWith("/play#profile=Keen"));
  ada.click("back");
  ada.click("higher");
  EXPECT_TRUE(ada.until([&] { return ada.model().top && ada.model().top->entries_size() == 8; }));
}

TEST_F(TwoPlayers, ALinkOpensAProfileWithoutClaimingAName) {
  top_out_often(server, "A & B", 1);
  LaunchOptions launch = parse_link("profile=a+%26+b");
  launch.connect = wire::parse_address(server.address());
  Player visitor(launch);
  ASSERT_TRUE(visitor.sees("1 game"));
  EXPECT_EQ(visitor.app().link(), "profile=A+%26+B");
  EXPECT_EQ(visitor.model().welcome->name(), "");

  launch.profile = "Nobody";
  visitor.open(launch);
  EXPECT_TRUE(visitor.sees("Nobody has played"));
  EXPECT_TRUE(parse_link("profile=Ada&mode=sprint").error);
}

}  // namespace
}  // namespace tenwide::ui
