#include "common/wire/ruleset.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "common/modes/catalogue.hpp"
#include "common/text/unicode.hpp"
#include "common/wire/values.hpp"

namespace tenwide::wire {
namespace {

/// Raise it with any mechanic that older programs would play wrongly without noticing, such as a new field,
/// and send the higher number only with the rulesets that use that mechanic.
constexpr std::uint32_t kEngine = 1;

/// In the order of pb::Mode.
constexpr std::array<std::string_view, 4> kNumberedKeys{"classic", "marathon", "sprint", "versus"};

constexpr std::size_t kLongestTitle = 40;
constexpr std::size_t kLongestSummary = 200;
constexpr std::size_t kMostTranslations = 100;
constexpr std::size_t kMostStatistics = 6;
constexpr std::uint32_t kMostPreviews = 6;
constexpr std::uint32_t kLargestNumber = 1'000'000;
/// The modern pieces appear above the visible rows.
constexpr std::uint32_t kLowestModernField = rules::kVisibleRows + 4;

pb::Text text_to_wire(const rules::Text& text) {
  pb::Text out;
  out.set_english(text.english);
  for (const auto& [language, words] : text.translations) {
    pb::Text::Translation& translation = *out.add_translations();
    translation.set_language(language);
    translation.set_text(words);
  }
  return out;
}

rules::Text text_from_wire(const pb::Text& in, std::size_t longest) {
  rules::Text read{.english = text::printable(in.english(), longest)};
  for (const pb::Text::Translation& translation : in.translations()) {
    if (translation.text().empty() || read.translations.size() == kMostTranslations) continue;
    read.translations.emplace(text::printable(translation.language(), kLongestTitle),
                              text::printable(translation.text(), longest));
  }
  return read;
}

pb::Mechanics mechanics_to_wire(const rules::Mechanics& mechanics) {
  pb::Mechanics out;
  out.set_rotation(mechanics.rotation == &rules::kModernRotation ? pb::Mechanics::ROTATION_MODERN
                                                                 : pb::Mechanics::ROTATION_CLASSIC);
  out.set_scoring(mechanics.bonuses ? pb::Mechanics::SCORING_MODERN : pb::Mechanics::SCORING_CLASSIC);
  out.set_dealing(static_cast<pb::Mechanics::Dealing>(mechanics.dealing));
  out.set_height(mechanics.height);
  out.set_previews(mechanics.previews);
  out.set_falls_on_appearing(mechanics.falls_on_appearing);
  out.set_soft_points(mechanics.soft_points);
  out.set_drop_points(mechanics.drop_points);
  if (const auto& delay = mechanics.lock_delay) {
    out.mutable_lock_delay()->set_rest_ms(delay->rest);
    out.mutable_lock_delay()->set_moves(delay->moves);
    out.mutable_lock_delay()->set_piece_limit_ms(delay->piece_limit);
  }
  return out;
}

/// Nothing, if the rules core cannot play them.
std::optional<rules::Mechanics> mechanics_from_wire(const pb::Mechanics& in) {
  const bool modern = in.rotation() == pb::Mechanics::ROTATION_MODERN;
  const pb::Mechanics::LockDelay& delay = in.lock_delay();
  if (!pb::Mechanics::Rotation_IsValid(in.rotation()) || !pb::Mechanics::Scoring_IsValid(in.scoring()) ||
      !pb::Mechanics::Dealing_IsValid(in.dealing()) || in.height() > rules::kMaxRows ||
      in.height() < (modern ? kLowestModernField : rules::kVisibleRows) || in.previews() == 0 ||
      in.previews() > kMostPreviews ||
      std::max({in.soft_points(), in.drop_points(), delay.moves()}) > kLargestNumber ||
      (in.has_lock_delay() && (delay.rest_ms() == 0 || delay.piece_limit_ms() == 0))) {
    return std::nullopt;
  }
  rules::Mechanics mechanics{.rotation = modern ? &rules::kModernRotation : &rules::kClassicRotation,
                             .dealing = static_cast<rules::Dealing>(in.dealing()),
                             .height = static_cast<int>(in.height()),
                             .previews = static_cast<int>(in.previews()),
                             .bonuses = in.scoring() == pb::Mechanics::SCORING_MODERN,
                             .falls_on_appearing = in.falls_on_appearing(),
                             .soft_points = static_cast<int>(in.soft_points()),
                             .drop_points = static_cast<int>(in.drop_points())};
  if (in.has_lock_delay()) {
    mechanics.lock_delay = {delay.rest_ms(), static_cast<int>(delay.moves()), delay.piece_limit_ms()};
  }
  return mechanics;
}

/// Returns whether the rules core can play all of it.
bool read_play(const pb::Ruleset& in, rules::Ruleset& ruleset) {
  const auto bounded = [](std::uint32_t number) {
    return static_cast<int>(std::min(number, kLargestNumber));
  };
  const auto mechanics = mechanics_from_wire(in.mechanics());
  // The modern field is the highest, so any snapshot can be drawn on it.
  ruleset.mechanics = mechanics.value_or(rules::kModernMechanics);
  ruleset.starting_rows = static_cast<int>(std::min<std::uint32_t>(in.starting_rows(), rules::kVisibleRows));
  ruleset.goal = {bounded(in.goal().lines()), in.goal().time_ms(), in.goal().starting_rows()};
  ruleset.levels = {bounded(in.lines_per_level()), in.ms_per_level(),
                    std::clamp(in.extra_levels(), -rules::kHighestLevel, rules::kHighestLevel)};
  ruleset.custom = in.custom();
  ruleset.pausable = in.pausable();
  if (in.has_pressure_from_ms()) ruleset.pressure_from = in.pressure_from_ms();

  bool known = mechanics && in.engine() <= kEngine && in.starting_rows() <= rules::kVisibleRows &&
               std::max(in.goal().lines(), in.lines_per_level()) <= kLargestNumber;
  ruleset.actions = {};
  for (const int number : in.actions()) {
    const auto action = from_wire(static_cast<pb::Action>(number));
    if (action) ruleset.actions.insert(*action);
    known = known && action;
  }
  return known;
}

std::vector<rules::Statistic> statistics_from_wire(const google::protobuf::RepeatedField<int>& numbers) {
  std::vector<rules::Statistic> statistics;
  for (const int number : numbers) {
    if (pb::Statistic_IsValid(number) && statistics.size() < kMostStatistics) {
      statistics.push_back(static_cast<rules::Statistic>(number));
    }
  }
  return statistics;
}

}  // namespace

pb::ModeId to_wire(const rules::ModeId& id) {
  pb::ModeId out;
  out.set_key(id.key);
  out.set_revision(id.revision);
  return out;
}

std::optional<rules::ModeId> from_wire(const pb::ModeId& id) {
  const auto parsed = rules::parse_mode_id(id.key());
  if (!parsed || parsed->key != id.key()) return std::nullopt;
  return rules::ModeId{id.key(), id.revision()};
}

pb::Ruleset to_wire(const rules::Ruleset& ruleset) {
  pb::Ruleset out;
  *out.mutable_id() = to_wire(ruleset.id);
  out.set_engine(ruleset.has_unknown_mechanics ? kEngine + 1 : kEngine);
  *out.mutable_mechanics() = mechanics_to_wire(ruleset.mechanics);
  for (const rules::Action action : rules::kActions) {
    if (ruleset.allows(action)) out.add_actions(to_wire(action));
  }
  out.set_starting_rows(ruleset.starting_rows);
  out.mutable_goal()->set_lines(ruleset.goal.lines);
  out.mutable_goal()->set_time_ms(ruleset.goal.time);
  out.mutable_goal()->set_starting_rows(ruleset.goal.starting_rows);
  out.set_lines_per_level(ruleset.levels.lines);
  out.set_ms_per_level(ruleset.levels.time);
  out.set_extra_levels(ruleset.levels.extra);
  out.set_custom(ruleset.custom);
  out.set_pausable(ruleset.pausable);
  if (ruleset.pressure_from) out.set_pressure_from_ms(*ruleset.pressure_from);
  out.set_ranking(static_cast<pb::Ranking>(ruleset.ranking));

  *out.mutable_title() = text_to_wire(ruleset.title);
  *out.mutable_summary() = text_to_wire(ruleset.summary);
  out.set_emblem(to_wire(ruleset.emblem));
  out.set_classic_panel(ruleset.classic_panel);
  for (const rules::Statistic shown : ruleset.statistics)
    out.add_statistics(static_cast<pb::Statistic>(shown));
  for (const rules::Statistic shown : ruleset.columns) out.add_columns(static_cast<pb::Statistic>(shown));
  return out;
}

std::optional<rules::SharedRuleset> from_wire(const pb::Ruleset& ruleset) {
  const auto id = from_wire(ruleset.id());
  if (!id || id->revision == 0 || ruleset.title().english().empty()) return std::nullopt;
  rules::Ruleset read{.id = *id,
                      .title = text_from_wire(ruleset.title(), kLongestTitle),
                      .summary = text_from_wire(ruleset.summary(), kLongestSummary),
                      .emblem = from_wire(ruleset.emblem()).value_or(rules::Piece::T),
                      .statistics = statistics_from_wire(ruleset.statistics()),
                      .columns = statistics_from_wire(ruleset.columns()),
                      .classic_panel = ruleset.classic_panel()};
  if (pb::Ranking_IsValid(ruleset.ranking())) read.ranking = static_cast<rules::Ranking>(ruleset.ranking());
  read.has_unknown_mechanics = !read_play(ruleset, read);
  return rules::SharedRuleset(std::move(read));
}

pb::Mode mode_number(const rules::Ruleset& ruleset) {
  const auto found = std::ranges::find(kNumberedKeys, ruleset.id.key);
  if (found == kNumberedKeys.end() || ruleset.id.revision != 1 || ruleset.custom) return pb::MODE_OTHER;
  return static_cast<pb::Mode>(found - kNumberedKeys.begin());
}

std::optional<rules::ModeId> numbered_mode(pb::Mode number) {
  const auto index = static_cast<std::size_t>(number);
  if (index >= kNumberedKeys.size()) return std::nullopt;
  return rules::ModeId{std::string(kNumberedKeys[index]), 1};
}

std::optional<rules::SharedRuleset> numbered_ruleset(pb::Mode number) {
  const auto id = numbered_mode(number);
  return id ? modes::built_in().find(*id) : std::nullopt;
}

}  // namespace tenwide::wire
