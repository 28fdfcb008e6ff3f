#include <algorithm>
#include <array>
#include <vector>

#include "client/ui/paint/words.hpp"
#include "client/ui/screens/page.hpp"
#include "client/ui/screens/sample_field.hpp"
#include "client/ui/screens/screens.hpp"

namespace tenwide::ui {
namespace {

/// By rules::Piece. The second is the palette of Masataka Okabe and Kei Ito, whose colours differ under each
/// common kind of colour blindness.
constexpr std::array<ChosenColours, 4> kColourPresets{{
    {},
    {0x56B4E9, 0xF0E442, 0xCC79A7, 0x0072B2, 0xE69F00, 0xD55E00, 0x009E73},
    {0x2FD0E0, 0xF5DC3C, 0xB05CE8, 0x4070F0, 0xFF9430, 0xF04050, 0x48C850},
    {0xFFB09C, 0xA8DEFF, 0xFFE9A8, 0x9CE8CE, 0xF8B0CC, 0xC4B8FF, 0xD4ECA4},
}};

constexpr int kSwatchColumns = 10;
constexpr int kSwatchRows = 3;
constexpr std::array<std::uint32_t, 30> kSwatches{
    0xFFA8A8, 0xFFC890, 0xFFE9A8, 0xD4ECA4, 0x9CE8B4, 0xA0EEF0, 0xA8C4FF, 0xC4B8FF, 0xF8B0CC, 0xF4F4F4,
    0xF04050, 0xFF9430, 0xF5DC3C, 0xA4DC38, 0x48C850, 0x2FD0E0, 0x4070F0, 0xB05CE8, 0xF058A8, 0xB8BCC8,
    0xB02838, 0xC05E18, 0xB09818, 0x6C9420, 0x208848, 0x188898, 0x3048C0, 0x7838B0, 0xB02878, 0x8C7864};

void draw_colour_presets(Gui& gui, Rect rect, ChosenColours& colours) {
  const auto found = std::ranges::find(kColourPresets, colours);
  int preset = found == kColourPresets.end() ? -1 : static_cast<int>(found - kColourPresets.begin());
  if (choice(gui, "preset", rect, {"Tenwide", tr("Colour-blind"), tr("Familiar"), tr("Pastel")}, preset))
    colours = kColourPresets[static_cast<std::size_t>(preset)];
}

void draw_swatches(Gui& gui, Rect rect, std::optional<std::uint32_t>& colour) {
  int index = 0;
  for (const std::uint32_t swatch : kSwatches) {
    const Rect box = rect.cell(index++, kSwatchColumns, rect.h / kSwatchRows - 3, 3);
    if (tinted_row(gui, "swatch", box, rgb(swatch))) colour = swatch;
    gui.label(fmt::format("#{:06X}", swatch));
    if (Element* element = gui.element()) {
      element->role = Element::Role::Switch;
      element->checked = colour == swatch;
    }
    if (colour == swatch) gui.canvas.rounded(box.centred(10, 10).moved(0, -1), 5, theme::kWell);
  }
}

class ColoursScreen : public Screen {
 public:
  [[nodiscard]] std::string_view name() const override { return "colours"; }

  void draw(DrawContext& context, Gui& gui) override {
    Canvas& canvas = gui.canvas;
    fit_to_phone(canvas);
    Rect area = page(canvas, tr("Piece colours"), kWidePage);
    const Rect foot = footer(area);
    if (canvas.wide()) draw_sample_field(canvas, area, context.settings());
    ChosenColours colours = context.settings().piece_colours;
    const float presets = canvas.finger_sized(32);
    // What the captions, the gaps and the presets leave is shared by the pieces and the swatches.
    const float unit = std::min((area.h - 3 * kCaptionHeight - 2 * kGap - presets) / 4.5F, 48.F);
    caption(canvas, area, tr("Presets"));
    draw_colour_presets(gui, area.cut_top(presets, kGap), colours);
    caption(canvas, area, tr("Choose a piece"));
    draw_pieces(context, gui, area.cut_top(1.5F * unit, kGap));
    caption(canvas, area, tr("Choose its colour"));
    draw_swatches(gui, area.cut_top(kSwatchRows * unit), colours[rules::index_of(piece_)]);
    if (colours != context.settings().piece_colours)
      context.queue([colours](Context& next) { next.settings().piece_colours = colours; });
    back_button(context, gui, foot);
  }

  void leave(Context& context) override { context.save_settings(); }

 private:
  void draw_pieces(const DrawContext& context, Gui& gui, Rect rect) {
    constexpr std::string_view kLetters = "IOTJLZS";
    for (std::size_t index = 0; index < kLetters.size(); ++index) {
      const auto piece = static_cast<rules::Piece>(index);
      const Rect box = rect.column(static_cast<int>(index), kLetters.size(), 4);
      if (tinted_row(gui, "piece", box, piece == piece_ ? theme::kRaised : theme::kPanel)) piece_ = piece;
      gui.label(kLetters.substr(index, 1));
      if (Element* element = gui.element()) {
        element->role = Element::Role::Switch;
        element->checked = piece == piece_;
      }
      if (piece == piece_) gui.canvas.outline(box, kRadius, 1.5F, theme::kAccent);
      draw_piece(gui.canvas, box, std::min(box.w, box.h) / 4.8F, piece, rules::kClassicRotation,
                 context.settings().patterns);
    }
  }

  rules::Piece piece_ = rules::Piece::I;
};

}  // namespace

ScreenPtr colours_screen() {
  return std::make_unique<ColoursScreen>();
}

}  // namespace tenwide::ui
