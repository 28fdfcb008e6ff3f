#include "client/desktop/pango_typeface.hpp"

#include <fontconfig/fontconfig.h>
#include <pango/pangocairo.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <map>
#include <stdexcept>

#include "client/ui/paint/line_cache.hpp"
#include "common/text/unicode.hpp"

namespace tenwide::ui {
namespace {

constexpr const char* kFamilies =
    "WenQuanYi Micro Hei,Noto Sans,Noto Sans Arabic,Noto Sans Hebrew,Noto Sans Thai,Noto Sans "
    "Devanagari,sans-serif";
constexpr std::size_t kMostFonts = 400;

template <typename Object>
using Owned = std::unique_ptr<Object, void (*)(Object*)>;

template <typename Object>
Owned<Object> own_gobject(Object* object) {
  return {object, [](Object* held) { g_object_unref(held); }};
}

std::string font_families() {
  const char* chosen = std::getenv("TENWIDE_FONT");
  if (chosen == nullptr || *chosen == '\0') return kFamilies;
  const auto* file = reinterpret_cast<const FcChar8*>(chosen);
  const FcFontSet* added =
      FcConfigAppFontAddFile(nullptr, file) == FcTrue ? FcConfigGetFonts(nullptr, FcSetApplication) : nullptr;
  FcChar8* family = nullptr;
  if (added == nullptr || added->nfont == 0 ||
      FcPatternGetString(added->fonts[0], FC_FAMILY, 0, &family) != FcResultMatch) {
    throw std::runtime_error("cannot read " + text::printable(chosen) + " as a font.");
  }
  return std::string(reinterpret_cast<const char*>(family)) + "," + kFamilies;
}

Owned<PangoContext> new_pango_context() {
  const auto font_map = own_gobject(pango_cairo_font_map_new());
  auto context = own_gobject(pango_font_map_create_context(font_map.get()));
  const Owned<cairo_font_options_t> options(cairo_font_options_create(), cairo_font_options_destroy);
  // Grey, because a glyph's image is tinted later; and on whole pixels, so that one image serves everywhere.
  cairo_font_options_set_antialias(options.get(), CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style(options.get(), CAIRO_HINT_STYLE_SLIGHT);
  cairo_font_options_set_hint_metrics(options.get(), CAIRO_HINT_METRICS_ON);
  pango_cairo_context_set_font_options(context.get(), options.get());
  pango_context_set_base_dir(context.get(), PANGO_DIRECTION_LTR);
  return context;
}

float pixels_of(int pango_units) {
  return static_cast<float>(PANGO_PIXELS(pango_units));
}

/// From left to right.
std::vector<PangoGlyphItem*> runs_of(PangoLayout* layout) {
  std::vector<PangoGlyphItem*> runs;
  for (GSList* link = pango_layout_get_line_readonly(layout, 0)->runs; link != nullptr; link = link->next) {
    runs.push_back(static_cast<PangoGlyphItem*>(link->data));
  }
  return runs;
}

/// By characters' widths, since Pango's own cursor positions leave out some vowel signs.
std::vector<Cluster> clusters_of(PangoLayout* layout, std::u32string_view characters) {
  const char* const utf8 = pango_layout_get_text(layout);
  std::vector<Cluster> places(characters.size());
  int pen = 0;
  for (PangoGlyphItem* run : runs_of(layout)) {
    std::vector<int> widths(static_cast<std::size_t>(run->item->num_chars));
    pango_glyph_item_get_logical_widths(run, utf8, widths.data());
    const auto first = static_cast<std::size_t>(g_utf8_strlen(utf8, run->item->offset));
    const bool right_to_left = run->item->analysis.level % 2 != 0;
    for (std::size_t step = 0; step < widths.size(); ++step) {
      const std::size_t index = right_to_left ? widths.size() - 1 - step : step;
      places.at(first + index) = {0, pixels_of(pen), pixels_of(pen + widths[index]), right_to_left};
      pen += widths[index];
    }
  }
  std::vector<Cluster> clusters;
  for (const std::size_t end : text::cluster_ends(characters)) {
    const Cluster& first = places[clusters.empty() ? 0 : clusters.back().end];
    const Cluster& last = places[end - 1];
    clusters.push_back(
        {end, std::min(first.left, last.left), std::max(first.right, last.right), first.right_to_left});
  }
  return clusters;
}

/// Cairo's pixels are premultiplied. Returns whether any is not white, as in an emoji.
bool copy_pixels(cairo_surface_t* surface, GlyphAtlas::Image& image) {
  cairo_surface_flush(surface);
  const unsigned char* row = cairo_image_surface_get_data(surface);
  bool coloured = false;
  for (unsigned y = 0; y < image.height; ++y, row += cairo_image_surface_get_stride(surface)) {
    for (std::size_t x = 0; x < image.width; ++x) {
      std::uint32_t argb = 0;
      std::memcpy(&argb, row + x * sizeof argb, sizeof argb);
      const std::uint32_t alpha = argb >> 24;
      for (const int shift : {16, 8, 0}) {
        const std::uint32_t channel = argb >> shift & 0xFF;
        coloured = coloured || channel != alpha;
        image.rgba.push_back(
            static_cast<std::uint8_t>(alpha == 0 ? 255 : std::min(channel * 255 / alpha, 255U)));
      }
      image.rgba.push_back(static_cast<std::uint8_t>(alpha));
    }
  }
  return coloured;
}

Glyph draw_glyph(PangoFont* font, PangoGlyph id, GlyphAtlas& atlas) {
  PangoRectangle ink{};
  PangoRectangle logical{};
  pango_font_get_glyph_extents(font, id, &ink, &logical);
  pango_extents_to_pixels(&ink, nullptr);
  if (id == PANGO_GLYPH_EMPTY || ink.width <= 0 || ink.height <= 0) return {};
  ink = {ink.x - 1, ink.y - 1, ink.width + 2, ink.height + 2};  // Smoothed edges can stray outside.

  const Owned<cairo_surface_t> surface(cairo_image_surface_create(CAIRO_FORMAT_ARGB32, ink.width, ink.height),
                                       cairo_surface_destroy);
  if (cairo_surface_status(surface.get()) != CAIRO_STATUS_SUCCESS) return {};
  const Owned<cairo_t> pen(cairo_create(surface.get()), cairo_destroy);
  PangoGlyphInfo info{.glyph = id, .geometry = {.width = logical.width}};
  int cluster = 0;
  PangoGlyphString one{.num_glyphs = 1, .glyphs = &info, .log_clusters = &cluster};
  cairo_set_source_rgb(pen.get(), 1, 1, 1);
  cairo_move_to(pen.get(), -ink.x, -ink.y);
  pango_cairo_show_glyph_string(pen.get(), font, &one);

  GlyphAtlas::Image image{.width = static_cast<unsigned>(ink.width),
                          .height = static_cast<unsigned>(ink.height)};
  const bool coloured = copy_pixels(surface.get(), image);
  const auto texels = atlas.add(std::move(image));
  if (!texels) return {};
  return {{static_cast<float>(ink.x), static_cast<float>(ink.y), texels->w, texels->h}, *texels, coloured};
}

/// A font at one size.
struct SizedFont {
  Owned<PangoFont> font;
  std::map<PangoGlyph, Glyph> drawn;
};

struct PlacedGlyph {
  SizedFont* font = nullptr;
  PangoGlyph id = 0;
  Vec at;
  bool lowered = false;  ///< It is to rest on the baseline.
};

struct ShapedLine {
  TextLine line;
  std::vector<PlacedGlyph> placed;
  std::vector<Glyph> glyphs;  ///< Empty until it is drawn, since many lines are only measured.
};

}  // namespace

struct PangoTypeface::Impl {
  void place_glyphs(PangoLayout* layout, bool chinese, std::vector<PlacedGlyph>& placed) {
    const std::string_view utf8 = pango_layout_get_text(layout);
    int pen = 0;
    for (const PangoGlyphItem* run : runs_of(layout)) {
      PangoFont* const font = run->item->analysis.font;
      if (font == nullptr) continue;
      auto known = fonts.find(font);
      if (known == fonts.end())
        known = fonts.emplace(font, SizedFont{own_gobject(PANGO_FONT(g_object_ref(font)))}).first;
      for (int i = 0; i < run->glyphs->num_glyphs; ++i) {
        const PangoGlyphInfo& glyph = run->glyphs->glyphs[i];
        const int byte = run->item->offset + run->glyphs->log_clusters[i];
        // The main font has its ellipsis at half height, as Chinese sets it.
        const bool lowered = !chinese && utf8.substr(static_cast<std::size_t>(byte)).starts_with("…");
        placed.push_back({&known->second,
                          glyph.glyph,
                          {pixels_of(pen + glyph.geometry.x_offset), pixels_of(glyph.geometry.y_offset)},
                          lowered});
        pen += glyph.geometry.width;
      }
    }
  }

