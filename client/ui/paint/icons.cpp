#include "client/ui/paint/icons.hpp"

#include <algorithm>
#include <array>
#include <string_view>

namespace tenwide::ui {
namespace {

constexpr std::size_t kIconSide = 7;
/// Side by side, in the order of Icon.
constexpr std::array<std::string_view, kIconSide> kIconSheet{
    " ##     ### ###   ###      ###   ## ##     #       #          # #######  #   #    ###   #######",
    " ###    ### ###  #   #    ###    ## ##  #######   ###         # # ### #   # #     ###   ### ###",
    " ####   ### ### #     #  ###            # ### #  #####      # # # ### # #######   ###   ##   ##",
    " #####          #  #  # ####### ### ### ####### #######     # #  #####  #     #         ### ###",
    " ####   ### ### #     #    ###  ### ### # ### #  #####    # # #    #    #     #  #####   ##### ",
    " ###    ### ###  #   #    ###   ### ### ##   ##  ## ##    # # #    #    #     #  #####    ###  ",
    " ##     ### ###   ###    ##      #   #  #######  ## ##  # # # #  #####  #######  #####     #   ",
};

}  // namespace

void draw_icon(Canvas& canvas, Rect box, Icon icon, Colour colour) {
  const float dot = canvas.whole(std::min(box.w, box.h) / kIconSide);
  const Rect place = canvas.aligned(box.centred(dot * kIconSide, dot * kIconSide));
  // Large squares are set apart, as tiles are.
  const float side = dot < 6 ? dot : dot - canvas.whole(dot / 12);
  for (std::size_t y = 0; y < kIconSide; ++y) {
    for (std::size_t x = 0; x < kIconSide; ++x) {
      if (kIconSheet[y][static_cast<std::size_t>(icon) * (kIconSide + 1) + x] == ' ') continue;
      canvas.fill({place.x + dot * static_cast<float>(x), place.y + dot * static_cast<float>(y), side, side},
                  colour);
    }
  }
}

}  // namespace tenwide::ui
