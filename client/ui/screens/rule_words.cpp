#include "client/ui/screens/rule_words.hpp"

#include <algorithm>

#include "client/ui/paint/words.hpp"

namespace tenwide::ui {
namespace {

std::string on_or_off(bool on) {
  return on ? tr("On") : tr("Off");
}

std::string hole_text(pb::HoleMoves moves) {
  switch (moves) {
    case pb::HOLE_NEVER: return tr("Never");
    case pb::HOLE_EVERY_TWO_ROWS: return tr("Every two rows");
    case pb::HOLE_EVERY_ROW: return tr("Every row");
    default: return tr("With each attack");
  }
}

std::string targeting_text(pb::Targeting targeting) {
  switch (targeting) {
    case pb::TARGETING_ATTACKERS: return tr("Your attacker");
    case pb::TARGETING_NEARLY_OUT: return tr("Whoever is nearly out");
    case pb::TARGETING_CHOSEN: return tr("Whoever you choose");
    default: return tr("Anyone, at random");
  }
}

/// A rule that differs from the mode, in words that can stand alone.
std::string phrase_of(RoomRule rule, const std::string& value) {
  switch (rule) {
    case RoomRule::FirstTo:
    case RoomRule::Teams: return value;
    case RoomRule::WinnerStays: return title_of(rule);
    case RoomRule::Level: return tr("From level {}", value);
    case RoomRule::Hold: return tr("No hold");
    case RoomRule::Flip: return tr("No flip");
    default: return tr("{}: {}", title_of(rule), value);
  }
}

}  // namespace

std::vector<RoomRule> rules_of(const rules::Ruleset& mode) {
  using enum RoomRule;
  std::vector offered{FirstTo, Teams, WinnerStays, Level, Pace};
  if (mode.mechanics.previews > 1) offered.push_back(Previews);
  if (mode.allows(rules::Action::Hold)) offered.push_back(Hold);
  if (mode.allows(rules::Action::Flip)) offered.push_back(Flip);
  for (const RoomRule rule : {Garbage, Hole, Targeting}) offered.push_back(rule);
  return offered;
}

std::string title_of(RoomRule rule) {
  switch (rule) {
    case RoomRule::FirstTo: return tr("Set");
    case RoomRule::WinnerStays: return tr("Winner stays on");
    case RoomRule::Teams: return tr("Teams");
    case RoomRule::Level: return tr("Starting level");
    case RoomRule::Pace: return tr("Speeds up");
    case RoomRule::Previews: return tr("Previews");
    case RoomRule::Hold: return tr("Hold");
    case RoomRule::Flip: return tr("Flip");
    case RoomRule::Garbage: return tr("Garbage");
    case RoomRule::Hole: return tr("Hole moves");
    case RoomRule::Targeting: return tr("Attacks go to");
  }
  return "";
}

std::string value_of(RoomRule rule, const rules::Ruleset& mode, const pb::RoomRules& room_rules) {
  switch (rule) {
    case RoomRule::FirstTo:
      return room_rules.first_to() > 1 ? tr("First to {}", room_rules.first_to()) : tr("Single matches");
    case RoomRule::WinnerStays: return on_or_off(room_rules.winner_stays());
    case RoomRule::Teams: return room_rules.teams() > 0 ? tr("{} teams", room_rules.teams()) : tr("No teams");
    case RoomRule::Level:
      return std::to_string(room_rules.starting_level() > 0 ? static_cast<int>(room_rules.starting_level())
                                                            : mode.levels.level_at(0, 0));
    case RoomRule::Pace: {
      const Millis seconds =
          room_rules.has_seconds_per_level() ? room_rules.seconds_per_level() : mode.levels.time / kSecond;
      return seconds > 0 ? tr("Every {} s", seconds) : tr("Never");
    }
    case RoomRule::Previews:
      return std::to_string(room_rules.previews() > 0 ? static_cast<int>(room_rules.previews())
                                                      : mode.mechanics.previews);
    case RoomRule::Hold: return on_or_off(!room_rules.no_hold());
    case RoomRule::Flip: return on_or_off(!room_rules.no_flip());
    case RoomRule::Garbage: return fmt::format("{}%", wire::garbage_rules(room_rules).percent);
    case RoomRule::Hole: return hole_text(room_rules.hole_moves());
    case RoomRule::Targeting: return targeting_text(room_rules.targeting());
  }
  return "";
}

std::string rules_summary(const rules::Ruleset& mode, const pb::RoomRules& room_rules) {
  std::string line;
  for (const RoomRule rule : rules_of(mode)) {
    const std::string value = value_of(rule, mode, room_rules);
    if (value != value_of(rule, mode, {})) add_phrase(line, phrase_of(rule, value));
  }
  return line;
}

std::vector<HandicapStep> handicap_steps() {
  return {{tr("Much easier"), {.send_percent = 200, .take_percent = 25, .levels = -6}},
          {tr("Easier"), {.send_percent = 150, .take_percent = 50, .levels = -3}},
          {tr("No handicap"), {}},
          {tr("Harder"), {.send_percent = 50, .take_percent = 150, .levels = 3}},
          {tr("Much harder"), {.send_percent = 25, .take_percent = 200, .levels = 6, .rows = 6}}};
}

std::string handicap_name(const pb::Handicap& handicap) {
  const rules::Handicap read = wire::from_wire(handicap);
  if (read == rules::Handicap{}) return "";
  const std::vector<HandicapStep> steps = handicap_steps();
  const auto step = std::ranges::find(steps, read, &HandicapStep::handicap);
  return step != steps.end() ? step->name : tr("Handicap");
}

std::string handicap_summary(const rules::Handicap& handicap) {
  constexpr rules::Handicap kNone;
  std::string line;
  if (handicap.send_percent != kNone.send_percent) add_phrase(line, tr("Sends {}%", handicap.send_percent));
  if (handicap.take_percent != kNone.take_percent) add_phrase(line, tr("Takes {}%", handicap.take_percent));
  if (handicap.levels != 0) add_phrase(line, tr("Level {}", fmt::format("{:+}", handicap.levels)));
  if (handicap.rows != 0) add_phrase(line, tr_plural("Starts on {} row", "Starts on {} rows", handicap.rows));
  return line;
}

void add_phrase(std::string& line, const std::string& phrase) {
  if (!line.empty() && !phrase.empty()) line += "  ·  ";
  line += phrase;
}

}  // namespace tenwide::ui
