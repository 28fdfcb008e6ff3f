#include "common/text/name.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "common/text/unicode.hpp"

namespace tenwide::text {
namespace {

constexpr std::size_t kMaxTypedBytes = 400;

std::string normalised(const std::string& utf8, utf8proc_uint8_t* (*form)(const utf8proc_uint8_t*)) {
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> result(
      form(reinterpret_cast<const utf8proc_uint8_t*>(utf8.c_str())), std::free);
  return result ? reinterpret_cast<const char*>(result.get()) : "";
}

std::string with_single_spaces(std::u32string_view characters) {
  std::u32string tidy;
  for (const char32_t character : characters) {
    if (!is_space(character)) {
      tidy += character;
    } else if (!tidy.ends_with(U' ')) {
      tidy += U' ';
    }
  }
  return trimmed(encode(tidy));
}

}  // namespace

std::optional<Name> parse_name(std::string_view typed) {
  if (typed.size() > kMaxTypedBytes) return std::nullopt;
  const auto characters = decode(typed);
  if (!characters || std::ranges::any_of(*characters, is_invisible)) return std::nullopt;

  Name name{.shown = normalised(with_single_spaces(*characters), utf8proc_NFC)};
  name.key = normalised(name.shown, utf8proc_NFKC_Casefold);
  const std::u32string shown = decode(name.shown).value_or(U"");
  if (name.key.empty() || shown.empty() || shown.size() > kMaxNameLength || is_mark(shown.front())) {
    return std::nullopt;
  }
  return name;
}

}  // namespace tenwide::text
