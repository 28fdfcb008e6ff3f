#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "common/rules/game.hpp"
#include "common/rules/handicap.hpp"

namespace tenwide::rules {

/// proto/ruleset.proto describes the values of both.
enum class Targeting : std::uint8_t { Random, Attackers, NearlyOut, Chosen };
enum class HoleMoves : std::uint8_t { EachAttack, Never, EveryTwoRows, EveryRow };

struct GarbageRules {
  int percent = 100;
  HoleMoves hole_moves = HoleMoves::EachAttack;
  Targeting targeting = Targeting::Random;
};

/// One player of a match.
struct Entrant {
  int team = 0;  ///< From 1, or 0 for a player who is alone.
  Handicap handicap;
};

/// Whether two seats win and lose together.
inline bool same_side(std::span<const Entrant> entrants, std::size_t a, std::size_t b) {
  return a == b || (entrants[a].team != 0 && entrants[a].team == entrants[b].team);
}

/// Decides where each attack of a match goes, how many rows it is, and where its holes are.
class GarbageRouter {
 public:
  struct Delivery {
    std::size_t to = 0;
    int rows = 0;
    std::vector<Garbage> lots;  ///< One for each hole.
  };

  GarbageRouter(const GarbageRules& rules, Seed seed, std::size_t seats)
      : rules_(rules), seed_(seed), seats_(seats) {}

  /// Nothing, if no opponent is left or the attack comes to less than a row. What is less than a row is added
  /// to the sender's next attack.
  std::optional<Delivery> route(std::span<const Game> games, std::span<const Entrant> entrants,
                                std::size_t from, int attack, Millis due);
  /// For garbage that no player sends.
  int draw_hole() { return hole_of(next_number()); }
  void choose_target(std::size_t seat, std::size_t target) { seats_[seat].chosen = target; }

 private:
  struct State {
    std::optional<std::size_t> chosen;
    std::optional<std::size_t> last_attacker;
    std::int64_t millionths = 0;  ///< Of a row, still to be sent.
  };

  std::uint64_t next_number() { return draw(seed_, Stream::Garbage, draws_++); }
  int hole_of(std::uint64_t number);
  [[nodiscard]] std::vector<std::size_t> targets(std::span<const Game> games,
                                                 std::span<const Entrant> entrants, std::size_t from) const;

  GarbageRules rules_;
  Seed seed_;
  std::vector<State> seats_;
  std::uint64_t draws_ = 0;
  std::optional<int> fixed_hole_;
};

}  // namespace tenwide::rules
