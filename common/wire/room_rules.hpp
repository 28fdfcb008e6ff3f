#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "common/rules/garbage_router.hpp"
#include "proto/ruleset.pb.h"

/// A room's rules and its players' handicaps: their limits, and what they mean to the rules core.
namespace tenwide::wire {

inline constexpr std::uint32_t kLongestSet = 15;
inline constexpr std::uint32_t kMostTeams = 4;
inline constexpr std::uint32_t kMostSecondsPerLevel = 600;
inline constexpr std::uint32_t kMostRoomPreviews = 5;
inline constexpr std::uint32_t kMostGarbagePercent = 400;
inline constexpr std::uint32_t kMostHandicapPercent = 200;
inline constexpr std::uint32_t kMostHandicapRows = 10;

/// The limit that it breaks, in English.
std::optional<std::string_view> fault_in(const pb::RoomRules& room_rules);
std::optional<std::string_view> fault_in(const pb::Handicap& handicap);

/// These take only what has no fault.
rules::SharedRuleset with_room_rules(const rules::SharedRuleset& mode, const pb::RoomRules& room_rules);
rules::GarbageRules garbage_rules(const pb::RoomRules& room_rules);
rules::Handicap from_wire(const pb::Handicap& handicap);

/// Without the fields that this program does not know, which protobuf would otherwise pass on.
pb::RoomRules known_fields(const pb::RoomRules& room_rules);
/// It leaves out what changes nothing.
pb::Handicap to_wire(const rules::Handicap& handicap);

}  // namespace tenwide::wire
