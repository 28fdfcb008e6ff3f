#include <gmock/gmock.h>

#include "client/ui/screens/screens.hpp"
#include "tests/client/ui/player.hpp"
#include "tests/support/raw_client.hpp"
#include "tests/support/server_process.hpp"

namespace tenwide::ui {
namespace {

TEST(Window, TheLeaderboardOffersSeasonsOnceTheServerHasThem) {
  const test::TempFolder data;
  const test::ServerProcess server(data.path());
  Player visitor;
  visitor.platform.pixels = {390, 844};
  const auto open_leaderboard = [&](bool first_visit) {
    visitor.open(Player::on(server.address(), "Vi"));
    if (first_visit) visitor.click("continue");
    ASSERT_TRUE(visitor.sees("online"));
    visitor.app().context().push(leaderboard_screen({}));
  };
  const auto play_season = [&](const std::string& season, const std::string& player) {
    ASSERT_EQ(test::run({test::program("tenwide-server"), "--data", data.path(), "season", season}).status,
              0);
    test::RawClient client(server.port());
    client.hello(player);
    client.play();
    client.top_out();
  };
  open_leaderboard(true);
  ASSERT_TRUE(visitor.sees("Nothing here yet"));
  EXPECT_FALSE(visitor.has("season"));

  play_season("Spring", "Early");
  play_season("Summer", "Late");
  open_leaderboard(false);
  ASSERT_TRUE(visitor.sees("Late"));
  visitor.click("season");
  ASSERT_TRUE(visitor.sees("Summer, since"));
  visitor.click("one_season", 2);
  ASSERT_TRUE(
      visitor.until([&] { return visitor.model().top && visitor.model().top->season() == "Spring"; }));
  EXPECT_THAT(visitor.text(),
              testing::AllOf(testing::HasSubstr("Early"), testing::Not(testing::HasSubstr("Late"))));

  visitor.click("season");
  visitor.click("one_season", 1);
  ASSERT_TRUE(visitor.sees("Late"));
  play_season("Autumn", "Newest");
  EXPECT_TRUE(visitor.sees("Newest"));
  visitor.click("season");
  visitor.tap(Key::Escape);
  EXPECT_EQ(visitor.focused(), "season");
  EXPECT_EQ(visitor.screen(), "leaderboard");
}

}  // namespace
}  // namespace tenwide::ui
