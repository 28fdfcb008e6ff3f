#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>

#include "common/rules/match.hpp"
#include "tests/support/modes.hpp"

namespace tenwide::rules {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::SizeIs;

class Routing : public testing::Test {
 protected:
  void use(const GarbageRules& garbage) { router_ = GarbageRouter(garbage, kKey, games.size()); }
  std::optional<GarbageRouter::Delivery> attack(std::size_t from, int rows) {
    return router_.route(games, entrants, from, rows, 500);
  }
  std::set<std::size_t> targets_of(std::size_t from) {
    std::set<std::size_t> targets;
    for (int count = 0; count < 40; ++count) targets.insert(attack(from, 1).value().to);
    return targets;
  }
  void choose(std::size_t seat, std::size_t target) { router_.choose_target(seat, target); }

  static constexpr Seed kKey{3, 4};
  std::vector<Game> games{4, Game(test::mode("versus"), kKey)};
  std::vector<Entrant> entrants{4};

 private:
  GarbageRouter router_{{}, kKey, 4};
};

TEST_F(Routing, GoesOnlyToLivingPlayersOfOtherTeams) {
  EXPECT_THAT(targets_of(0), ElementsAre(1, 2, 3));
  entrants = {{.team = 1}, {.team = 2}, {.team = 1}, {.team = 3}};
  EXPECT_THAT(targets_of(0), ElementsAre(1, 3));
  games[1].end(Ending::ToppedOut);
  EXPECT_THAT(targets_of(0), ElementsAre(3));
  games[3].end(Ending::ToppedOut);
  EXPECT_FALSE(attack(0, 4));
}

TEST_F(Routing, AttackersIsWhoeverAttackedLastWhileTheyLive) {
  use({.targeting = Targeting::Attackers});
  const std::size_t victim = attack(0, 1).value().to;
  EXPECT_THAT(targets_of(victim), ElementsAre(0));
  games[0].end(Ending::ToppedOut);
  EXPECT_THAT(targets_of(victim), SizeIs(2));
}

TEST_F(Routing, NearlyOutCountsTheStackAndWhatIsPending) {
  use({.targeting = Targeting::NearlyOut});
  games[2].apply(Action::Drop);
  EXPECT_THAT(targets_of(0), ElementsAre(2));
  games[3].queue_garbage({.rows = 5});
  EXPECT_THAT(targets_of(0), ElementsAre(3));
}

TEST_F(Routing, AChoiceCountsOnlyWhereTheRulesAllowItAndItIsAnOpponent) {
  choose(0, 2);
  EXPECT_THAT(targets_of(0), SizeIs(3));
  use({.targeting = Targeting::Chosen});
  choose(0, 2);
  EXPECT_THAT(targets_of(0), ElementsAre(2));
  for (const std::size_t nobody : {0, 4'000'000}) {
    choose(0, nobody);
    EXPECT_THAT(targets_of(0), SizeIs(3));
  }
}

TEST_F(Routing, WhatIsLessThanARowGoesWithTheNextAttack) {
  use({.percent = 150});
  entrants[0].handicap.send_percent = 50;
  for (Entrant& entrant : entrants) entrant.handicap.take_percent = 50;
  std::vector<int> rows(8);
  for (int& taken : rows) taken = attack(0, 1).value_or(GarbageRouter::Delivery{}).rows;
  EXPECT_THAT(rows, ElementsAre(0, 0, 1, 0, 0, 1, 0, 1));
}

TEST_F(Routing, TheHoleMovesAsOftenAsTheRulesSay) {
  const auto lots = [&](HoleMoves moves, int Garbage::* part) {
    use({.hole_moves = moves});
    std::vector<int> values;
    for (const int rows : {5, 1, 1, 1, 1, 1}) {
      const GarbageRouter::Delivery delivery = attack(0, rows).value();
      for (const Garbage& lot : delivery.lots) values.push_back(lot.*part);
    }
    return values;
  };
  EXPECT_THAT(lots(HoleMoves::EachAttack, &Garbage::rows), ElementsAre(5, 1, 1, 1, 1, 1));
  EXPECT_THAT(lots(HoleMoves::EveryTwoRows, &Garbage::rows), ElementsAre(2, 2, 1, 1, 1, 1, 1, 1));
  const std::vector<int> fixed = lots(HoleMoves::Never, &Garbage::hole);
  EXPECT_THAT(fixed, Each(fixed.front()));
  const std::vector<int> moving = lots(HoleMoves::EveryRow, &Garbage::hole);
  ASSERT_THAT(moving, SizeIs(10));
  for (std::size_t row = 1; row < 5; ++row) EXPECT_NE(moving[row], moving[row - 1]);
}

TEST(Teams, HaveOnePlaceEachByTheirLastPlayerAndWinOnceOneHasOutlastedTheRest) {
  Match match(test::mode("versus"), {1, 1}, {{1}, {2}, {3}, {1}, {2}, {1}}, {});
  for (const auto& [seat, time] : {std::pair(0, 100), {1, 200}, {2, 300}, {4, 400}}) {
    EXPECT_FALSE(match.time_to_outlast());
    match.advance(seat, time, time);
    match.resign(seat);
  }
  match.advance(3, 400, 400);
  EXPECT_FALSE(match.settle());
  match.advance(3, 401, 401);
  EXPECT_TRUE(match.settle());
  EXPECT_EQ(match.board(5).ending, Ending::Survived);
  EXPECT_THAT(match.places(), ElementsAre(1, 2, 3, 1, 2, 1));
}

TEST(Handicaps, ChangeOnlyTheirOwnPlayersLevelAndField) {
  Match match(test::mode("versus"), {1, 1},
              {{.handicap = {.levels = 3, .rows = 4}}, {}, {.handicap = {.levels = -2}}}, {});
  EXPECT_EQ(match.board(0).level(), 4);
  EXPECT_EQ(match.board(0).field.stack_height(), 4);
  EXPECT_EQ(match.board(1).field.stack_height(), 0);
  EXPECT_EQ(match.board(0).next, match.board(1).next);
  EXPECT_EQ(match.board(2).ruleset->levels.level_at(0, 89'999), 1);
  EXPECT_EQ(match.board(2).ruleset->levels.level_at(0, 90'000), 2);
}

TEST(Tallies, CountGarbageRowsClearedAndCreditTheLastGarbageToRise) {
  Game game(test::mode("classic"), Dealer({Piece::I}), Field());
  Tally tally;
  const auto queue = [&](int rows, int hole, std::optional<std::size_t> from) {
    game.queue_garbage({.rows = rows, .hole = hole});
    tally.queued(rows, from);
  };
  const auto drop = [&](int shifts) {
    for (int count = 0; count < shifts; ++count) game.apply(Action::Left);
    game.apply(Action::Drop);
    tally.locked(game.board());
  };
  queue(3, 0, 1);
  drop(0);
  queue(2, 9, 2);
  game.advance_to(100);
  drop(5);
  EXPECT_EQ(tally.garbage_cleared(), 3);
  EXPECT_EQ(tally.attack_at(99), 0);
  EXPECT_EQ(tally.attack_at(100), 2);
  EXPECT_EQ(game.board().cancelled, 2);

  queue(8, 9, 3);
  queue(8, 9, 4);
  queue(8, 9, 5);
  drop(0);
  EXPECT_FALSE(tally.knocked_out_by(game.board()));
  drop(0);
  EXPECT_EQ(tally.knocked_out_by(game.board()), 4U);
}

}  // namespace
}  // namespace tenwide::rules
