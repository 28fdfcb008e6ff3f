#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace tenwide::locale {

enum class Language { English, TraditionalChinese, SimplifiedChinese };

inline constexpr std::array kLanguages{Language::English, Language::TraditionalChinese,
                                       Language::SimplifiedChinese};

/// `en`, `zh-Hant` or `zh-Hans`.
std::string_view tag_of(Language language);
/// Takes a tag or a locale's name, such as `zh_TW.UTF-8`, in either letter case.
std::optional<Language> language_from_tag(std::string_view tag);
/// By LANGUAGE, LC_ALL, LC_MESSAGES and LANG, whether or not the locale is installed. English by default.
/// Nothing else here reads the environment, so a program that has none passes its language in instead.
Language system_language();

}  // namespace tenwide::locale
