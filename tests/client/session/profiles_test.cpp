#include "tests/client/session/each_release.hpp"

namespace tenwide::test {
namespace {

using AskingForProgress = EachRelease;

TEST_P(AskingForProgress, WorksBeforeTheWelcomeAndAnOldServerIsNeverAsked) {
  FakeWorld world(GetParam());
  FakeClient& ada = world.add("Ada");
  ada.session.request_profile({});
  ada.session.request_best({"sprint"});
  ada.session.request_top_page({"classic"}, pb::VIEW_GAMES, "", 8, 8);
  world.run(1000);
  const bool current = GetParam() == ServerRelease::Current;
  EXPECT_EQ(ada.model().link.state, client::LinkState::Online);
  EXPECT_EQ(ada.model().profile.has_value(), current);
  EXPECT_EQ(ada.model().best.has_value(), current);
  EXPECT_EQ(ada.model().top.has_value(), current);
  int refusals = 0;
  for (; const auto refusal = ada.session.take_refusal(); ++refusals)
    EXPECT_EQ(refusal->code(), pb::Refusal::SERVER_TOO_OLD);
  EXPECT_EQ(refusals, current ? 0 : 2) << "a best is asked for unbidden, so its lack is not reported";
}

INSTANTIATE_TEST_SUITE_P(Servers, AskingForProgress, each_release(), testing::PrintToStringParamName());

TEST(SessionProfiles, OnlyTheLatestRequestFillsTheModel) {
  FakeWorld world;
  world.add("Bob");
  FakeClient& ada = world.add("Ada");
  world.run(1000);
  ada.session.request_profile({});
  ada.session.request_top({"classic"}, pb::VIEW_GAMES, "", true);
  world.run(100);
  pb::ProfileRequest bob;
  bob.set_name("bob");
  ada.session.request_profile(bob);
  ada.session.request_top_page({"classic"}, pb::VIEW_GAMES, "", 16, 8);
  world.run_until([&] { return ada.model().profile || ada.model().top; });
  world.step();
  EXPECT_EQ(ada.model().profile.value().name(), "Bob");
  EXPECT_EQ(ada.model().top.value().offset(), 16U);
}

}  // namespace
}  // namespace tenwide::test
