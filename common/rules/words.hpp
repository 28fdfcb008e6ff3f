#pragma once

#include <algorithm>
#include <string_view>

namespace tenwide::rules {

/// Whether `typed` is the lower-case ASCII `word`, in any letter case and whatever the locale.
constexpr bool spells(std::string_view typed, std::string_view word) {
  return std::ranges::equal(typed, word, [](char given, char wanted) {
    return (given >= 'A' && given <= 'Z' ? given - 'A' + 'a' : given) == wanted;
  });
}

}  // namespace tenwide::rules
