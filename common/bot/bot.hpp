#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "common/rules/action.hpp"
#include "common/rules/board.hpp"

namespace tenwide::bot {

/// In the order of the protocol's BotLevel.
enum class Level : std::uint8_t { Novice, Expert, Master };

inline constexpr std::array kLevels{Level::Novice, Level::Expert, Level::Master};

constexpr std::string_view name_of(Level level) {
  constexpr std::array<std::string_view, kLevels.size()> kNames{"novice", "expert", "master"};
  return kNames[static_cast<std::size_t>(level)];
}

/// Takes either letter case.
constexpr std::optional<Level> level_from_name(std::string_view name) {
  for (const Level level : kLevels) {
    if (equal_ignoring_case(name, name_of(level))) return level;
  }
  return std::nullopt;
}

/// How much the master may search for one move. The other levels take some microseconds, whatever it says.
struct Budget {
  std::chrono::microseconds time = std::chrono::milliseconds(15);
  /// If above 0, this many placements are evaluated and no clock is read: a board always gets the same move.
  std::int64_t nodes = 0;
};

struct Move {
  /// Where the piece locks. After a hold, that is the piece which the hold brings in.
  rules::Placement placement;
  rules::Spin spin = rules::Spin::None;
  bool hold = false;
  /// The fewest keys that get it there: Hold first if `hold`, and Drop last. They are meant for one instant
  /// of game time. Only the Drop locks, and it may come later, as gravity takes the piece to the same place.
  std::vector<rules::Action> actions;

  bool operator==(const Move&) const = default;
};

/// Nothing if no piece is falling. It keeps no state, so any number of threads may call it.
std::optional<Move> choose_move(Level level, const rules::Board& board, const Budget& budget = {});

}  // namespace tenwide::bot
