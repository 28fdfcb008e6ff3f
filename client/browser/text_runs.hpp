#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

namespace tenwide::browser {

/// A part of a line that is drawn as one image. Most are one cluster, so that an image serves many lines.
/// Letters that join or go from right to left stay together, since only the browser can shape and order them.
struct TextRun {
  std::size_t first_cluster = 0;
  std::size_t end_cluster = 0;
};

/// In the order of the text. `ends` is where each cluster ends.
std::vector<TextRun> runs_of(std::u32string_view characters, std::span<const std::size_t> ends);

}  // namespace tenwide::browser
