#pragma once

#include <optional>

#include "client/ui/paint/canvas.hpp"
#include "common/rules/board.hpp"

namespace tenwide::ui {

struct FieldLook {
  bool ghost = false;
  bool distinct = false;  ///< Every kind of cell has a mark and a lightness of its own.
  bool hidden = false;    ///< Only the empty well is drawn.
  int headroom = 0;       ///< Rows above the field in which cells are still drawn.
  std::optional<rules::Placement> hint;
};

/// The largest field of square, whole-pixel cells in the middle of `room`.
Rect fit_field(const Canvas& canvas, Rect room);
Rect cell_rect(Rect field, rules::Point cell);

void draw_tile(Canvas& canvas, Rect rect, rules::Cell cell, bool distinct, float opacity = 1);
void draw_ghost(Canvas& canvas, Rect rect, rules::Cell cell);
void draw_field(Canvas& canvas, Rect field, const rules::Board& board, const FieldLook& look);
/// A piece as it appears under this mode, in the middle of `box`.
void draw_piece(Canvas& canvas, Rect box, float cell, rules::Piece piece, rules::Mode mode, bool distinct,
                float opacity = 1);
/// Pending garbage as a bar as high as the field: red where it is due, and amber where it is not yet.
void draw_meter(Canvas& canvas, Rect bar, const rules::Board& board);

}  // namespace tenwide::ui
