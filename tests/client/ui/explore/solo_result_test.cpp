// A solo game against the personal best, with the real hall on a simulated clock.
#include <gmock/gmock.h>

#include <algorithm>

#include "client/ui/paint/statistics.hpp"
#include "client/ui/screens/solo_verdict.hpp"
#include "common/bot/bot.hpp"
#include "tests/client/session/each_release.hpp"
#include "tests/client/ui/explore/user.hpp"
#include "tests/client/ui/player.hpp"
#include "tests/support/modes.hpp"

namespace tenwide::explore {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Sprints : public test::EachRelease {
 protected:
  Sprints() {
    user.world.release = GetParam();
    ui::LaunchOptions launch = User::online();
    launch.mode = rules::ModeId{"sprint"};
    user.open(launch);
  }

  /// At an uneven pace, as a person plays, and with frames only after a clear.
  void sprint_to(int lines, Millis key_interval) {
    const auto board = [&] { return user.session()->board_at(user.now()); };
    user.wait(5000, [&] { return user.session() != nullptr && board() != nullptr; });
    while (board()->lines < lines && !board()->over()) {
      const int before = board()->lines;
      const auto move = bot::choose_move(bot::Level::Expert, *board());
      for (const rules::Action action : move.value().actions) {
        user.world.advance(action == rules::Action::Soft ? 1 : key_interval + user.dice.below(20));
        user.session()->act(action, user.now(), rules::Keying::Press);
        user.session()->update(user.now());
      }
      if (board()->lines != before) user.wait(20);
    }
    user.wait(board()->over() ? 2000 : 100);
  }
  [[nodiscard]] std::string text() const { return ui::text_in(user.app().picture()); }
  [[nodiscard]] auto fanfares() const {
    return std::ranges::count(user.platform.sounds, static_cast<int>(ui::Cue::Record));
  }

  User user{1};
};

INSTANTIATE_TEST_SUITE_P(On, Sprints, test::each_release());

TEST_P(Sprints, ABestIsSetAndThenRacedAndBeaten) {
  sprint_to(40, 70);
  EXPECT_THAT(text(), AllOf(HasSubstr("First record"), HasSubstr("In the top 8"), Not(HasSubstr("Pace"))));
  const Millis first = user.session()->own_board()->time;

  ASSERT_TRUE(user.operate("solo.dialog.again"));
  sprint_to(12, 30);
  EXPECT_THAT(text(), testing::ContainsRegex("−[0-9.]+ Pace"));
  EXPECT_EQ(text().find("KPP") != std::string::npos, GetParam() == test::ServerRelease::Current);
  sprint_to(40, 30);
  EXPECT_THAT(text(), AllOf(HasSubstr("New personal best!"), HasSubstr("was " + ui::stopwatch_text(first))));
  EXPECT_EQ(fanfares(), 2);
}

/// The notes on a sprint that took 42.005 s, after a best of 41.5 s.
std::string sprint_notes(std::uint32_t rank, std::optional<std::int64_t> eighth, bool practice = false,
                         rules::Ending ending = rules::Ending::Goal, std::int64_t best = 41'500) {
  rules::Board board = rules::Game(test::mode("sprint"), {1, 2}).board();
  board.time = 42'005;
  board.ending = ending;
  client::Table table{.practice = practice, .saving = pb::Saving()};
  table.saving->set_state(pb::Saving::SAVED);
  table.saving->set_rank(rank);
  const ui::SoloVerdict verdict = ui::verdict_of(table, board, {true, best, true, eighth});
  return (verdict.new_best ? "best! " : "") + verdict.best.headline + ", " + verdict.rank.detail;
}

TEST(SoloVerdict, SaysHowFarTheBestAndTheTop8Are) {
  using enum rules::Ending;
  EXPECT_EQ(sprint_notes(20, 38'250), "+0.50 s, 3.75 s from the top 8");
  EXPECT_EQ(sprint_notes(9, 42'005), "+0.50 s, Level with 8th place");
  EXPECT_EQ(sprint_notes(0, 38'250, false, ToppedOut), "0:41.50, 8th place has 0:38.25");
  EXPECT_EQ(sprint_notes(0, 50'000, true, Goal, 45'000), "−3.00 s, Good enough for the top 8");
  EXPECT_EQ(sprint_notes(8, 42'005, false, Goal, 42'008), "best! −0.003 s, In the top 8");
  EXPECT_EQ(sprint_notes(2, std::nullopt, false, Goal, 42'005), "±0.00 s, In the top 8");
}

}  // namespace
}  // namespace tenwide::explore
