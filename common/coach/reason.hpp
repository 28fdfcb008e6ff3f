#pragma once

#include <cstdint>
#include <string_view>

#include "common/bot/position.hpp"

namespace tenwide::coach {

/// Why one placement is worse than another. The first that applies is given.
enum class Reason : std::uint8_t {
  MissedFinish,
  RisksTopOut,
  MissedSpin,
  MissedQuad,
  MakesHole,
  SpoilsSlot,
  CoversHole,
  BlocksWell,
  BreaksChain,
  SmallClear,
  MissedSlot,
  MissedClear,
  DeepGap,
  Rough,
  Higher,
  Previews,
};

/// Such as `makes_hole`.
std::string_view name_of(Reason reason);
/// A plain sentence in English. The catalogues translate it.
std::string_view sentence_of(Reason reason);

enum class NewHole : std::uint8_t {
  None,
  Open,  ///< A piece may still slide into it.
  Closed,
};

// In these, both choices are for the board's falling piece.

/// What the played choice leaves and the better one does not. The roof of a T-spin's slot is none.
NewHole new_hole(const rules::Board& board, const bot::Choice& played, const bot::Choice& better);
Reason reason_for(const rules::Board& board, const bot::Choice& played, const bot::Choice& better);

}  // namespace tenwide::coach
