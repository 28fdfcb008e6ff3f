#pragma once

#include <algorithm>
#include <string_view>

namespace tenwide::rules {

/// ASCII only, whatever the locale.
constexpr char lower_case(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

/// Whether `typed` is `word`, in any letter case.
constexpr bool spells(std::string_view typed, std::string_view word) {
  return std::ranges::equal(typed, word, {}, lower_case, lower_case);
}

}  // namespace tenwide::rules
