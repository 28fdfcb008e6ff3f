#include <gtest/gtest.h>

#include <algorithm>
#include <deque>
#include <random>

#include "client/play/handling.hpp"
#include "common/bot/bot.hpp"
#include "tests/client/session/fake_network.hpp"

/// What is stored of play through the real key handling, session and hall, on a fake clock.
namespace tenwide::test {
namespace {

using rules::Action;

struct Conditions {
  const char* name;
  Millis frame;
  Weather weather;
  Millis outage = 0;  ///< Once in every five seconds. Past the trail, the server plays late inputs together.
};

void PrintTo(const Conditions& conditions, std::ostream* out) {
  *out << conditions.name;
}

/// Seven pieces a second, as evenly as the best people play, with auto-repeat and soft drop that take no
/// time.
class FastPerson {
 public:
  FastPerson(FakeClient& player, std::uint32_t seed)
      : player_(player), handling_(player.session, bindings_, timing_, player.now()), random_(seed) {}

  /// All the keys that came since the frame before have this frame's time, as in the window.
  void frame() {
    const Millis now = player_.now();
    handling_.advance_to(now);
    if (held_) handling_.release(*std::exchange(held_, std::nullopt), now);
    while (!held_) {
      if (plan_.empty()) plan_piece(now);
      if (plan_.empty() || plan_.front().at > now) return;
      const Press press = plan_.front();
      plan_.pop_front();
      const client::Key key = bindings_.keys(static_cast<client::Command>(press.action)).front();
      handling_.press(key, now);
      if (press.held) {
        held_ = key;
      } else {
        handling_.release(key, now);
      }
    }
  }

 private:
  struct Press {
    Action action;
    bool held = false;  ///< Until the next frame, so that it repeats.
    Millis at = 0;
  };

  static std::deque<Press> presses_for(const rules::Board& board, const std::vector<Action>& actions) {
    rules::Game game(board);
    std::deque<Press> presses;
    for (const Action action : actions) {
      game.apply(action);
      const bool repeats = action == Action::Left || action == Action::Right || action == Action::Soft;
      const bool to_the_end = repeats && !rules::Game(game).apply(action);
      while (to_the_end && !presses.empty() && presses.back().action == action) presses.pop_back();
      presses.push_back({action, to_the_end});
    }
    return presses;
  }

  void plan_piece(Millis now) {
    const rules::Board* const board = player_.session.board_at(now);
    const auto move = board != nullptr ? bot::choose_move(bot::Level::Novice, *board) : std::nullopt;
    if (!move) return;
    plan_ = presses_for(*board, move->actions);
    if (random_() % 3 == 0) plan_.insert(plan_.end() - 1, {Action::Soft, true});
    const Millis start = std::max(last_drop_, now - 70);
    const auto duration = static_cast<Millis>(74 + random_() % 137);
    for (Millis step = 0; Press & press : plan_) press.at = start + duration * ++step / std::ssize(plan_);
    last_drop_ = start + duration;
  }

  FakeClient& player_;
  client::Bindings bindings_;
  client::Timing timing_{.repeat_delay = 0, .repeat_interval = 0, .soft_drop_interval = 0};
  client::Handling handling_;
  std::mt19937 random_;
  std::deque<Press> plan_;
  std::optional<client::Key> held_;
  Millis last_drop_ = 0;
};

bool is_saved(const FakeClient& player) {
  return player.model().table->saving && player.model().table->saving->state() == pb::Saving::SAVED;
}

pb::Top sprint_top(FakeWorld& world, pb::View view) {
  const hall::PeerId visitor = world.rig.connect();
  pb::ClientMessage message;
  message.mutable_hello()->set_protocol_version(1);
  world.rig.receive(visitor, message);
  message.mutable_top()->set_mode(pb::MODE_SPRINT);
  message.mutable_top()->set_view(view);
  world.rig.receive(visitor, message);
  return world.rig.inbox(visitor).last(pb::ServerMessage::kTop).top();
}

class FastSprint : public testing::TestWithParam<Conditions> {};

TEST_P(FastSprint, IsRankedAmongPeople) {
  constexpr int kGames = 3;
  const Conditions& conditions = GetParam();
  FakeWorld world;
  for (int seed = 1; seed <= kGames; ++seed) {
    FakeClient& ada = world.playing("Ada" + std::to_string(seed), {"sprint"}, conditions.weather);
    FastPerson person(ada, seed);
    for (Millis time = 0; !is_saved(ada); time += conditions.frame) {
      ASSERT_LT(time, 120'000);
      if (time % 5000 < conditions.frame) ada.wire->held_until = world.rig.now() + conditions.outage;
      person.frame();
      world.step(conditions.frame);
    }
    const rules::Board& board = ada.served_board();
    ASSERT_EQ(board.ending, rules::Ending::Goal);
    if (conditions.outage == 0) {
      EXPECT_GT(board.locks * 1000.0 / static_cast<double>(board.time), 6.5);
    }
  }
  EXPECT_EQ(sprint_top(world, pb::VIEW_GAMES).entries_size(), kGames);
}

INSTANTIATE_TEST_SUITE_P(Store, FastSprint,
                         testing::Values(Conditions{"SmoothWindow", 4, {.delay = 10}},
                                         Conditions{"ThirtyFrames", 33, {.delay = 10}},
                                         Conditions{"RoughLink", 33, kRoughWeather},
                                         Conditions{"StallingLink", 33, {.delay = 50}, 1800},
                                         Conditions{"LongStalls", 16, {.delay = 50}, 3000}));

TEST(ScriptedSprint, IsRankedAmongBotsThoughNoFasterThanAPerson) {
  FakeWorld world;
  FakeClient& script = world.playing("Script", {"sprint"});
  for (int piece = 0; !is_saved(script); ++piece) {
    ASSERT_LT(piece, 1000);
    place_piece(script);
    world.run(200 + piece % 3 * 150);
  }
  EXPECT_EQ(sprint_top(world, pb::VIEW_GAMES).entries_size(), 0);
  EXPECT_TRUE(sprint_top(world, pb::VIEW_BOTS).entries().at(0).flagged());
}

TEST(Crash, CostsAGameAtMostFiveSecondsWheneverItComes) {
  for (Millis played = 5100; played < 14'000; played += 800) {
    FakeWorld world;
    FakeClient& ada = world.playing("Ada", {"classic"}, {.delay = 0});
    for (int step = 0; ada.served_board().time < played; ++step) {
      ada.act({step % 2 == 0 ? Action::Left : Action::Right});
      world.run(48);
    }
    const Millis before = ada.served_board().time;
    std::optional<Millis> resumed_at;
    ada.wire->on_served = [&](const pb::ServerMessage& message) {
      if (message.has_snapshot() && !resumed_at) resumed_at = message.snapshot().time_ms();
    };
    world.rig.restart(false);
    world.run_until([&] { return resumed_at.has_value(); });
    EXPECT_LE(*resumed_at, before);
    EXPECT_LE(before - *resumed_at, 5000) << "after " << played << " ms";
  }
}

}  // namespace
}  // namespace tenwide::test
