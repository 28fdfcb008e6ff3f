#include <gmock/gmock.h>

#include "server/store/season_admin.hpp"
#include "tests/server/hall/client.hpp"

namespace tenwide::test {
namespace {

class SeasonLists : public testing::Test {
 protected:
  void start(const char* name) {
    rig.wait(10);
    store::start_season(rig.folder(), *text::parse_name(name), rig.unix_time());
    rig.hear_of_commands();
  }
  static void ask(HallClient& client, const std::string& season, bool follow = false) {
    client.send([&](pb::ClientMessage& message) {
      message.mutable_top()->set_season(season);
      message.mutable_top()->set_follow(follow);
    });
  }
  static int rows(const HallClient& client) { return client.last(Kind::kTop).top().entries_size(); }
  int rows_in(const std::string& season) {
    ask(ann, season);
    EXPECT_EQ(ann.last(Kind::kTop).top().season(), season);
    return rows(ann);
  }
  void finish_a_game() {
    ann.play();
    ann.top_out();
    rig.wait(300);
  }
  static pb::ClientMessage hello_with_seasons(const std::string& name) {
    pb::ClientMessage hello = hello_from(name);
    hello.mutable_hello()->add_features(pb::FEATURE_SEASONS);
    return hello;
  }

  HallRig rig;
  HallClient ann{rig, hello_with_seasons("Ann")};
};

TEST_F(SeasonLists, AreFoundByAnySpellingAndRefusedIfThereIsNone) {
  finish_a_game();
  ask(ann, "current");
  EXPECT_EQ(ann.refusal(), pb::Refusal::NO_SUCH_SEASON);
  EXPECT_EQ(rows_in("all"), 1);

  start("Spring");
  finish_a_game();
  start("Summer");
  EXPECT_EQ(rows_in(""), 2);
  EXPECT_EQ(rows_in("SPRING"), 1);
  EXPECT_EQ(rows_in("Current"), 0);
  for (const char* unknown : {"Winter", "\xff"}) ask(ann, unknown);
  EXPECT_EQ(ann.inbox().count(Kind::kRefusal), 3U);
  EXPECT_FALSE(ann.inbox().closed);
}

TEST_F(SeasonLists, WhoeverFollowsTheCurrentOneMovesOnToTheNext) {
  start("Spring");
  HallClient of_current(rig, hello_with_seasons(""));
  HallClient of_spring(rig, hello_with_seasons(""));
  ask(of_current, "current", true);
  ask(of_spring, "Spring", true);
  finish_a_game();
  finish_a_game();
  EXPECT_EQ(rows(of_current), 2);

  start("Summer");
  rig.wait(300);
  EXPECT_EQ(rows(of_current), 0);
  finish_a_game();
  EXPECT_EQ(rows(of_current), 1);
  EXPECT_EQ(rows(of_spring), 2);
}

TEST_F(SeasonLists, AreUnknownToAClientWithoutTheFeature) {
  finish_a_game();
  start("Spring");
  HallClient old(rig, "Old");
  ask(old, "Spring");
  EXPECT_EQ(rows(old), 1);
  EXPECT_EQ(old.last(Kind::kTop).top().season(), "");
  EXPECT_EQ(old.last(Kind::kWelcome).welcome().seasons_size(), 0);
}

}  // namespace
}  // namespace tenwide::test
