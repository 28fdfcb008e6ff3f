#pragma once

#include "client/session/model.hpp"
#include "client/ui/paint/canvas.hpp"

namespace tenwide::ui {

float banner_height(const client::Table& table);
/// Who has won, the set's score, and the viewer's rating, which has come `counted` of the way from the old
/// one.
void draw_result_banner(Canvas& canvas, Rect rect, const client::Table& table, const pb::Room* room,
                        float counted);

}  // namespace tenwide::ui
