// The results of a match, with the real hall on a simulated clock.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <set>

#include "client/ui/screens/screens.hpp"
#include "tests/client/ui/explore/user.hpp"
#include "tests/client/ui/player.hpp"

namespace tenwide::explore {
namespace {

class Results : public testing::Test {
 protected:
  void enter(
      const std::function<void(client::Session&)>& request, const std::function<void()>& then = [] {}) {
    user.open(User::online());
    user.wait(300);
    user.tap(Key::Escape);
    user.wait(300);
    ui::enter_room(user.app().context(), request);
    for (int frame = 0; frame < 10; ++frame) user.wait(30);
    then();
    run_until([&] { return user.session()->own_board() != nullptr; });
  }
  void meet_in_a_room(const pb::RoomRules& rules = {}) {
    ann.session.create_room("Loft", {"versus"}, 4, false, rules);
    ann.session.set_ready(true);
    enter([](client::Session& session) { session.join_room("Loft", true); });
  }
  void run_until(const std::function<bool()>& done) {
    for (int step = 0; step < 400 && !done(); ++step) user.wait(50);
    ASSERT_TRUE(done()) << text();
  }
  void await_results() {
    run_until([&] { return user.place().phase == "results"; });
  }
  void press(const std::string& id) {
    ASSERT_TRUE(user.operate(id)) << id;
    user.wait(300);
  }
  [[nodiscard]] std::string text() const { return ui::text_in(user.app().picture()); }

  User user{1};
  test::FakeClient& ann = user.world.dedicated.add("Ann", {.delay = 0});
};

TEST_F(Results, ShowEachPlayersRatesAndAChart) {
  meet_in_a_room();
  run_until([&] {
    if (ann.session.own_board() != nullptr) test::place_piece(ann);
    return ann.session.own_board() != nullptr && ann.board().attack() >= 2;
  });
  user.session()->resign();
  await_results();
  const pb::Standing& standing = ann.model().table->result->standings(0);
  const double seconds = standing.time_ms() / 1000.0;
  EXPECT_THAT(text(),
              testing::AllOf(testing::HasSubstr("Ann wins"), testing::HasSubstr("Attack over"),
                             testing::HasSubstr(fmt::format("{:.2f}{:.1f}{:.1f}", standing.pieces() / seconds,
                                                            standing.attack() * 60 / seconds,
                                                            standing.attack() * 100 / seconds))));
}

TEST_F(Results, CountARatingDownUnlessMotionIsReduced) {
  for (const bool reduced : {false, true}) {
    ann.session.quick_match();
    if (!reduced) enter([](client::Session& session) { session.quick_match(); });
    if (reduced) user.session()->quick_match();
    user.app().context().settings().reduced_motion = reduced;
    for (int match = 0; match < 3; ++match) {
      run_until([&] { return user.place().phase == "match"; });
      user.session()->resign();
      await_results();
    }
    std::set<std::string> ratings;
    for (int frame = 0; frame < 20; ++frame, user.wait(100))
      ratings.insert(text().substr(text().find("Your rating:"), 17));
    EXPECT_EQ(ratings.size() == 1, reduced) << ratings.size();
    EXPECT_EQ(*ratings.begin(),
              fmt::format("Your rating: {}", user.session()->model().table->saving->rating()));
    EXPECT_THAT(text(), testing::HasSubstr("Ann wins the set"));
  }
}

TEST_F(Results, LetAHostWhoHoldsTheStartBeginTheNextMatch) {
  enter(
      [](client::Session& session) {
        session.create_room("Loft", {"versus"}, 4, false, {});
        session.set_ready(true);
      },
      [&] { ann.session.join_room("Loft", true); });
  user.session()->hold_start(true);
  user.session()->resign();
  run_until([&] { return text().find("Winner: Ann") != std::string::npos; });
  await_results();
  ann.session.set_ready(true);
  user.wait(300);
  press("room.start");
  run_until([&] { return user.place().phase == "match"; });
}

TEST_F(Results, LeadToTheReplayAndTheReviewOfThePlayersOwnSeat) {
  meet_in_a_room();
  user.tap(client::Command::Drop);
  user.session()->resign();
  await_results();
  const auto await_screen = [&](const std::string& name) {
    run_until([&] { return user.place().screen == name; });
  };
  press("room.review");
  await_screen("review");
  EXPECT_THAT(text(), testing::HasSubstr("Ada  ·  Versus"));
  press("review.back");
  press("room.replay");
  await_screen("replay");
  EXPECT_THAT(text(), testing::HasSubstr(" / 1"));
}

TEST_F(Results, SayThatTheOpponentLeftARatedSetAndGiveNoScore) {
  ann.session.quick_match();
  enter([](client::Session& session) { session.quick_match(); });
  ann.session.leave();
  await_results();
  user.wait(500);
  EXPECT_THAT(text(), testing::AllOf(testing::HasSubstr("Your opponent left"),
                                     testing::Not(testing::HasSubstr("1 – 0"))));
}

TEST_F(Results, AskBeforeARatedSetIsLeft) {
  ann.session.quick_match();
  enter([](client::Session& session) { session.quick_match(); });
  ann.session.resign();
  await_results();
  press("room.leave");
  EXPECT_THAT(text(), testing::HasSubstr("Leaving a rated set loses it."));
  user.tap(Key::Escape);
  user.wait(300);
  EXPECT_EQ(ann.model().room->state.members_size(), 2);
  press("room.leave");
  user.click(user.widgets().back());
  user.wait(300);
  EXPECT_TRUE(ann.model().table->result->set().forfeited());
}

TEST_F(Results, TheReplayIsOnePressAwayAndNoMatchStartsBehindIt) {
  pb::RoomRules rules;
  rules.set_first_to(2);
  meet_in_a_room(rules);
  user.wait(1000);
  ann.session.resign();
  await_results();
  EXPECT_THAT(text(), testing::AllOf(testing::HasSubstr("You win!"), testing::HasSubstr("0 – 1")));
  press("room.replay");
  user.wait(15'000);
  EXPECT_EQ(user.place().screen, "replay");
  EXPECT_EQ(ann.model().room->state.phase(), pb::PHASE_WAITING);
}

TEST_F(Results, SayThatTheHostEndedTheMatch) {
  meet_in_a_room();
  ann.session.end_match();
  await_results();
  EXPECT_THAT(text(), testing::HasSubstr("The match was stopped"));
  EXPECT_FALSE(user.operate("room.replay"));
}

}  // namespace
}  // namespace tenwide::explore
