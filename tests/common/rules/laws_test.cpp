// The laws of the rules core, from docs/architecture.md, as properties of random play in every mode.
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <cstdlib>
#include <limits>

#include "common/replay/playback.hpp"
#include "common/wire/snapshot.hpp"
#include "common/wire/values.hpp"

namespace tenwide::rules {
namespace {

/// Each number is one step: a wait, then an action or some garbage.
using Steps = std::vector<std::uint16_t>;

struct RandomGame {
  Mode mode;
  Seed seed;
  Steps before;
  Steps after;
};

Event event_of(std::uint16_t step, const Board& board) {
  const Millis time = board.time + (step % 3 == 0 ? step / 16 % 700 : 0);
  const std::size_t kind = step % 16;
  if (kind == 15) return {time, Garbage{1 + step / 16 % 3, step / 64 % kWidth, time + kGarbageDelay}};
  return {time, kind < kActions.size() ? kActions[kind] : kActions[kind % 5]};
}

Game played(const RandomGame& random) {
  Game game(random.mode, random.seed);
  for (const std::uint16_t step : random.before) play_event(game, event_of(step, game.board()));
  return game;
}

void check_law(const std::function<void(const RandomGame&)>& law) {
  ::setenv("RC_PARAMS", "seed=20 max_success=300 max_size=200", 0);
  EXPECT_TRUE(rc::check([&] {
    const auto steps = rc::gen::container<Steps>(rc::gen::resize(100, rc::gen::arbitrary<std::uint16_t>()));
    const auto number = rc::gen::resize(100, rc::gen::arbitrary<std::uint64_t>());
    law({kModes[*number % kModes.size()], {*number, *number}, *steps, *steps});
  }));
}

TEST(Laws, AdvancingInTwoStepsEqualsAdvancingInOne) {
  check_law([](const RandomGame& random) {
    Game stepwise = played(random);
    Game at_once = stepwise;
    Millis time = stepwise.board().time;
    for (const std::uint16_t step : random.after) stepwise.advance_to(time += step % 1500);
    at_once.advance_to(time);
    RC_ASSERT(stepwise == at_once);
  });
}

TEST(Laws, AnActionThatDoesNotFitChangesNothing) {
  check_law([](const RandomGame& random) {
    const Game before = played(random);
    for (const Action action : kActions) {
      Game after = before;
      const bool fitted = after.apply(action);
      RC_ASSERT(fitted != (after == before));
    }
  });
}

TEST(Laws, ASnapshotPlaysOnLikeTheOriginalUntilItsPreviewsRunOut) {
  check_law([](const RandomGame& random) {
    Game original = played(random);
    pb::Snapshot snapshot;
    wire::write_own_snapshot(original.board(), 0, original.board().time, snapshot);
    RC_ASSERT(snapshot.ParseFromString(snapshot.SerializeAsString()));
    Game copy(wire::read_snapshot(snapshot, random.mode).value());
    RC_ASSERT(copy.board() == original.board());
    for (const std::uint16_t step : random.after) {
      const Event event = event_of(step, original.board());
      play_event(original, event);
      play_event(copy, event);
      if (!copy.board().falling && !copy.board().over()) break;
      Board known = original.board();
      known.next.resize(copy.board().next.size());
      RC_ASSERT(copy.board() == known);
    }
  });
}

TEST(Laws, AReplayReproducesTheLiveGame) {
  check_law([](const RandomGame& random) {
    Game live(random.mode, random.seed);
    std::string events;
    replay::EventWriter writer;
    const auto happen = [&](const Event& event) {
      live.advance_to(event.time);
      if (live.board().over()) return;
      play_event(live, event);
      writer.append(events, event);
    };
    for (const std::uint16_t step : random.before) happen(event_of(step, live.board()));
    happen({live.board().time + 5000, Ending::Resigned});

    Game again(random.mode, random.seed);
    replay::EventReader().play_to(again, events, std::numeric_limits<std::uint32_t>::max());
    RC_ASSERT(again == live);
  });
}

TEST(Laws, ASnapshotTellsNothingOfThePiecesBeyondThePreviews) {
  for (const Mode mode : kModes) {
    const Mechanics& mechanics = rules_of(mode).mechanics;
    const auto snapshot_with = [&](Piece first_unseen) {
      std::vector<Piece> pieces(kPieces.begin(), kPieces.begin() + 1 + mechanics.previews);
      pieces.push_back(first_unseen);
      pb::Snapshot snapshot;
      wire::write_own_snapshot(Game(mode, Dealer(pieces), Field(mechanics.height)).board(), 0, 0, snapshot);
      return snapshot.SerializeAsString();
    };
    EXPECT_EQ(snapshot_with(Piece::S), snapshot_with(Piece::I));
  }
}

}  // namespace
}  // namespace tenwide::rules
