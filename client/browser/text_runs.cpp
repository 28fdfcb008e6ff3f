#include "client/browser/text_runs.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "common/text/unicode.hpp"

namespace tenwide::browser {
namespace {

/// Its form or its place depends on its neighbours.
bool needs_shaping(char32_t character) {
  constexpr std::array<std::pair<char32_t, char32_t>, 6> kRanges{{
      {0x590, 0x1CFF},     // From Hebrew and Arabic to the scripts of South and South-East Asia.
      {0x2066, 0x2069},    // The marks that isolate a direction.
      {0xA800, 0xABFF},    // More Asian scripts.
      {0xFB1D, 0xFDFF},    // Presentation forms.
      {0xFE70, 0xFEFF},    // More of them.
      {0x10800, 0x1EFFF},  // Rarer scripts.
  }};
  return std::ranges::any_of(
      kRanges, [=](auto range) { return character >= range.first && character <= range.second; });
}

bool may_be_emoji(char32_t character) {
  return character >= 0x1F000 || (character >= 0x2300 && character < 0x2C00);
}

}  // namespace

std::vector<TextRun> runs_of(std::u32string_view characters, std::span<const std::size_t> ends) {
  // Where the whole line goes leftwards, so do its digits and signs. An emoji is left out where it can be,
  // because an image with colours cannot be tinted.
  const bool right_to_left = text::is_right_to_left(characters);
  TextRun shaped{ends.size(), 0};
  for (std::size_t cluster = 0; cluster < ends.size(); ++cluster) {
    const char32_t first = characters[cluster == 0 ? 0 : ends[cluster - 1]];
    if (right_to_left ? may_be_emoji(first) : !needs_shaping(first)) continue;
    shaped = {std::min(shaped.first_cluster, cluster), cluster + 1};
  }
  std::vector<TextRun> runs;
  for (std::size_t cluster = 0; cluster < ends.size(); cluster = runs.back().end_cluster) {
    runs.push_back(cluster == shaped.first_cluster ? shaped : TextRun{cluster, cluster + 1});
  }
  return runs;
}

}  // namespace tenwide::browser
