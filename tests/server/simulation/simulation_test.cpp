// The whole game server on a fake clock, among random players, failing links, failing storage and restarts.
// For a longer run: tenwide_simulation --seconds 600 [--seed N]
#include <gtest/gtest.h>

#include <chrono>
#include <deque>
#include <iostream>

#include "tests/server/simulation/random_player.hpp"
#include "tests/support/repeats.hpp"

namespace tenwide::test {
namespace {

constexpr Millis kRunLength = 240'000;
constexpr std::uint64_t kQuickRuns = repeats(4);

std::uint64_t first_seed = 1;
std::chrono::seconds time_to_fill{0};

class Simulation {
 public:
  Simulation(std::uint64_t seed, Tally& tally) : random_(seed), tally_(tally) {
    for (int number = 0; number < kRandomPlayers; ++number) {
      players_.emplace_back(server_, random_, tally, game_ids_, number);
    }
  }

  void run() {
    for (const Millis end = server_.now() + kRunLength; server_.now() < end;) {
      server_.wait(static_cast<Millis>(random_() % 50));
      for (RandomPlayer& player : players_) player.read();
      check_queue();
      players_[random_() % players_.size()].step();
      trouble_the_server();
      ++tally_["steps"];
    }
    wind_down();
  }

 private:
  void trouble_the_server() {
    using Fault = FaultyDatabase::Fault;
    const bool sound = server_.database().fault() == Fault::None;
    if (random_() % (sound ? 900 : 300) == 0)
      server_.set_fault(sound ? static_cast<Fault>(1 + random_() % 3) : Fault::None);
    if (random_() % (sound ? 2500 : 700) == 0) server_.restart(random_() % 2 == 0);
  }

  void check_queue() const {
    const auto seeking = std::ranges::count_if(players_, [&](const RandomPlayer& player) {
      return server_.now() - player.seeking_since().value_or(server_.now()) >= 10 * kSecond;
    });
    require(seeking < 2, "two who want a quick match are paired");
  }

  void wind_down() {
    for (RandomPlayer& player : players_) player.go_away();
    server_.set_fault(FaultyDatabase::Fault::None);
    for (int step = 0; step < 300; ++step) server_.wait(500);
    const hall::Metrics left = server_.metrics();
    require(
        left.peers + left.tables + left.rooms + left.bots + left.waiting_games + left.unsaved_results == 0,
        "nothing is held for players who have gone");
    require(!left.storage_failing, "sound storage is reported as sound");
    server_.auditor().check_ending();
  }

  std::mt19937_64 random_;
  Tally& tally_;
  SimulatedServer server_{random_, tally_};
  std::vector<std::string> game_ids_;
  std::deque<RandomPlayer> players_;
};

TEST(Simulation, TheServerKeepsItsPromises) {
  Tally tally;
  const auto end = std::chrono::steady_clock::now() + time_to_fill;
  for (std::uint64_t run = 0; run < kQuickRuns || std::chrono::steady_clock::now() < end; ++run) {
    ASSERT_NO_THROW(Simulation(first_seed + run, tally).run()) << "with --seed " << first_seed + run;
    ++tally["runs"];
  }
  for (const auto& [what, count] : tally) std::cout << count << '\t' << what << '\n';
  for (const char* const what :
       {"SAVED", "NOT_YET", "NOT_KEPT", "TIMED_OUT", "TAKEN_OVER", "ALREADY_PLAYING", "MATCH_UNDER_WAY",
        "offered after a stop", "offered after a crash", "seed shown after its game", "solo results",
        "match results", "ratings", "left alone in a quick match", "out among bots", "replays verified"}) {
    EXPECT_GT(tally[what], 0) << "the runs never came to this: " << what;
  }
}

}  // namespace
}  // namespace tenwide::test

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  for (int at = 1; at < argc; at += 2) {
    const std::string_view flag = argv[at];
    if (at + 1 == argc || (flag != "--seed" && flag != "--seconds")) {
      std::cerr << "usage: tenwide_simulation [--seconds N] [--seed N]\n";
      return 2;
    }
    if (flag == "--seed") tenwide::test::first_seed = std::stoull(argv[at + 1]);
    if (flag == "--seconds") tenwide::test::time_to_fill = std::chrono::seconds(std::stoi(argv[at + 1]));
  }
  return RUN_ALL_TESTS();
}
