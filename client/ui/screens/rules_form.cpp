#include "client/ui/screens/rules_form.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "client/ui/paint/words.hpp"
#include "client/ui/screens/mode_choice.hpp"
#include "client/ui/screens/rule_words.hpp"
#include "common/rules/match.hpp"
#include "common/wire/room_rules.hpp"

namespace tenwide::ui {
namespace {

constexpr int kPresets = 6;
constexpr float kPresetHeight = 60;
constexpr float kRuleGap = 6;

struct Preset {
  std::string title;
  std::string about;
  pb::RoomRules rules;
};

std::array<Preset, kPresets> presets() {
  std::array<Preset, kPresets> all{{{tr("Standard"), tr("The last one standing wins.")},
                                    {tr("First to three"), tr("Three wins take the set.")},
                                    {tr("Teams"), tr("Two teams, first to three.")},
                                    {tr("Winner stays on"), tr("Two play, and the rest queue.")},
                                    {tr("Gentle"), tr("Half the garbage, and no speeding up.")},
                                    {tr("Chaos"), tr("Fast, with double garbage full of holes.")}}};
  auto& [standard, set, teams, stays, gentle, chaos] = all;
  set.rules.set_first_to(3);
  teams.rules.set_first_to(3);
  teams.rules.set_teams(2);
  stays.rules.set_winner_stays(true);
  gentle.rules.set_garbage_percent(50);
  gentle.rules.set_seconds_per_level(0);
  chaos.rules.set_starting_level(5);
  chaos.rules.set_seconds_per_level(20);
  chaos.rules.set_garbage_percent(200);
  chaos.rules.set_hole_moves(pb::HOLE_EVERY_TWO_ROWS);
  return all;
}

/// There is more than one way to write a rule that is the mode's own.
bool play_alike(const rules::Ruleset& mode, const pb::RoomRules& one, const pb::RoomRules& other) {
  return rules_summary(mode, one) == rules_summary(mode, other);
}

/// Empty if the rules are no preset's.
std::string about_preset(const rules::Ruleset& mode, const pb::RoomRules& room_rules) {
  for (const Preset& preset : presets()) {
    if (play_alike(mode, room_rules, preset.rules)) return preset.about;
  }
  return "";
}

int preset_columns(float width) {
  return width > 440 ? 3 : 2;
}

int detail_columns(float width) {
  return width > 440 ? 2 : 1;
}

std::vector<RoomRule> offered_rules(const client::Model& model, const rules::Ruleset& mode) {
  return model.server_has(pb::FEATURE_ROOM_RULES) ? rules_of(mode) : std::vector<RoomRule>{};
}

void draw_rule(Gui& gui, Rect rect, RoomRule rule, const rules::Ruleset& mode, pb::RoomRules& edited) {
  constexpr int kLongestPace = 120;
  static constexpr std::array<int, 4> kHoles{pb::HOLE_NEVER, pb::HOLE_EACH_ATTACK, pb::HOLE_EVERY_TWO_ROWS,
                                             pb::HOLE_EVERY_ROW};
  const std::string title = title_of(rule);
  int value = 0;
  const auto slid = [&](WidgetKey key, auto now, Range range) {
    value = static_cast<int>(now);
    return slider(gui, key, rect, title, value_of(rule, mode, edited), range, value);
  };
  const auto flipped = [&](WidgetKey key, bool on) { return toggle(gui, key, rect, title, on); };
  switch (rule) {
    case RoomRule::FirstTo:
      if (slid("first_to", std::max(edited.first_to(), 1U), {1, wire::kLongestSet}))
        edited.set_first_to(value);
      break;
    case RoomRule::Teams:
      if (!slid("teams", std::max(edited.teams(), 1U), {1, wire::kMostTeams})) break;
      edited.set_teams(value > 1 ? value : 0);
      edited.clear_winner_stays();
      break;
    case RoomRule::WinnerStays:
      if (!flipped("winner_stays", edited.winner_stays())) break;
      edited.set_winner_stays(!edited.winner_stays());
      edited.clear_teams();
      break;
    case RoomRule::Level:
      if (slid("starting_level", std::max(edited.starting_level(), 1U), {1, rules::kHighestLevel}))
        edited.set_starting_level(value);
      break;
    case RoomRule::Pace:
      if (slid("pace",
               edited.has_seconds_per_level() ? edited.seconds_per_level() : mode.levels.time / kSecond,
               {0, kLongestPace, 5})) {
        edited.set_seconds_per_level(value);
      }
      break;
    case RoomRule::Previews:
      if (slid("previews",
               edited.previews() > 0 ? static_cast<int>(edited.previews()) : mode.mechanics.previews,
               {1, wire::kMostRoomPreviews})) {
        edited.set_previews(value);
      }
      break;
    case RoomRule::Hold:
      if (flipped("hold", !edited.no_hold())) edited.set_no_hold(!edited.no_hold());
      break;
    case RoomRule::Flip:
      if (flipped("flip", !edited.no_flip())) edited.set_no_flip(!edited.no_flip());
      break;
    case RoomRule::Garbage:
      if (slid("garbage", wire::garbage_rules(edited).percent, {0, wire::kMostGarbagePercent, 25}))
        edited.set_garbage_percent(value);
      break;
    case RoomRule::Hole:
      if (slid("hole", std::ranges::find(kHoles, edited.hole_moves()) - kHoles.begin(),
               {0, kHoles.size() - 1}))
        edited.set_hole_moves(static_cast<pb::HoleMoves>(kHoles[value]));
      break;
    case RoomRule::Targeting:
      if (slid("targeting", edited.targeting(), {0, pb::Targeting_MAX}))
        edited.set_targeting(static_cast<pb::Targeting>(value));
      break;
  }
}

}  // namespace

std::string describe_rules(const rules::Ruleset& mode, const pb::RoomRules& room_rules) {
  const std::string about = about_preset(mode, room_rules);
  return about.empty() ? rules_summary(mode, room_rules) : about;
}

RulesForm::RulesForm(const client::Model& model, const pb::Room& room)
    : mode_id(model.modes.ruleset_of(room.mode_id())->id),
      capacity(static_cast<int>(room.capacity())),
      room_rules(room.rules()) {}

rules::SharedRuleset RulesForm::mode(const client::Model& model) const {
  const auto rated = model.modes.rated();
  if (mode_id.key.empty() && rated) return *rated;
  return model.modes.find(mode_id).value_or(rules::SharedRuleset());
}

std::string RulesForm::summary(const client::Model& model) const {
  const rules::SharedRuleset played = mode(model);
  std::string line = title_of(*played);
  add_phrase(line, tr("Up to {} players", capacity));
  if (about_preset(*played, room_rules).empty()) add_phrase(line, rules_summary(*played, room_rules));
  return line;
}

bool RulesForm::same_as(const client::Model& model, const pb::Room& room) const {
  const RulesForm other(model, room);
  return mode_id == other.mode_id && capacity == other.capacity &&
         play_alike(*mode(model), room_rules, other.room_rules);
}

float RulesForm::presets_height(float width) {
  const int lines = kPresets / preset_columns(width);
  return static_cast<float>(lines) * (kPresetHeight + kRuleGap) - kRuleGap;
}

void RulesForm::draw_presets(const DrawContext& context, Gui& gui, Rect area) {
  const rules::SharedRuleset played = mode(context.model());
  const int columns = preset_columns(area.w);
  const int lines = kPresets / columns;
  const float height = (area.h + kRuleGap) / static_cast<float>(lines) - kRuleGap;
  int index = 0;
  for (const Preset& preset : presets()) {
    if (option(gui, "preset", area.cell(index++, columns, height, kRuleGap), preset.title, preset.about,
               play_alike(*played, room_rules, preset.rules))) {
      room_rules = preset.rules;
    }
  }
}

float RulesForm::details_height(const DrawContext& context, const Canvas& canvas, float width) const {
  const client::Model& model = context.model();
  const int columns = detail_columns(width);
  const int lines = (static_cast<int>(offered_rules(model, *mode(model)).size()) + columns) / columns;
  return ModeChoice::height(canvas, width, model.modes.for_rooms().size()) +
         static_cast<float>(lines) * (kSliderHeight + kRuleGap) - kRuleGap;
}

void RulesForm::draw_details(const DrawContext& context, Gui& gui, Rect area) {
  const client::Model& model = context.model();
  const rules::SharedRuleset played = mode(model);
  ModeChoice modes(played->id);
  if (modes.draw(context, gui, area, model.modes.for_rooms())) {
    mode_id = modes.chosen();
    // The new mode may have no slider to take it back with.
    room_rules.clear_previews();
  }
  int index = 0;
  const auto next = [&] { return area.cell(index++, detail_columns(area.w), kSliderHeight, kRuleGap); };
  const int fewest = std::max(model.room ? model.room->state.members_size() : 0, 2);
  slider(gui, "capacity", next(), tr("Most players"), std::to_string(capacity),
         {fewest, static_cast<int>(rules::kMaxSeats)}, capacity);
  for (const RoomRule rule : offered_rules(model, *played)) draw_rule(gui, next(), rule, *played, room_rules);
}

}  // namespace tenwide::ui