  ShapedLine shape(std::u32string_view characters, int size) {
    const auto layout = own_gobject(pango_layout_new(context.get()));
    pango_font_description_set_absolute_size(description.get(), size * PANGO_SCALE);
    pango_layout_set_font_description(layout.get(), description.get());
    pango_layout_set_single_paragraph_mode(layout.get(), TRUE);
    // A sentence of ours does not turn round because it starts with an Arabic name.
    pango_layout_set_auto_dir(layout.get(), text::is_right_to_left(characters) ? TRUE : FALSE);
    pango_layout_set_text(layout.get(), text::encode(characters).c_str(), -1);

    int width = 0;
    pango_layout_get_size(layout.get(), &width, nullptr);
    ShapedLine shaped{{pixels_of(width), clusters_of(layout.get(), characters)}};
    place_glyphs(layout.get(), std::ranges::any_of(characters, text::is_east_asian), shaped.placed);
    return shaped;
  }

  ShapedLine& shaped(std::u32string_view characters, int size) {
    return lines.get(characters, size, [&] { return shape(characters, size); });
  }

  std::string families = font_families();  // Before the context, which reads the list of fonts.
  Owned<PangoContext> context = new_pango_context();
  Owned<PangoFontDescription> description{pango_font_description_new(), pango_font_description_free};
  std::map<PangoFont*, SizedFont> fonts;
  LineCache<ShapedLine> lines;
  GlyphAtlas atlas;
};

PangoTypeface::PangoTypeface() : impl_(std::make_unique<Impl>()) {
  const auto has_fonts = [](FcSetName name) {
    const FcFontSet* set = FcConfigGetFonts(nullptr, name);
    return set != nullptr && set->nfont > 0;
  };
  if (!has_fonts(FcSetSystem) && !has_fonts(FcSetApplication)) {
    throw std::runtime_error(
        "no font is installed. Install WenQuanYi Micro Hei (fonts-wqy-microhei on Debian and Ubuntu), or set "
        "TENWIDE_FONT to a font's file.");
  }
  pango_font_description_set_family(impl_->description.get(), impl_->families.c_str());
}

PangoTypeface::~PangoTypeface() = default;

const TextLine& PangoTypeface::measure(std::u32string_view characters, int size) {
  return impl_->shaped(characters, size).line;
}

std::span<const Glyph> PangoTypeface::glyphs(std::u32string_view characters, int size) {
  ShapedLine& shaped = impl_->shaped(characters, size);
  for (const PlacedGlyph& placed : std::exchange(shaped.placed, {})) {
    const auto [known, fresh] = placed.font->drawn.try_emplace(placed.id);
    if (fresh) known->second = draw_glyph(placed.font->font.get(), placed.id, impl_->atlas);
    Glyph& glyph = shaped.glyphs.emplace_back(known->second);
    glyph.bounds = glyph.bounds.moved(placed.at.x, placed.at.y);
    if (placed.lowered) glyph.bounds.y = 1 - glyph.bounds.h;
  }
  return shaped.glyphs;
}

GlyphAtlas& PangoTypeface::atlas() {
  return impl_->atlas;
}

bool PangoTypeface::needs_clearing() const {
  return impl_->atlas.full() || impl_->fonts.size() > kMostFonts;
}

void PangoTypeface::clear() {
  impl_->lines = {};
  impl_->fonts.clear();
  impl_->atlas = {};
}

}  // namespace tenwide::ui
