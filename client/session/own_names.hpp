#pragma once

#include <map>
#include <string>

#include "common/rules/ruleset.hpp"
#include "proto/protocol.pb.h"

/// A player's games on this computer stay theirs when their name changes.
namespace tenwide::client {

/// The best eight of `own` and of those of `others` that are of its mode.
pb::Top merged_top(rules::Ranking ranking, pb::Top own, const std::map<std::string, pb::Top>& others);

}  // namespace tenwide::client
