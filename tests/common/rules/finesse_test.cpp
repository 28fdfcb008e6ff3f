#include "common/rules/finesse.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <string_view>

#include "common/rules/key_counter.hpp"
#include "tests/support/modes.hpp"

namespace tenwide::rules {
namespace {

/// A game that deals one piece again and again, with its keys counted.
struct CountedGame {
  explicit CountedGame(Piece piece, const Field& field = Field(kMaxRows), const char* mode = "sprint")
      : game(test::mode(mode), Dealer({piece}), field) {}

  /// Capitals are presses and small letters repeats, of Left, Right, Cw, Anticlockwise, Soft, Drop, Hold,
  /// Flip.
  KeyCounts type(std::string_view letters) {
    for (const char letter : letters) {
      const std::size_t index = std::string_view("LRCASDHFlrcasdhf").find(letter);
      keys.apply(game, kActions.at(index % kActions.size()),
                 index < kActions.size() ? Keying::Press : Keying::Repeat);
    }
    return keys.counts().value_or(KeyCounts{-1, -1});
  }

  Game game;
  KeyCounter keys{game.board()};
};

std::string fewest_in_words(Piece piece, int turns, int x) {
  std::string words;
  for (const KeyPress press : fewest_presses(*test::mode("sprint"), {piece, turns, {x, 5}}))
    words += std::string(name_of(press.action)) + (press.to_wall ? "! " : " ");
  return words;
}

TEST(Finesse, GivesTheKeysThatPlayersLearn) {
  EXPECT_EQ(fewest_in_words(Piece::O, 0, 4), "");
  EXPECT_EQ(fewest_in_words(Piece::O, 0, 0), "left! ");
  EXPECT_EQ(fewest_in_words(Piece::O, 0, 1), "left! right ");
  EXPECT_EQ(fewest_in_words(Piece::O, 0, 2), "left left ");
  EXPECT_EQ(fewest_in_words(Piece::T, 2, 4), "flip ");
  EXPECT_EQ(fewest_in_words(Piece::T, 1, 0), "cw left! ");
  EXPECT_EQ(fewest_in_words(Piece::T, 1, 1), "left! cw ");
  EXPECT_EQ(fewest_in_words(Piece::S, 2, 4), "") << "upside down, it looks as it did";
}

TEST(Finesse, TheFewestPressesReachEveryPlacementWithNoFault) {
  for (const char* mode : {"classic", "sprint"}) {
    const SharedRuleset ruleset = test::mode(mode);
    const RotationSystem& rotation = ruleset->rotation();
    const Field open(ruleset->mechanics.height);
    for (const Piece piece : kPieces) {
      for (int place = 0; place < rotation.states(piece) * (kWidth + 1); ++place) {
        const Placement target{piece, place / (kWidth + 1), {place % (kWidth + 1) - 1, 5}};
        if (!rotation.fits(open, target)) continue;
        CountedGame played(piece, open, mode);
        played.type("Sss");
        for (const KeyPress press : fewest_presses(*ruleset, target)) {
          EXPECT_TRUE(played.keys.apply(played.game, press.action, Keying::Press));
          while (press.to_wall && played.keys.apply(played.game, press.action, Keying::Repeat)) {
          }
        }
        EXPECT_EQ(played.type("D").faults, 0);
        EXPECT_TRUE(std::ranges::is_permutation(rotation.cells(played.game.board().last_lock->placement),
                                                rotation.cells(rotation.dropped(open, target))));
      }
    }
  }
}

TEST(KeyCounter, CountsPressesAndThoseBeyondTheFewest) {
  EXPECT_EQ(CountedGame(Piece::O).type("LlllD"), (KeyCounts{2, 0}));
  EXPECT_EQ(CountedGame(Piece::O).type("LLLLD"), (KeyCounts{5, 3}));
  EXPECT_EQ(CountedGame(Piece::O).type("CD"), (KeyCounts{2, 1})) << "a press that does nothing";
  EXPECT_EQ(CountedGame(Piece::T).type("CCCD"), (KeyCounts{4, 2}));
  EXPECT_EQ(CountedGame(Piece::T).type("LRHSsD"), (KeyCounts{5, 0})) << "a hold starts the piece again";
  EXPECT_EQ(CountedGame(Piece::T).type("HLRHD"), (KeyCounts{5, 2})) << "one that is refused does not";
  EXPECT_EQ(CountedGame(Piece::O).type("DlllD"), (KeyCounts{2, 0})) << "a key that is still held";
}

TEST(KeyCounter, ATuckHasNoFault) {
  Field roofed(kMaxRows);
  roofed.set({2, 2}, Cell::Garbage);
  const std::string to_floor = "RLS" + std::string(kVisibleRows, 's');
  EXPECT_EQ(CountedGame(Piece::O, roofed).type(to_floor + "LLD").faults, 0);
  EXPECT_EQ(CountedGame(Piece::O, roofed).type(to_floor + "RRD").faults, 2);
}

TEST(KeyCounter, JudgesAPieceThatLocksByItselfAmongOthers) {
  CountedGame played(Piece::O);
  played.type("LLLL");
  played.keys.advance_to(played.game, kMinute);
  EXPECT_GT(played.game.board().locks, 1);
  EXPECT_EQ(played.keys.counts(), (KeyCounts{4, 3}));
}

TEST(KeyCounter, OneActionThatDoesNotTellMakesTheCountsUnknown) {
  CountedGame played(Piece::T);
  played.type("LD");
  played.keys.apply(played.game, Action::Drop, Keying::Unknown);
  EXPECT_EQ(played.keys.counts(), std::nullopt);
}

}  // namespace
}  // namespace tenwide::rules
