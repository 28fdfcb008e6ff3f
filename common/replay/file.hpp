#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "common/replay/error.hpp"
#include "proto/replay.pb.h"

/// The header and checksum around a replay. docs/replays.md describes them.
namespace tenwide::replay {

inline constexpr std::uint32_t kFormatVersion = 2;
inline constexpr std::size_t kMaxFileBytes = std::size_t{16} << 20;
inline constexpr std::string_view kFileExtension = ".twreplay";

/// In format 1, which release 1.0 plays, unless the replay has a ruleset of its own, a flip, teams, or a
/// handicap of levels or rows.
std::string to_file(const pb::Replay& replay);

/// Checks the wrapping, not the play: that is for `verify` and `Playback`.
Expected<pb::Replay> from_file(std::string_view file);

}  // namespace tenwide::replay
