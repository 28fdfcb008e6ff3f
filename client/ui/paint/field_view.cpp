#include "client/ui/paint/field_view.hpp"

#include <algorithm>

namespace tenwide::ui {
namespace {

using rules::Cell;

constexpr Colour kLight = rgb(0xFFFFFF);

/// Such a cell is one flat square: it has too few pixels for more, or is one of thousands.
bool is_tiny(const Canvas& canvas, float cell) {
  return cell * canvas.scale() < 9 || cell < 4;
}

/// Light enough for a dark mark to show on it.
bool is_light(Colour colour) {
  return 30 * colour.r + 59 * colour.g + 11 * colour.b > 12'500;
}

void draw_mark(Canvas& canvas, Rect box, Cell cell, Colour ink) {
  const float stroke = canvas.whole(box.w * 0.3F);
  const Rect upright = box.centred(stroke, box.h);
  const Rect level = box.centred(box.w, stroke);
  const Vec top_left{box.x, box.y};
  const Vec top_right{box.right(), box.y};
  const Vec bottom_left{box.x, box.bottom()};
  const Vec bottom_right{box.right(), box.bottom()};
  switch (cell) {
    case Cell::I: canvas.fill(upright, ink); break;
    case Cell::O: canvas.outline(box, 0, stroke * 0.8F, ink); break;
    case Cell::T: canvas.polygon({top_left, top_right, {box.centre().x, box.bottom()}}, ink); break;
    case Cell::J: canvas.chamfered(box.inset(box.w * 0.12F), box.w * 0.2F, ink, ink); break;
    case Cell::L: canvas.fill(level, ink); break;
    case Cell::Z: canvas.line(top_left, bottom_right, stroke, ink); break;
    case Cell::S:
      canvas.fill(upright, ink);
      canvas.fill(level, ink);
      break;
    default:
      canvas.line(top_left, bottom_right, stroke / 2, ink);
      canvas.line(bottom_left, top_right, stroke / 2, ink);
  }
}

void draw_well(Canvas& canvas, Rect field, bool danger) {
  canvas.gradient(field, theme::kWell.mixed(theme::kDanger, danger ? 0.42F : 0), theme::kWell);
  const float cell = field.w / rules::kWidth;
  if (is_tiny(canvas, cell)) return;
  const float line = canvas.whole(cell / 24);
  for (int x = 1; x < rules::kWidth; ++x) {
    canvas.fill({field.x + cell * static_cast<float>(x) - line, field.y, line, field.h}, theme::kGrid);
  }
  for (int y = 1; y < rules::kVisibleRows; ++y) {
    canvas.fill({field.x, field.y + cell * static_cast<float>(y) - line, field.w, line}, theme::kGrid);
  }
}

/// Where a board's cells are drawn, those above the field included.
class CellPlaces {
 public:
  CellPlaces(Rect field, const rules::Board& board, int headroom) : field_(field) {
    if (headroom == 0) return;
    above_ = std::max(headroom, std::min(board.field.stack_height() - rules::kVisibleRows, kHeadroom));
    if (board.falling) {
      for (const rules::Point cell : board.ruleset->rotation().cells(*board.falling)) {
        above_ = std::max(above_, cell.y + 1 - rules::kVisibleRows);
      }
    }
    flattening_ = static_cast<float>(headroom) / static_cast<float>(above_);
  }

  [[nodiscard]] int rows() const { return rules::kVisibleRows + above_; }

  [[nodiscard]] Rect of(rules::Point cell) const {
    const Rect square = cell_rect(field_, cell);
    if (cell.y < rules::kVisibleRows) return square;
    return {square.x, field_.y - (field_.y - square.y) * flattening_, square.w, square.h * flattening_};
  }

