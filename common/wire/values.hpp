#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/rules/action.hpp"
#include "common/rules/board.hpp"
#include "proto/board.pb.h"

/// The rules' small values to and from protobuf. Unknown enum values parse, so each way in can fail.
namespace tenwide::wire {

pb::Action to_wire(rules::Action action);
pb::Ending to_wire(rules::Ending ending);
pb::Piece to_wire(rules::Piece piece);

/// Nothing for ACTION_NONE too.
std::optional<rules::Action> from_wire(pb::Action action);
std::optional<rules::Ending> from_wire(pb::Ending ending);
/// Nothing for PIECE_NONE too.
std::optional<rules::Piece> from_wire(pb::Piece piece);

inline constexpr std::size_t kSeedBytes = 16;
std::string seed_to_bytes(rules::Seed seed);
std::optional<rules::Seed> seed_from_bytes(std::string_view bytes);

/// How a board ended. The name, the bot's label and the place are left to the caller.
pb::Standing standing_of(const rules::Board& board);

/// A game's id is this many random bytes, in lower-case hexadecimal.
inline constexpr std::size_t kGameIdBytes = 12;
bool is_game_id(std::string_view text);

}  // namespace tenwide::wire
