// SceneView's layouts for a touch screen.

#include <algorithm>

#include "client/ui/screens/page.hpp"
#include "client/ui/screens/scene_view.hpp"

namespace tenwide::ui {

CompactLayout SceneView::draw_compact_seat(DrawContext& context, Canvas& canvas, Rect area,
                                           const Scene& scene, std::size_t seat, CompactExtras extras) const {
  extras.meter = scene.seats.size() > 1;
  extras.name = !scene.seats[seat].own && !scene.seats[seat].name.empty();
  const CompactLayout layout = compact_layout(canvas, area, *scene.ruleset, extras);
  draw_compact_player(canvas, layout, scene.seats[seat], scene.ruleset, extras.meter,
                      large_style(context, scene));
  draw_over_large(context, canvas, layout.field, scene, seat);
  return layout;
}

CompactLayout SceneView::draw_upright(DrawContext& context, Gui& gui, Rect area, const Scene& scene,
                                      bool menu) {
  const std::vector<std::size_t> small = small_seats(scene, true);
  const int count = static_cast<int>(small.size());
  // A strip over the large field gets the height that the field cannot use, and more if it must.
  const float unused =
      area.h - compact_layout(gui.canvas, area, *scene.ruleset, {.opponent = true, .meter = true}).whole.h;
  const float least = std::max(area.h * (steered(scene) ? 0.14F : 0.22F), count > 40 ? 100.F : 0.F);
  const bool in_column = count == 1 || (count > 1 && count <= 4 && steered(scene) && unused < least);
  const Rect strip = count > 0 && !in_column ? area.cut_top(std::max(unused, least), 2) : Rect{};
  const CompactLayout layout =
      draw_compact_seat(context, gui.canvas, area, scene, large_, {.menu = menu, .opponent = in_column});
  if (count > 0)
    draw_small(context, gui, scene, small, grid_of(gui.canvas, in_column ? layout.opponent : strip, count));
  return layout;
}

CompactLayout SceneView::draw_compact(DrawContext& context, Gui& gui, Rect area, const Scene& scene,
                                      bool menu, float side_foot) {
  Canvas& canvas = gui.canvas;
  if (!canvas.wide()) return draw_upright(context, gui, area, scene, menu);
  if (scene.seats.size() == 2 && !menu) {
    area = area.centred(880, area.h);
    draw_compact_seat(context, canvas, area.column(1, 2, 16), scene, 1 - large_, {});
    return draw_compact_seat(context, canvas, area.column(0, 2, 16), scene, large_, {});
  }

  // The large field is in the middle, where no thumb covers it, and the others are to its sides.
  constexpr float kNarrowestSide = 140;
  const CompactLayout layout =
      draw_compact_seat(context, canvas, area.inset(kNarrowestSide, 0), scene, large_, {.menu = menu});
  const std::vector<std::size_t> small = small_seats(scene, true);
  const int count = static_cast<int>(small.size());
  const float head = menu ? kSideHead : 0;
  const float width = std::min(layout.whole.x - area.x - kGap, 320.F);
  const Rect left{layout.whole.x - kGap - width, area.y + head, width, area.h - head - side_foot};
  const Rect right{layout.whole.right() + kGap, left.y, width, left.h};
  const int each = (count + 1) / 2;
  std::vector<Rect> places = count > 1 ? grid_of(canvas, left, each) : std::vector<Rect>();
  for (const Rect place : grid_of(canvas, right, each)) places.push_back(place);
  draw_small(context, gui, scene, small, places);
  return layout;
}

}  // namespace tenwide::ui
