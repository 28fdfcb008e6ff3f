#include "client/ui/paint/glyph_atlas.hpp"

#include <algorithm>

namespace tenwide::ui {

std::optional<Rect> GlyphAtlas::add(Image image) {
  // Images of nearly one height share a row.
  constexpr unsigned kStep = 8;
  const unsigned height = (image.height + kStep - 1) / kStep * kStep;
  auto row = std::ranges::find_if(
      rows_, [&](const Strip& r) { return r.height == height && r.used + image.width <= kSide; });
  if (row == rows_.end()) {
    const unsigned top = rows_.empty() ? 0 : rows_.back().top + rows_.back().height;
    if (top + height > kSide || image.width > kSide) {
      full_ = true;
      return std::nullopt;
    }
    row = rows_.insert(rows_.end(), {top, height});
  }
  image.x = std::exchange(row->used, row->used + image.width);
  image.y = row->top;
  const Rect place{static_cast<float>(image.x), static_cast<float>(image.y), static_cast<float>(image.width),
                   static_cast<float>(image.height)};
  new_images_.push_back(std::move(image));
  return place;
}

}  // namespace tenwide::ui
