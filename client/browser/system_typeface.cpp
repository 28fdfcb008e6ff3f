#include "client/browser/system_typeface.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "client/browser/host.hpp"
#include "client/browser/text_runs.hpp"
#include "common/text/unicode.hpp"

namespace tenwide::browser {
namespace {

/// From this size on, whole pixels are exact enough.
constexpr int kLargeText = 28;
/// A wider run is cut into strips.
constexpr int kWidestImage = 512;

bool is_latin_letter(char32_t character) {
  return (character >= U'A' && character <= U'Z') || (character >= U'a' && character <= U'z');
}

}  // namespace

SystemTypeface::SystemTypeface() {
  // The first texel is white, for the triangles of plain colour.
  atlas_.add({.width = 1, .height = 1});
}

float SystemTypeface::width_of(std::u32string_view characters, int size) {
  return widths_.get(characters, size, [&] { return host::text_width(text::encode(characters), size); });
}

/// With the kerning between two Latin letters.
float SystemTypeface::advance_of(std::u32string_view characters, const PlacedRun& run, int size) {
  const std::u32string_view pair = characters.substr(run.begin, 2);
  if (run.end == run.begin + 1 && pair.size() == 2 && std::ranges::all_of(pair, is_latin_letter)) {
    return width_of(pair, size) - width_of(pair.substr(1), size);
  }
  return width_of(characters.substr(run.begin, run.end - run.begin), size);
}

SystemTypeface::LaidOutLine SystemTypeface::lay_out(std::u32string_view characters, int size) {
  const std::vector<std::size_t> ends = text::cluster_ends(characters);
  LaidOutLine laid{.right_to_left = text::is_right_to_left(characters)};
  laid.line.clusters.resize(ends.size());
  std::vector<TextRun> runs = runs_of(characters, ends);
  if (laid.right_to_left) std::ranges::reverse(runs);

  float pen = 0;
  for (const auto [first, end] : runs) {
    const PlacedRun& run =
        laid.runs.emplace_back(PlacedRun{first == 0 ? 0 : ends[first - 1], ends[end - 1], pen});
    const std::u32string_view own = characters.substr(run.begin, run.end - run.begin);
    const float advance = advance_of(characters, run, size);
    const bool leftwards = laid.right_to_left || text::is_right_to_left(own);
    // A canvas does not say where it puts each cluster, so that is worked out from the run's beginnings.
    float from = 0;
    for (std::size_t cluster = first; cluster < end; ++cluster) {
      const float to =
          cluster + 1 == end
              ? advance
              : std::clamp(width_of(own.substr(0, ends[cluster] - run.begin), size), from, advance);
      const float left = pen + (leftwards ? advance - to : from);
      laid.line.clusters[cluster] = {ends[cluster], left, left + to - from, leftwards};
      from = to;
    }
    pen += advance;
  }
  laid.line.width = std::ceil(pen);
  return laid;
}

SystemTypeface::LaidOutLine& SystemTypeface::laid_out(std::u32string_view characters, int size) {
  return lines_.get(characters, size, [&] { return lay_out(characters, size); });
}

/// Gives a glyph even for a space, because the canvas puts a bold line's spacing after each.
std::vector<ui::Glyph> SystemTypeface::draw(std::u32string_view run, int size, bool right_to_left,
                                            float offset) {
  const std::string utf8 = text::encode(run);
  host::Ink ink;
  host::text_ink(utf8, size, right_to_left, ink);
  std::vector<ui::Glyph> strips;
  for (int done = 0; done < ink.width; done += kWidestImage) {
    const int width = std::min(ink.width - done, kWidestImage);
    const auto texels =
        atlas_.add({.width = static_cast<unsigned>(width), .height = static_cast<unsigned>(ink.height)});
    if (!texels) break;
    const ui::Rect bounds{static_cast<float>(ink.left + done), static_cast<float>(ink.top), texels->w,
                          texels->h};
    const host::Ink place{static_cast<int>(texels->x), static_cast<int>(texels->y), width, ink.height};
    const bool coloured = host::draw_text(utf8, size, right_to_left, place, offset - bounds.x, -bounds.y);
    strips.push_back({bounds, *texels, coloured});
  }
  atlas_.take_new_images();
  if (strips.empty()) strips.emplace_back();
  return strips;
}

const ui::TextLine& SystemTypeface::measure(std::u32string_view characters, int size) {
  return laid_out(characters, size).line;
}

std::span<const ui::Glyph> SystemTypeface::glyphs(std::u32string_view characters, int size) {
  LaidOutLine& laid = laid_out(characters, size);
  const int phases = size < kLargeText ? kPhases : 1;
  for (const PlacedRun& run : std::exchange(laid.runs, {})) {
    const std::u32string_view own = characters.substr(run.begin, run.end - run.begin);
    const auto steps = static_cast<int>(std::lround(run.left * static_cast<float>(phases)));
    const int pixels = steps / phases;
    const int phase = steps % phases;
    auto& images =
        images_.get(own, size, [] { return RunImages{}; })[phase + (laid.right_to_left ? kPhases : 0)];
    if (!images) images = draw(own, size, laid.right_to_left, static_cast<float>(phase) / kPhases);
    for (ui::Glyph glyph : *images) {
      glyph.bounds.x += static_cast<float>(pixels);
      laid.glyphs.push_back(glyph);
    }
  }
  return laid.glyphs;
}

}  // namespace tenwide::browser
