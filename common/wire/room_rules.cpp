#include "common/wire/room_rules.hpp"

#include <algorithm>
#include <utility>

namespace tenwide::wire {

std::optional<std::string_view> fault_in(const pb::RoomRules& room_rules) {
  if (room_rules.first_to() > kLongestSet) return "a set is to at most 15 wins";
  if (room_rules.teams() == 1 || room_rules.teams() > kMostTeams) return "there are no teams, or 2 to 4";
  if (room_rules.teams() > 0 && room_rules.winner_stays()) return "the winner cannot stay on with teams";
  if (room_rules.starting_level() > rules::kHighestLevel) return "the starting level is at most 15";
  if (room_rules.seconds_per_level() > kMostSecondsPerLevel) return "a level lasts at most 600 seconds";
  if (room_rules.previews() > kMostRoomPreviews) return "there are at most 5 previews";
  if (room_rules.garbage_percent() > kMostGarbagePercent) return "garbage is at most 400 percent";
  if (!pb::HoleMoves_IsValid(room_rules.hole_moves())) return "that way of moving the hole is unknown";
  if (!pb::Targeting_IsValid(room_rules.targeting())) return "that targeting is unknown";
  return std::nullopt;
}

std::optional<std::string_view> fault_in(const pb::Handicap& handicap) {
  if (std::max(handicap.send_percent(), handicap.take_percent()) > kMostHandicapPercent)
    return "a handicap's garbage is at most 200 percent";
  if (handicap.levels() <= -rules::kHighestLevel || handicap.levels() >= rules::kHighestLevel)
    return "a handicap adds -14 to 14 levels";
  if (handicap.rows() > kMostHandicapRows) return "a handicap starts on at most 10 rows";
  return std::nullopt;
}

rules::SharedRuleset with_room_rules(const rules::SharedRuleset& mode, const pb::RoomRules& room_rules) {
  rules::Ruleset changed = *mode;
  if (room_rules.starting_level() > 0)
    changed.levels.extra = static_cast<int>(room_rules.starting_level()) - 1;
  if (room_rules.has_seconds_per_level()) changed.levels.time = room_rules.seconds_per_level() * kSecond;
  if (room_rules.previews() > 0) changed.mechanics.previews = static_cast<int>(room_rules.previews());
  if (room_rules.no_hold()) changed.actions.erase(rules::Action::Hold);
  changed.custom = changed != *mode;
  // Release 1.0 has no flip, so it plays these rules as they are.
  if (room_rules.no_flip()) changed.actions.erase(rules::Action::Flip);
  return changed == *mode ? mode : rules::SharedRuleset(std::move(changed));
}

rules::GarbageRules garbage_rules(const pb::RoomRules& room_rules) {
  rules::GarbageRules garbage{.hole_moves = static_cast<rules::HoleMoves>(room_rules.hole_moves()),
                              .targeting = static_cast<rules::Targeting>(room_rules.targeting())};
  if (room_rules.has_garbage_percent()) garbage.percent = static_cast<int>(room_rules.garbage_percent());
  return garbage;
}

rules::Handicap from_wire(const pb::Handicap& handicap) {
  rules::Handicap read{.levels = handicap.levels(), .rows = static_cast<int>(handicap.rows())};
  if (handicap.has_send_percent()) read.send_percent = static_cast<int>(handicap.send_percent());
  if (handicap.has_take_percent()) read.take_percent = static_cast<int>(handicap.take_percent());
  return read;
}

pb::RoomRules known_fields(const pb::RoomRules& room_rules) {
  pb::RoomRules out;
  out.set_first_to(room_rules.first_to());
  out.set_winner_stays(room_rules.winner_stays());
  out.set_teams(room_rules.teams());
  out.set_starting_level(room_rules.starting_level());
  if (room_rules.has_seconds_per_level()) out.set_seconds_per_level(room_rules.seconds_per_level());
  out.set_previews(room_rules.previews());
  out.set_no_hold(room_rules.no_hold());
  out.set_no_flip(room_rules.no_flip());
  if (room_rules.has_garbage_percent()) out.set_garbage_percent(room_rules.garbage_percent());
  out.set_hole_moves(room_rules.hole_moves());
  out.set_targeting(room_rules.targeting());
  return out;
}

pb::Handicap to_wire(const rules::Handicap& handicap) {
  constexpr rules::Handicap kNone;
  pb::Handicap out;
  if (handicap.send_percent != kNone.send_percent) out.set_send_percent(handicap.send_percent);
  if (handicap.take_percent != kNone.take_percent) out.set_take_percent(handicap.take_percent);
  out.set_levels(handicap.levels);
  out.set_rows(handicap.rows);
  return out;
}

}  // namespace tenwide::wire
