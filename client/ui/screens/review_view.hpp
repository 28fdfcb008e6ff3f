#pragma once

#include "client/ui/paint/canvas.hpp"
#include "common/coach/review.hpp"

/// The pictures of a review.
namespace tenwide::ui {

std::string reason_text(const coach::Mistake& mistake);
Colour loss_colour(float loss);

/// `share` of it is shown, for a figure that counts up.
void draw_accuracy(Canvas& canvas, Rect rect, double accuracy, float share);
/// Each piece's loss over the height of the stack, for a game of `pieces` that may not all be judged yet.
void draw_review_chart(Canvas& canvas, Rect rect, const coach::Review& review, std::size_t pieces,
                       const coach::Mistake* chosen);
/// What was played beside what was better, under the pieces that the player could see.
void draw_mistake(Canvas& canvas, Rect rect, const coach::Mistake& mistake, bool distinct);

}  // namespace tenwide::ui
