#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "common/locale/language.hpp"
#include "common/rules/mode.hpp"

namespace tenwide::ui {

/// The files of common/locale, by name.
const std::map<std::string_view, std::string_view>& catalogue_files();

/// For all text from now on, as with gettext.
void use_language(locale::Language language);

/// `english` must be a literal, for the test of the catalogues to find it.
std::string tr(std::string_view english);

/// Someone's words, marked if need be so that their direction does not reorder the line that they are put in.
std::string isolated(std::string_view words);

/// Fills each {}. A translation may reorder them as {1} and {0}.
template <typename... Values>
std::string tr(std::string_view english, const Values&... values) {
  return fmt::vformat(tr(english), fmt::make_format_args(values...));
}

std::string title_of(rules::Mode mode);
/// Such as 1,234,567.
std::string grouped(std::int64_t number);
/// Such as 1:02.
std::string clock_text(Millis time);
/// Pieces a second, such as 1.52.
std::string speed_text(std::int64_t pieces, Millis time);

}  // namespace tenwide::ui
