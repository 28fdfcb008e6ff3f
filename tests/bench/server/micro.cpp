#include <benchmark/benchmark.h>

#include <memory>
#include <vector>

#include "common/bot/bot.hpp"
#include "common/replay/file.hpp"
#include "common/replay/playback.hpp"
#include "common/wire/frame.hpp"
#include "common/wire/snapshot.hpp"
#include "common/wire/values.hpp"
#include "proto/protocol.pb.h"
#include "tests/bench/server/benchmarks.hpp"
#include "tests/support/modes.hpp"

namespace tenwide::bench {
namespace {

constexpr rules::Seed kSampleSeed{1, 2};

/// A classic game of a thousand pieces by the expert bot, at four inputs a second.
struct SampleGame {
  SampleGame() {
    rules::Match match(test::mode("classic"), kSampleSeed, 1);
    while (match.board(0).locks < 1000 && !match.board(0).over()) {
      const std::vector<rules::Action> actions =
          bot::choose_move(bot::Level::Expert, match.board(0)).value().actions;
      for (const rules::Action action : actions) match.apply(0, action, 0);
      boards.push_back(match.board(0));
      match.advance(0, match.board(0).time + 250 * std::ssize(actions), 0);
    }
    match.resign(0);

    pb::Replay replay;
    replay.set_rules_revision(1);
    replay.set_seed(wire::seed_to_bytes(kSampleSeed));
    replay.set_game_id(std::string(2 * wire::kGameIdBytes, 'a'));
    pb::ReplaySeat& seat = *replay.add_seats();
    *seat.mutable_standing() = wire::standing_of(match.board(0));
    seat.mutable_standing()->set_name("expert");
    seat.mutable_standing()->set_place(1);
    replay::EventWriter writer;
    for (const rules::SeatEvent& happened : match.events()) {
      events.push_back(happened.event);
      writer.append(*seat.mutable_events(), happened.event);
    }
    file = replay::to_file(replay);
  }

  std::vector<rules::Event> events;
  std::vector<rules::Board> boards;
  std::string file;
};

void step_rules(benchmark::State& state, const SampleGame& sample) {
  while (state.KeepRunningBatch(std::ssize(sample.events))) {
    rules::Game game(test::mode("classic"), kSampleSeed);
    for (const rules::Event& event : sample.events) rules::play_event(game, event);
    benchmark::DoNotOptimize(game);
  }
}

void encode_snapshot(benchmark::State& state, const SampleGame& sample) {
  pb::ServerMessage message;
  while (state.KeepRunningBatch(std::ssize(sample.boards))) {
    for (const rules::Board& board : sample.boards) {
      wire::write_own_snapshot(board, board.locks, board.time, *message.mutable_snapshot());
      std::string frame = wire::frame_of(message);
      benchmark::DoNotOptimize(frame);
    }
  }
}

void check_replay(benchmark::State& state, const SampleGame& sample) {
  while (state.KeepRunning()) {
    std::vector<rules::Game> games = replay::verify(replay::from_file(sample.file).value()).value();
    benchmark::DoNotOptimize(games);
  }
}

class Medians : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& /*context*/) override { return true; }
  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.aggregate_name == "median") nanoseconds.push_back(run.GetAdjustedCPUTime());
    }
  }

  std::vector<double> nanoseconds;
};

BenchResults measure_micro(std::int64_t milliseconds) {
  const SampleGame sample;
  for (const auto measured : {step_rules, encode_snapshot, check_replay}) {
    benchmark::RegisterBenchmark("",
                                 [&sample, measured](benchmark::State& state) { measured(state, sample); })
        ->MinTime(static_cast<double>(milliseconds) / 1000)
        ->Repetitions(5);
  }
  Medians medians;
  benchmark::RunSpecifiedBenchmarks(&medians, ".");
  benchmark::ClearRegisteredBenchmarks();
  return {{"rules_step_ns", "One input, with the gravity before it, ns", medians.nanoseconds.at(0)},
          {"snapshot_encoding_ns", "One snapshot encoded and framed, ns", medians.nanoseconds.at(1)},
          {"replay_check_us", "One replay file read and verified, us", medians.nanoseconds.at(2) / 1000},
          {"replay_pieces", "  its pieces", std::ssize(sample.boards)},
          {"replay_events", "  its events", std::ssize(sample.events)},
          {"replay_bytes", "  its bytes", std::ssize(sample.file)}};
}

}  // namespace

Benchmark micro_benchmark() {
  const auto milliseconds = std::make_shared<std::int64_t>(300);
  return {"micro",
          "The rules step, snapshot encoding and replay checking, by Google Benchmark",
          "--ms 300",
          {{"--ms", "For each of five repetitions", Number{milliseconds.get(), 1, 60'000}}},
          [milliseconds] { return measure_micro(*milliseconds); }};
}

}  // namespace tenwide::bench
