#pragma once

#include <cstdint>
#include <vector>

#include "common/rules/match.hpp"

/// Play that is random, yet good enough to reach the whole of the rules.
namespace tenwide::test {

/// What one random number makes happen next: mostly a well-placed piece, else a wait, a stray key or garbage.
std::vector<rules::Event> events_of(std::uint16_t step, const rules::Board& board);

/// Counts the games in which each thing has happened.
struct Coverage {
  int games = 0;
  int clears = 0;
  int spins = 0;  ///< That cleared a row.
  int combos = 0;
  int back_to_backs = 0;
  int garbage_risen = 0;
  int garbage_cancelled = 0;
  int holds = 0;
  int endings = 0;

  /// Plays a game with these steps, and counts it.
  void add(rules::Game game, const std::vector<std::uint16_t>& steps);
};

}  // namespace tenwide::test
