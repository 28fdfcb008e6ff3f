#include "common/text/unicode.hpp"

#include <utf8proc.h>

#include <array>

namespace tenwide::text {
namespace {

constexpr char32_t kReplacement = U'\uFFFD';

/// Takes one character off the front, or one byte if there is no valid character there.
std::optional<char32_t> take_character(std::string_view& utf8) {
  utf8proc_int32_t character = 0;
  const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(utf8.data()),
                                       static_cast<utf8proc_ssize_t>(utf8.size()), &character);
  utf8.remove_prefix(length > 0 ? static_cast<std::size_t>(length) : 1);
  if (length <= 0) return std::nullopt;
  return static_cast<char32_t>(character);
}

const utf8proc_property_t& properties_of(char32_t character) {
  return *utf8proc_get_property(static_cast<utf8proc_int32_t>(character));
}

}  // namespace

std::optional<std::u32string> decode(std::string_view utf8) {
  std::u32string characters;
  while (!utf8.empty()) {
    const auto character = take_character(utf8);
    if (!character) return std::nullopt;
    characters += *character;
  }
  return characters;
}

std::string encode(std::u32string_view characters) {
  std::string utf8;
  for (const char32_t character : characters) {
    std::array<utf8proc_uint8_t, 4> bytes{};
    const auto length = utf8proc_encode_char(static_cast<utf8proc_int32_t>(character), bytes.data());
    utf8.append(bytes.begin(), bytes.begin() + length);
  }
  return utf8;
}

bool is_invisible(char32_t character) {
  constexpr std::u32string_view kDrawnBlank = U"\u2800\uFFFC\U0001D159";
  const auto& properties = properties_of(character);
  switch (properties.category) {
    case UTF8PROC_CATEGORY_CC:
    case UTF8PROC_CATEGORY_CF:
    case UTF8PROC_CATEGORY_CN:
    case UTF8PROC_CATEGORY_CO:
    case UTF8PROC_CATEGORY_CS:
    case UTF8PROC_CATEGORY_ZL:
    case UTF8PROC_CATEGORY_ZP: return true;
    default: return properties.ignorable != 0 || kDrawnBlank.find(character) != std::u32string_view::npos;
  }
}

bool is_space(char32_t character) {
  return properties_of(character).category == UTF8PROC_CATEGORY_ZS;
}

bool is_mark(char32_t character) {
  const auto category = properties_of(character).category;
  return category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_ME;
}

bool is_east_asian(char32_t character) {
  return (character >= 0x2E80 && character < 0xFB00) || (character >= 0xFF00 && character < 0xFFF0) ||
         (character >= 0x20000 && character < 0x40000);
}

std::vector<std::size_t> cluster_ends(std::u32string_view characters) {
  // The viramas that join consonants. utf8proc knows that rule only from version 2.9.
  constexpr std::u32string_view kLinkers = U"\u094D\u09CD\u0ACD\u0B4D\u0C4D\u0D4D";
  std::vector<std::size_t> ends;
  utf8proc_int32_t state = 0;
  for (std::size_t at = 1; at < characters.size(); ++at) {
    const char32_t before = characters[at - 1];
    const char32_t after = characters[at];
    const bool breaks = utf8proc_grapheme_break_stateful(static_cast<utf8proc_int32_t>(before),
                                                         static_cast<utf8proc_int32_t>(after), &state);
    const bool linked = kLinkers.find(before) != std::u32string_view::npos &&
                        properties_of(after).category == UTF8PROC_CATEGORY_LO && after >> 7 == before >> 7;
    if (breaks) state = 0;
    if (breaks && !linked) ends.push_back(at);
  }
  if (!characters.empty()) ends.push_back(characters.size());
  return ends;
}

bool is_right_to_left(std::u32string_view characters) {
  bool found = false;
  for (const char32_t character : characters) {
    const auto direction = properties_of(character).bidi_class;
    if (direction == UTF8PROC_BIDI_CLASS_L) return false;
    found = found || direction == UTF8PROC_BIDI_CLASS_R || direction == UTF8PROC_BIDI_CLASS_AL;
  }
  return found;
}

std::string printable(std::string_view untrusted, std::size_t most) {
  std::u32string characters;
  while (!untrusted.empty() && characters.size() < most) {
    const char32_t character = take_character(untrusted).value_or(kReplacement);
    characters += is_invisible(character) ? kReplacement : character;
  }
  if (!untrusted.empty()) characters += U'\u2026';
  return encode(characters);
}

std::string trimmed(std::string_view utf8) {
  const auto characters = decode(utf8);
  if (!characters) return std::string(utf8);
  std::u32string_view rest = *characters;
  while (!rest.empty() && is_space(rest.front())) rest.remove_prefix(1);
  while (!rest.empty() && is_space(rest.back())) rest.remove_suffix(1);
  return encode(rest);
}

std::optional<std::string> tidy_message(std::string_view typed) {
  auto characters = decode(typed);
  if (!characters) return std::nullopt;
  // Dropped rather than refused, since emoji are typed with invisible joiners and selectors.
  std::erase_if(*characters, is_invisible);
  if (characters->size() > kLongestMessage) return std::nullopt;
  return trimmed(encode(*characters));
}

std::size_t display_width(std::string_view utf8) {
  std::size_t columns = 0;
  while (!utf8.empty()) columns += properties_of(take_character(utf8).value_or(kReplacement)).charwidth;
  return columns;
}

}  // namespace tenwide::text
