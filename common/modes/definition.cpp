#include "common/modes/definition.hpp"

#include "common/locale/translate.hpp"

namespace tenwide::modes {

rules::Text translatable(std::string_view english) {
  rules::Text text{.english = std::string(english)};
  for (const locale::Language language : locale::kLanguages) {
    const std::string_view translated = locale::translate(language, english);
    if (translated != english) text.translations.emplace(locale::tag_of(language), translated);
  }
  return text;
}

}  // namespace tenwide::modes
