// The laws of the rules core, from docs/architecture.md, as properties of random play in every mode.
// secrecy_test.cpp has the one about the seed.
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <cstdlib>
#include <limits>

#include "common/replay/playback.hpp"
#include "common/wire/snapshot.hpp"
#include "common/wire/values.hpp"
#include "tests/common/rules/random_play.hpp"
#include "tests/support/modes.hpp"
#include "tests/support/repeats.hpp"

namespace tenwide::rules {
namespace {

/// Each is for test::events_of.
using Steps = std::vector<std::uint16_t>;

struct RandomGame {
  SharedRuleset mode;
  Seed seed;
  Steps before;
  Steps after;
};

Game played(const RandomGame& random) {
  Game game(random.mode, random.seed);
  for (const std::uint16_t step : random.before) {
    for (const Event& event : test::events_of(step, game.board())) play_event(game, event);
  }
  return game;
}

void check_law(const std::function<void(const RandomGame&)>& law) {
  ::setenv("RC_PARAMS", ("seed=20 max_size=400 max_success=" + std::to_string(test::repeats(120))).c_str(),
           0);
  EXPECT_TRUE(rc::check([&] {
    const auto steps = rc::gen::container<Steps>(rc::gen::resize(100, rc::gen::arbitrary<std::uint16_t>()));
    const auto number = rc::gen::resize(100, rc::gen::arbitrary<std::uint64_t>());
    law({modes::built_in().all()[*number % modes::built_in().all().size()],
         {*number, *number},
         *steps,
         *steps});
  }));
}

TEST(Laws, AreTriedOnGamesThatClearSpinChainAndTakeGarbage) {
  test::Coverage seen;
  check_law([&](const RandomGame& random) { seen.add(Game(random.mode, random.seed), random.before); });
  EXPECT_GT(seen.clears, seen.games * 2 / 3);
  EXPECT_GT(seen.garbage_risen, seen.games / 2);
  EXPECT_GT(seen.holds, seen.games / 2);
  EXPECT_GT(seen.combos, seen.games / 3);
  EXPECT_GT(seen.spins, seen.games / 4);
  EXPECT_GT(seen.garbage_cancelled, seen.games / 5);
  EXPECT_GT(seen.back_to_backs, seen.games / 20);
  EXPECT_GT(seen.endings, seen.games / 20);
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

Game decoded_copy(const Board& board) {
  pb::Snapshot snapshot;
  wire::write_own_snapshot(board, 0, board.time, snapshot);
  RC_ASSERT(snapshot.ParseFromString(snapshot.SerializeAsString()));
  Game copy(wire::read_snapshot(snapshot, board.ruleset).value());
  RC_ASSERT(copy.board() == board);
  return copy;
}

TEST(Laws, ASnapshotPlaysOnLikeTheOriginalUntilItsPreviewsRunOut) {
  check_law([](const RandomGame& random) {
    Game original(random.mode, random.seed);
    Game copy = decoded_copy(original.board());
    for (const std::uint16_t step : random.before) {
      for (const Event& event : test::events_of(step, original.board())) {
        play_event(original, event);
        play_event(copy, event);
        if (!copy.board().falling && !copy.board().over()) copy = decoded_copy(original.board());
        Board known = original.board();
        known.next.resize(copy.board().next.size());
        RC_ASSERT(copy.board() == known);
      }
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
    for (const std::uint16_t step : random.before) {
      for (const Event& event : test::events_of(step, live.board())) happen(event);
    }
    happen({live.board().time + 5000, Ending::Resigned});

    Game again(random.mode, random.seed);
    ASSERT_FALSE(replay::EventReader().play_to(again, events, std::numeric_limits<std::uint32_t>::max()));
    RC_ASSERT(again == live);
  });
}

TEST(Laws, ASnapshotTellsNothingOfThePiecesBeyondThePreviews) {
  for (const rules::SharedRuleset& mode : modes::built_in().all()) {
    const Mechanics& mechanics = mode->mechanics;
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
