// Walks over the screens in search of faults that no other test names. For longer, or with another seed:
//   tenwide_explore_tests --seconds 600 --seed 7

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <charconv>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <functional>
#include <span>

#include "tests/client/ui/explore/random_walk.hpp"
#include "tests/client/ui/explore/tour.hpp"
#include "tests/client/ui/explore/way_out.hpp"
#include "tests/support/modes.hpp"

// A sanitizer then ends the program by a signal, on which the last steps are printed.
// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" const char* __asan_default_options() {
  return "abort_on_error=1";
}
extern "C" const char* __ubsan_default_options() {
  return "abort_on_error=1:print_stacktrace=1";
}
// NOLINTEND(bugprone-reserved-identifier)

namespace tenwide::explore {
namespace {

using testing::ElementsAre;

struct Flags {
  std::uint64_t seed = 1;
  std::uint64_t seconds = 0;
} flags;

/// The walk under way, for the report of a crash.
struct CurrentWalk {
  std::uint64_t seed = 0;
  const User* user = nullptr;
} current_walk;

std::string last_steps() {
  constexpr std::size_t kShown = 40;
  const std::vector<std::string>& steps = current_walk.user->steps();
  std::string report = fmt::format("With --seed {}, the last steps were:\n", current_walk.seed);
  for (std::size_t step = steps.size() - std::min(steps.size(), kShown); step < steps.size(); ++step) {
    report += fmt::format("{:6} {}\n", step + 1, steps[step]);
  }
  return report;
}

void report_crash(int signal) {
  std::signal(signal, SIG_DFL);
  if (current_walk.user != nullptr) std::fputs(last_steps().c_str(), stderr);
  std::raise(signal);
}

/// Walks once, and then with each next seed until this share of --seconds has passed.
void walk_with_each_seed(double share, Offline offline, const std::function<void(User&)>& walk) {
  const auto end = std::chrono::steady_clock::now() +
                   std::chrono::duration<double>(share * static_cast<double>(flags.seconds));
  std::size_t steps = 0;
  std::set<Place> places;
  std::uint64_t seed = flags.seed;
  do {
    User user(seed, offline);
    current_walk = {seed++, &user};
    try {
      walk(user);
    } catch (const std::exception& fault) {
      ADD_FAILURE() << "At " << user.place().text() << ": " << fault.what() << "\n" << last_steps();
    }
    current_walk = {};
    steps += user.steps().size();
    places.merge(user.places_seen);
  } while (std::chrono::steady_clock::now() < end && !testing::Test::HasFailure());
  fmt::print("Seeds {} to {}: {} steps through {} places\n", flags.seed, seed - 1, steps, places.size());
}

TEST(Explore, EveryScreenDialogAndWidgetIsReachedAndUsedByPointerAndKeyboard) {
  walk_with_each_seed(0.3, Offline::Simulated, [](User& user) {
    // The last few widgets take most of the steps. Under a sanitizer that would be ten minutes more.
    constexpr std::size_t kMostSteps = TENWIDE_SANITIZED ? 4000 : 25'000;
    constexpr std::size_t kMostGaps = TENWIDE_SANITIZED ? 20 : 0;
    Coverage coverage(Inventory::of_window());
    tour(user, coverage, kMostSteps);
    EXPECT_LE(coverage.gaps().size(), kMostGaps)
        << fmt::format("{}\n", fmt::join(coverage.gaps(), "\n")) << last_steps();
    fmt::print("Seed {}: {} in {} steps\n", current_walk.seed, coverage.summary(), user.steps().size());
  });
}

TEST(Explore, RandomInputAmidFailuresBreaksNothingAndLeavesAWayOut) {
  walk_with_each_seed(0.6, Offline::Simulated, [](User& user) { walk_at_random(user, 1500); });
}

TEST(Explore, ASeedRepeatsItsWalk) {
  const auto walk = [] {
    User user(flags.seed);
    walk_at_random(user, 200);
    return std::pair(user.steps(), user.world.messages_sent);
  };
  EXPECT_EQ(walk(), walk());
}

/// It goes far enough to load replays, which takes a thread.
TEST(Explore, ASeedRepeatsItsTour) {
  const auto walk = [] {
    User user(flags.seed);
    Coverage coverage(Inventory::of_window());
    tour(user, coverage, 600);
    return user.steps();
  };
  const std::vector<std::string> steps = walk();
  EXPECT_THAT(steps, testing::Contains(testing::StartsWith("replay: ")));
  EXPECT_EQ(walk(), steps);
}

/// Presses buttons, switches and radio buttons at random, and gives the state after each press.
std::vector<std::string> press_at_random(bool by_operation) {
  using enum ui::Element::Role;
  User user(flags.seed);
  std::vector<std::string> states;
  for (int press = 0; press < 120; ++press) {
    user.wait(300);
    std::string state = fmt::format("{}, {} messages:", user.place().text(), user.world.messages_sent);
    std::vector<ui::Element> pressable;
    for (const ui::Element& element : user.app().elements()) {
      if (element.role != Button && element.role != Switch && element.role != Radio) continue;
      state += " " + element.id + (element.checked ? "+" : "") + (element.focused ? "*" : "");
      if (element.enabled && element.bounds.h > 12) pressable.push_back(element);
    }
    states.push_back(std::move(state));
    if (pressable.empty()) continue;
    const ui::Element element = user.dice.pick(pressable);
    const ui::Vec centre = element.bounds.centre() * (1 / user.app().gui().canvas.scale());
    if (by_operation) {
      EXPECT_TRUE(user.operate(element.id)) << element.id;
    } else {
      user.drag(centre, centre);
    }
  }
  return states;
}

TEST(Explore, PressingAnElementDoesWhatAClickDoes) {
  const std::vector<std::string> clicked = press_at_random(false);
  const std::vector<std::string> pressed = press_at_random(true);
  for (std::size_t step = 0; step < clicked.size(); ++step) ASSERT_EQ(pressed[step], clicked[step]) << step;
  EXPECT_GT(std::set(clicked.begin(), clicked.end()).size(), 20U);
}

bool is_playing(const User& user) {
  return user.session() != nullptr && user.session()->own_board() != nullptr;
}

bool is_asked_to_continue(const User& user) {
  return user.session() != nullptr && user.session()->model().welcome &&
         user.session()->model().welcome->has_resumable();
}

TEST(Explore, RandomInputOnTheEmbeddedServerBreaksNothing) {
  walk_with_each_seed(0.1, Offline::Embedded, [](User& user) {
    constexpr Millis kPatience = 60'000;
    for (const rules::SharedRuleset& mode : modes::built_in().all()) {
      user.open({.mode = mode->id});
      for (const Millis end = user.now() + kPatience; !is_playing(user) && user.now() < end; user.wait(20)) {
        if (is_asked_to_continue(user)) user.tap(Key::Enter);
      }
      ASSERT_TRUE(is_playing(user)) << last_steps();
      walk_at_random(user, 30);
      leave_by_escape(user);
    }
  });
}

TEST(Inventory, FindsWhatTheSourcesCanShowThroughAnyHelper) {
  const Inventory inventory({{"widgets.hpp", R"(bool button(Gui& gui, WidgetKey key, Rect rect);
    int ask(Gui& gui, Text title, std::source_location site = std::source_location::current());)"},
                             {"new.cpp", R"(std::string_view name() const override { return on ? "a" : "b"; }
    const auto item = [&](int size, WidgetKey key) { return button(gui, key, {size, 1}); };
    // button(gui, "commented", rect);
    if (false) item(max(1, 2),
                    pad ? "pad" : "key");
    ask(gui, tr("Title, with a comma"));)"}});
  EXPECT_THAT(inventory.screens, ElementsAre("a", "b"));
  EXPECT_THAT(inventory.dialogs, ElementsAre(Call{"new.cpp", 6, 6, "Title, with a comma", "ask"}));
  EXPECT_THAT(inventory.widgets,
              ElementsAre(Call{"new.cpp", 4, 5, "pad", "item"}, Call{"new.cpp", 4, 5, "key", "item"}));
  EXPECT_THAT(Coverage(inventory).gaps(), testing::Contains("never reached: the widget \"pad\" (new.cpp:4)"));
}

TEST(Inventory, RefusesAKeyThatItCannotRead) {
  const std::map<std::string, std::string> sources{{"widgets.hpp", "bool button(Gui& gui, WidgetKey key);"},
                                                   {"new.cpp", "button(gui, kKeys[index]);"}};
  EXPECT_THROW(Inventory{sources}, std::logic_error);
}

/// Returns whether every argument was understood.
bool read_flags(std::span<char*> arguments) {
  for (; arguments.size() >= 2; arguments = arguments.subspan(2)) {
    const std::string_view name = arguments[0];
    const std::string_view value = arguments[1];
    const auto [end, error] =
        std::from_chars(value.begin(), value.end(), name == "--seed" ? flags.seed : flags.seconds);
    if ((name != "--seed" && name != "--seconds") || error != std::errc() || end != value.end()) return false;
  }
  return arguments.empty();
}

}  // namespace
}  // namespace tenwide::explore

int main(int count, char** arguments) {
  testing::InitGoogleMock(&count, arguments);
  if (!tenwide::explore::read_flags({arguments + 1, arguments + count})) {
    std::fputs("Besides GoogleTest's flags, this takes --seconds N and --seed N.\n", stderr);
    return 2;
  }
  for (const int signal : {SIGABRT, SIGSEGV, SIGFPE}) {
    // A sanitizer's own handler says more, and then aborts.
    struct sigaction present{};
    sigaction(signal, nullptr, &present);
    if (present.sa_handler == SIG_DFL) std::signal(signal, tenwide::explore::report_crash);
  }
  return RUN_ALL_TESTS();
}
