// The coach's screen, with the real hall on a simulated clock.
#include <gmock/gmock.h>

#include "client/ui/screens/screens.hpp"
#include "tests/client/ui/explore/user.hpp"
#include "tests/client/ui/player.hpp"
#include "tests/support/bot_replay.hpp"
#include "tests/support/modes.hpp"

namespace tenwide::explore {
namespace {

class Reviewing : public testing::Test {
 protected:
  Reviewing() {
    user.open(User::online());
    user.wait(300);
  }
  void show(ui::ScreenPtr screen) {
    user.app().context().push(std::move(screen));
    user.wait(20);
    for (int step = 0; step < 400 && user.place().screen == "reviewing"; ++step) user.wait(20);
    user.wait(600);
  }
  [[nodiscard]] std::string text() const { return ui::text_in(user.app().picture()); }

  User user{1};
};

TEST_F(Reviewing, LeadsFromAMistakeToItsPositionAndBack) {
  const auto heap = [](const rules::Board&) { return std::vector{rules::Action::Drop}; };
  show(ui::review_screen(test::bot_replay(test::mode("classic"), {4, 0}, 6, heap), 0));
  const std::string review = text();
  EXPECT_THAT(review, testing::AllOf(testing::HasSubstr("Accuracy"), testing::HasSubstr("makes a hole")));
  ASSERT_TRUE(user.operate("review.retry"));
  user.wait(300);
  EXPECT_EQ(user.place().screen, "free_play");
  user.app().context().pop();
  user.wait(600);
  EXPECT_EQ(text(), review);
}

TEST_F(Reviewing, PraisesACleanGameAndHasNothingToSayOfAnEmptyOne) {
  const test::Strategy master = test::strategy_of(bot::Level::Master, 9000);
  show(ui::review_screen(test::bot_replay(test::mode("classic"), {4, 0}, 6, master), 0));
  EXPECT_THAT(text(), testing::AllOf(testing::HasSubstr("100%"), testing::HasSubstr("No mistakes")));
  show(ui::review_screen(test::bot_replay(test::mode("classic"), {4, 0}, 0, master), 0));
  EXPECT_THAT(text(), testing::HasSubstr("No piece was placed"));
}

TEST_F(Reviewing, SaysThatTheServerHasNoSuchGame) {
  show(ui::review_screen_of_game(std::string(24, 'b')));
  EXPECT_THAT(text(), testing::HasSubstr("Cannot review the game"));
}

}  // namespace
}  // namespace tenwide::explore
