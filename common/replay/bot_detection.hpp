#pragma once

#include <string_view>
#include <vector>

#include "proto/protocol.pb.h"
#include "proto/replay.pb.h"

/// Detects play that no person could have made. docs/replays.md has the signs. Where a seat's events are
/// missing or do not give its standing, these go by the standing alone.
namespace tenwide::replay {

/// By seat. FLAG_NONE for a seat that says it is a bot's, and for a game that is too short to tell.
std::vector<pb::Flag> detect_bots(const pb::Replay& replay);

/// A seat's pieces, without those that fell and locked with no key pressed, as they do for an absent player.
int pieces_played(const pb::Replay& replay, int seat);

/// In English, for the log and the operator.
std::string_view reason_for(pb::Flag flag);

}  // namespace tenwide::replay
