#pragma once

#include <string>
#include <vector>

#include "common/rules/handicap.hpp"
#include "common/wire/room_rules.hpp"

/// A room's rules and its players' handicaps, in words. `mode` is the ruleset without the room's rules.
namespace tenwide::ui {

enum class RoomRule {
  FirstTo,
  WinnerStays,
  Teams,
  Level,
  Pace,
  Previews,
  Hold,
  Flip,
  Garbage,
  Hole,
  Targeting
};

/// All that a room can change in this mode, in the order to show them.
std::vector<RoomRule> rules_of(const rules::Ruleset& mode);
/// Such as "Starting level".
std::string title_of(RoomRule rule);
/// Such as "5".
std::string value_of(RoomRule rule, const rules::Ruleset& mode, const pb::RoomRules& room_rules);
/// What differs from the mode, in one line, such as "First to 3  ·  No hold". Empty if nothing does.
std::string rules_summary(const rules::Ruleset& mode, const pb::RoomRules& room_rules);

struct HandicapStep {
  std::string name;
  rules::Handicap handicap;
};

/// From the easiest to the hardest.
std::vector<HandicapStep> handicap_steps();
/// A word or two, such as "Easier". Empty if it changes nothing.
std::string handicap_name(const pb::Handicap& handicap);
/// Its numbers in one line. Empty if it changes nothing.
std::string handicap_summary(const rules::Handicap& handicap);

/// Adds words to a line of several, unless they are empty.
void add_phrase(std::string& line, const std::string& phrase);

}  // namespace tenwide::ui
