#pragma once

#include <algorithm>
#include <string_view>

namespace tenwide {

/// ASCII only, whatever the locale.
constexpr char ascii_lower(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

/// Whether `typed` is `word`, in any letter case.
constexpr bool equal_ignoring_case(std::string_view typed, std::string_view word) {
  return std::ranges::equal(typed, word, {}, ascii_lower, ascii_lower);
}

}  // namespace tenwide
