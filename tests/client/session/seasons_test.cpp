#include "server/store/season_admin.hpp"
#include "tests/client/session/each_release.hpp"

namespace tenwide::test {
namespace {

TEST(SessionSeasons, AnOldServerIsAskedOnlyForAllTime) {
  FakeWorld world(ServerRelease::V10);
  FakeClient& ada = world.add("Ada");
  ada.session.request_top({"classic"}, pb::VIEW_GAMES, "", false, "current");
  world.run(1000);
  EXPECT_FALSE(ada.model().top);
  EXPECT_EQ(ada.session.take_refusal().value().code(), pb::Refusal::SERVER_TOO_OLD);
  ada.session.request_top({"classic"}, pb::VIEW_GAMES, "", false, "All");
  world.run(1000);
  EXPECT_TRUE(ada.model().top);
}

TEST(SessionSeasons, OneSeasonsListIsNeverShownForAnother) {
  FakeWorld world;
  store::start_season(world.rig.folder(), *text::parse_name("Spring"), 1);
  world.rig.hear_of_commands();
  FakeClient& ada = world.add("Ada");
  ada.session.request_top({"classic"}, pb::VIEW_GAMES);
  world.run(1000);
  EXPECT_EQ(ada.model().welcome->seasons().at(0).name(), "Spring");
  ada.session.request_top({"classic"}, pb::VIEW_GAMES);
  ada.session.request_top({"classic"}, pb::VIEW_GAMES, "", false, " spring ");
  EXPECT_FALSE(ada.model().top);
  world.run_until([&] { return ada.model().top.has_value(); });
  EXPECT_EQ(ada.model().top.value().season(), "spring");
}

}  // namespace
}  // namespace tenwide::test
