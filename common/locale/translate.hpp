#pragma once

#include <cstdint>
#include <map>
#include <string_view>

#include "common/locale/catalogue.hpp"
#include "common/locale/language.hpp"

namespace tenwide::locale {

// Each of these gives the English that it was passed, if there is no translation.

std::string_view translate(Language language, std::string_view english);
/// For English that has different translations in different places.
std::string_view translate(Language language, std::string_view context, std::string_view english);
/// The form that suits `count`, as with ngettext.
std::string_view translate_plural(Language language, std::string_view singular, std::string_view plural,
                                  std::int64_t count);

Translations catalogue_of(Language language);
/// Uses `compiled` from now on, in place of the built-in catalogue. It must last as long as the program, and
/// no other thread may be translating.
void use_catalogue(Language language, std::string_view compiled);

/// The compiled .po files of this folder, built in, under names such as `zh-Hans.mo`. The browser game's have
/// only the modes' texts, and it downloads a whole catalogue when that is needed.
const std::map<std::string_view, std::string_view>& compiled_catalogues();

}  // namespace tenwide::locale
