#include "common/locale/translate.hpp"

#include <array>
#include <string>

namespace tenwide::locale {
namespace {

/// Must agree with Plural-Forms in the language's .po file.
std::size_t plural_form(Language language, std::int64_t count) {
  switch (language) {
    case Language::English: return count == 1 ? 0 : 1;
    case Language::TraditionalChinese:
    case Language::SimplifiedChinese: break;
  }
  return 0;
}

Translations& catalogue_in_use(Language language) {
  static auto catalogues = [] {
    std::array<Translations, kLanguages.size()> built_in;
    for (const Language each : kLanguages) {
      const auto file = compiled_catalogues().find(std::string(tag_of(each)) + ".mo");
      if (file != compiled_catalogues().end())
        built_in[static_cast<std::size_t>(each)] = Translations(file->second);
    }
    return built_in;
  }();
  return catalogues[static_cast<std::size_t>(language)];
}

}  // namespace

std::string_view translate(Language language, std::string_view english) {
  return catalogue_of(language).find(english).value_or(english);
}

std::string_view translate(Language language, std::string_view context, std::string_view english) {
  return catalogue_of(language).find(std::string(context).append("\x04").append(english)).value_or(english);
}

std::string_view translate_plural(Language language, std::string_view singular, std::string_view plural,
                                  std::int64_t count) {
  const std::string_view english = plural_form(Language::English, count) == 0 ? singular : plural;
  return catalogue_of(language).find(singular, plural_form(language, count)).value_or(english);
}

Translations catalogue_of(Language language) {
  return catalogue_in_use(language);
}

void use_catalogue(Language language, std::string_view compiled) {
  catalogue_in_use(language) = Translations(compiled);
}

}  // namespace tenwide::locale
