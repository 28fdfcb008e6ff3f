#pragma once

#include <optional>

#include "client/ui/paint/geometry.hpp"
#include "common/rules/action.hpp"
#include "common/rules/board.hpp"

namespace tenwide::ui {

/// In the units of the classic panel. A swipe is longer than this along its main axis.
inline constexpr float kSwipeLength = 50;

/// What a stroke that began on the field asks for. A swipe left or right turns the piece, one down drops it
/// and one up holds it. A tap beside the piece moves it one column that way.
std::optional<rules::Action> action_of_stroke(Vec from, Vec to, Rect field, const rules::Board& board);

}  // namespace tenwide::ui
