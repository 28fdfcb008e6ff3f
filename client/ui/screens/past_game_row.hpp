#pragma once

#include "client/ui/screens/draw_context.hpp"

namespace tenwide::ui {

/// A game in a profile's list, with the ways to its replay and its review.
void past_game_row(DrawContext& context, Gui& gui, Rect rect, const pb::Profile::Game& game, bool is_best);

}  // namespace tenwide::ui
