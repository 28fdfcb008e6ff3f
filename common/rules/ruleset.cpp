#include "common/rules/ruleset.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "common/base/ascii.hpp"

namespace tenwide::rules {
namespace {

constexpr std::array<Millis, kHighestLevel> kFallIntervals{1000, 793, 618, 473, 355, 262, 190, 135,
                                                           94,   64,  43,  28,  18,  11,  7};
constexpr std::size_t kLongestKey = 24;

}  // namespace

std::optional<ModeId> parse_mode_id(std::string_view text) {
  const std::size_t at_sign = text.find('@');
  ModeId id{.key = std::string(text.substr(0, at_sign))};
  std::ranges::transform(id.key, id.key.begin(), ascii_lower);
  if (id.key.empty() || id.key.size() > kLongestKey ||
      id.key.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") != std::string::npos) {
    return std::nullopt;
  }
  if (at_sign == std::string_view::npos) return id;
  const std::string_view digits = text.substr(at_sign + 1);
  const char* const end = std::to_address(digits.end());
  const auto parsed = std::from_chars(std::to_address(digits.begin()), end, id.revision);
  return parsed.ptr == end && id.revision > 0 ? std::optional(id) : std::nullopt;
}

std::string to_string(const ModeId& id) {
  return id.revision == 0 ? id.key : id.key + "@" + std::to_string(id.revision);
}

const std::string& Text::in(std::string_view language) const {
  const auto found = translations.find(language);
  return found == translations.end() ? english : found->second;
}

int LevelCurve::level_at(int lines_cleared, Millis time_played) const {
  Millis gained = extra;
  if (lines > 0) gained += lines_cleared / lines;
  if (time > 0) gained += time_played / time;
  return static_cast<int>(std::clamp<Millis>(1 + gained, 1, kHighestLevel));
}

Millis fall_interval(int level) {
  return kFallIntervals[static_cast<std::size_t>(level - 1)];
}

SharedRuleset::SharedRuleset() {
  static const auto defaults = std::make_shared<const Ruleset>();
  ruleset_ = defaults;
}

}  // namespace tenwide::rules