 private:
  Rect field_;
  int above_ = 0;
  float flattening_ = 1;
};

void draw_stack(Canvas& canvas, const CellPlaces& places, const rules::Board& board, bool distinct) {
  const bool lost = board.ending == rules::Ending::ToppedOut || board.ending == rules::Ending::Resigned;
  const int rows = std::min(board.field.stack_height(), places.rows());
  for (int y = 0; y < rows; ++y) {
    for (int x = 0; x < rules::kWidth; ++x) {
      const Cell cell = board.field.at({x, y});
      if (cell != Cell::Empty) draw_tile(canvas, places.of({x, y}), cell, distinct, lost ? 0.5F : 1);
    }
  }
}

}  // namespace

Rect fit_field(const Canvas& canvas, Rect area) {
  const float cell = canvas.whole(std::min(area.w / rules::kWidth, area.h / rules::kVisibleRows));
  const Vec size{cell * rules::kWidth, cell * rules::kVisibleRows};
  return canvas.aligned({area.centre().x - size.x / 2, area.centre().y - size.y / 2, size.x, size.y});
}

Rect cell_rect(Rect field, rules::Point cell) {
  const float side = field.w / rules::kWidth;
  return {field.x + side * static_cast<float>(cell.x), field.bottom() - side * static_cast<float>(cell.y + 1),
          side, side};
}

Colour colour_of(const Canvas& canvas, Cell cell, bool distinct) {
  const auto index = static_cast<std::size_t>(cell);
  const bool piece = cell != Cell::Empty && cell != Cell::Garbage;
  if (const auto chosen = piece ? canvas.piece_colours()[index - 1] : std::nullopt) return rgb(*chosen);
  return (distinct ? theme::kDistinctCells : theme::kCells)[index];
}

void draw_tile(Canvas& canvas, Rect rect, Cell cell, bool distinct, float opacity) {
  draw_tile(canvas, rect, colour_of(canvas, cell, distinct), distinct ? cell : Cell::Empty, opacity);
}

void draw_tile(Canvas& canvas, Rect rect, Colour full, Cell mark, float opacity) {
  const Colour colour = theme::kWell.mixed(full, opacity);
  const float pixels = rect.h * canvas.scale();
  const float seam = pixels < 4.5F ? 0 : canvas.whole(rect.w / 24);
  const Rect tile{rect.x, rect.y, rect.w - seam, rect.h - seam};
  if (is_tiny(canvas, rect.h) || rect.h < rect.w / 2) {
    canvas.fill(tile, colour);
    return;
  }
  const float corner = canvas.whole(rect.w * 0.08F);
  const float lip = canvas.whole(rect.h * 0.12F);
  const Colour shade = colour.mixed(theme::kWell, 0.38F);
  const Rect face{tile.x, tile.y, tile.w, tile.h - lip};
  canvas.chamfered({tile.x, tile.bottom() - 3 * lip, tile.w, 3 * lip}, corner, shade, shade);
  canvas.chamfered(face, corner, colour.mixed(kLight, 0.14F * opacity), colour);
  if (mark != Cell::Empty) {
    draw_mark(canvas, face.centred(rect.h * 0.56F, rect.h * 0.56F), mark,
              colour.mixed(is_light(full) ? theme::kWell : kLight, 0.85F * opacity));
  } else {
    canvas.fill({face.x + lip, face.y + corner, face.w - 2 * lip, corner}, kLight.faded(0.3F * opacity));
  }
}

void draw_ghost(Canvas& canvas, Rect rect, Cell cell) {
  const float seam = canvas.whole(rect.w / 24);
  const Rect tile = Rect{rect.x, rect.y, rect.w - seam, rect.h - seam}.inset(seam);
  canvas.outline(tile, rect.w * 0.14F, rect.w / 18, colour_of(canvas, cell, false).faded(0.75F));
}

void draw_field(Canvas& canvas, Rect field, const rules::Board& board, const FieldStyle& look) {
  draw_well(canvas, field, look.danger);
  if (look.hidden) return;
  const CellPlaces places(field, board, look.headroom);
  draw_stack(canvas, places, board, look.distinct);
  if (!board.falling) return;

  const rules::RotationSystem& rotation = board.ruleset->rotation();
  const auto each_cell = [&](const rules::Placement& at, const auto& draw) {
    for (const rules::Point cell : rotation.cells(at)) {
      if (cell.y < places.rows()) draw(places.of(cell));
    }
  };
  const Cell kind = rules::cell_of(board.falling->piece);
  if (look.ghost) {
    each_cell(rotation.dropped(board.field, *board.falling), [&](Rect at) { draw_ghost(canvas, at, kind); });
  }
  if (look.hint) {
    each_cell(*look.hint, [&](Rect at) {
      canvas.outline(at, at.w * 0.14F, at.w / 10, theme::kText);
      canvas.rounded(at.inset(at.w * 0.4F), at.w, theme::kText);
    });
  }
  each_cell(*board.falling, [&](Rect at) { draw_tile(canvas, at, kind, look.distinct); });
}

void draw_piece(Canvas& canvas, Rect box, float cell, rules::Piece piece,
                const rules::RotationSystem& rotation, bool distinct, float opacity) {
  const rules::Cells cells = rotation.cells(rotation.spawn(piece));
  const auto [left, right] = std::ranges::minmax(cells, {}, &rules::Point::x);
  const auto [low, high] = std::ranges::minmax(cells, {}, &rules::Point::y);
  const float side = canvas.whole(cell);
  const Rect shape = canvas.aligned(box.centred(side * static_cast<float>(right.x - left.x + 1),
                                                side * static_cast<float>(high.y - low.y + 1)));
  for (const rules::Point at : cells) {
    const Rect rect{shape.x + side * static_cast<float>(at.x - left.x),
                    shape.y + side * static_cast<float>(high.y - at.y), side, side};
    draw_tile(canvas, rect, rules::cell_of(piece), distinct, opacity);
  }
}

void draw_meter(Canvas& canvas, Rect bar, const rules::Board& board) {
  const float row = bar.h / rules::kVisibleRows;
  canvas.fill(bar, theme::kGrid);
  if (board.over()) return;
  for (const rules::Garbage& garbage : board.pending) {
    if (bar.h <= 0) break;
    const Rect part = bar.cut_bottom(std::min(row * static_cast<float>(garbage.rows), bar.h));
    const float seam = row > 6 ? 1.5F : 0;
    canvas.fill({part.x, part.y + seam, part.w, part.h - seam},
                garbage.due <= board.time ? theme::kDanger : theme::kAccent);
  }
}

}  // namespace tenwide::ui
