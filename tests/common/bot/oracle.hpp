#pragma once

#include <map>
#include <random>
#include <utility>

#include "common/rules/game.hpp"

namespace tenwide::bot {

/// The cells that a piece locks on, as sorted indices, and its spin.
using Outcome = std::pair<std::array<int, 4>, rules::Spin>;

Outcome outcome_of(const rules::SharedRuleset& mode, const rules::Placement& at, rules::Spin spin);

enum class RestMoves { Limited, Unlimited };

/// Tries every sequence of keys on the real game, breadth first. Gives the fewest keys for each outcome of a
/// Drop.
std::map<Outcome, int> fewest_keys_by_trial(const rules::Board& board, RestMoves rest_moves);

/// A game on a ragged field with caves and roofs, of any height. Its first piece is `piece`, and has room.
rules::Game game_on_random_field(const rules::SharedRuleset& mode, rules::Piece piece, std::mt19937& random);

/// Presses some keys at random, short of locking the piece.
void fidget(rules::Game& game, int keys, std::mt19937& random);

}  // namespace tenwide::bot
