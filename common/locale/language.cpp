#include "common/locale/language.hpp"

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "common/base/ascii.hpp"

namespace tenwide::locale {
namespace {

std::vector<std::string_view> split_at(std::string_view whole, std::string_view separators) {
  std::vector<std::string_view> pieces;
  for (auto end = whole.find_first_of(separators); end != std::string_view::npos;
       end = whole.find_first_of(separators)) {
    pieces.push_back(whole.substr(0, end));
    whole.remove_prefix(end + 1);
  }
  pieces.push_back(whole);
  return pieces;
}

std::string_view variable(const char* name) {
  const char* const value = std::getenv(name);
  return value == nullptr ? "" : value;
}

}  // namespace

std::string_view tag_of(Language language) {
  constexpr std::array<std::string_view, kLanguages.size()> kTags{"en", "zh-Hant", "zh-Hans"};
  return kTags[static_cast<std::size_t>(language)];
}

std::optional<Language> language_from_tag(std::string_view tag) {
  const auto parts = split_at(tag.substr(0, tag.find_first_of(".@")), "-_");
  const auto has = [&](std::string_view word) {
    return std::ranges::any_of(parts, [&](std::string_view part) { return equal_ignoring_case(part, word); });
  };
  if (equal_ignoring_case(parts.front(), "en")) return Language::English;
  if (!equal_ignoring_case(parts.front(), "zh")) return std::nullopt;
  const bool traditional = !has("hans") && (has("hant") || has("tw") || has("hk") || has("mo"));
  return traditional ? Language::TraditionalChinese : Language::SimplifiedChinese;
}

Language system_language() {
  for (const std::string_view wanted : split_at(variable("LANGUAGE"), ":")) {
    if (const auto language = language_from_tag(wanted)) return *language;
  }
  for (const char* const name : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
    if (!variable(name).empty()) return language_from_tag(variable(name)).value_or(Language::English);
  }
  return Language::English;
}

}  // namespace tenwide::locale
