#pragma once

#include "client/ui/screens/draw_context.hpp"
#include "client/ui/screens/scene.hpp"

/// Who plays whom, and how the set stands.
namespace tenwide::ui {

/// Before any zoom. It is 0 in a single match without teams.
float score_height(const Scene& scene);
/// The sides, each with its wins, or in a single match with how many of its players are in.
void draw_score(Canvas& canvas, Rect rect, const Scene& scene);
/// The count to the start, and the players with their ratings and handicaps.
void draw_introduction(DrawContext& context, Canvas& canvas, Rect area, const Scene& scene);

}  // namespace tenwide::ui
