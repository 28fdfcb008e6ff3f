#pragma once

#include <fmt/format.h>

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>

#include "common/locale/language.hpp"
#include "common/locale/translate.hpp"
#include "common/rules/ruleset.hpp"

namespace tenwide::ui {

/// Text that is known when compiling, as it must be for xgettext to find it.
struct EnglishLiteral {
  consteval EnglishLiteral(const char* literal) : text(literal) {}
  std::string_view text;
};

/// For all text from now on, as with gettext.
void use_language(locale::Language language);
locale::Language current_language();

std::string tr(EnglishLiteral english);

/// Someone's words, marked if need be so that their direction does not reorder the line that they are put in.
std::string isolated(std::string_view words);

/// Fills each {}. A translation may reorder them as {1} and {0}.
template <typename... Values>
std::string tr(EnglishLiteral english, const Values&... values) {
  return fmt::vformat(tr(english), fmt::make_format_args(values...));
}

/// Chooses the form that suits `count`. The first {} is the count, and the others are `values`.
template <std::integral Count, typename... Values>
std::string tr_plural(EnglishLiteral singular, EnglishLiteral plural, Count count, const Values&... values) {
  const std::string_view form = locale::translate_plural(current_language(), singular.text, plural.text,
                                                         static_cast<std::int64_t>(count));
  return fmt::vformat(form, fmt::make_format_args(count, values...));
}

std::string title_of(const rules::Ruleset& ruleset);
std::string summary_of(const rules::Ruleset& ruleset);
/// By its colour. Empty for 0.
std::string team_name(unsigned team);
/// Such as 1,234,567.
std::string grouped(std::int64_t number);
/// Such as 1:02.
std::string clock_text(Millis time);

}  // namespace tenwide::ui
