#include "client/ui/paint/words.hpp"

#include <algorithm>

#include "common/text/format.hpp"
#include "common/text/unicode.hpp"

namespace tenwide::ui {
namespace {

locale::Language language_in_use = locale::Language::English;

}  // namespace

void use_language(locale::Language language) {
  language_in_use = language;
}

locale::Language current_language() {
  return language_in_use;
}

std::string tr(EnglishLiteral english) {
  return std::string(locale::translate(language_in_use, english.text));
}

std::string isolated(std::string_view words) {
  const auto reads_leftwards = [](char32_t character) { return text::is_right_to_left({&character, 1}); };
  if (std::ranges::none_of(text::decode(words).value_or(U""), reads_leftwards)) return std::string(words);
  constexpr char32_t kFirstStrongIsolate = 0x2068;
  constexpr char32_t kPopDirectionalIsolate = 0x2069;
  return text::encode({&kFirstStrongIsolate, 1}) + std::string(words) +
         text::encode({&kPopDirectionalIsolate, 1});
}

std::string title_of(const rules::Ruleset& ruleset) {
  return ruleset.title.in(locale::tag_of(language_in_use));
}

std::string summary_of(const rules::Ruleset& ruleset) {
  return ruleset.summary.in(locale::tag_of(language_in_use));
}

std::string team_name(unsigned team) {
  switch (team) {
    case 1: return tr("Blue team");
    case 2: return tr("Red team");
    case 3: return tr("Green team");
    case 4: return tr("Violet team");
    default: return {};
  }
}

std::string grouped(std::int64_t number) {
  std::string digits = std::to_string(number);
  const std::size_t sign = number < 0 ? 1 : 0;
  for (std::size_t at = digits.size(); at > sign + 3; at -= 3) digits.insert(at - 3, ",");
  return digits;
}

std::string clock_text(Millis time) {
  const std::string exact = text::duration_text(time);
  return exact.substr(0, exact.rfind('.'));
}

}  // namespace tenwide::ui
