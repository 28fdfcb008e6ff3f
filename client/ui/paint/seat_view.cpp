#include "client/ui/paint/seat_view.hpp"

#include <algorithm>
#include <cmath>

#include "client/ui/paint/widgets.hpp"
#include "client/ui/paint/words.hpp"

namespace tenwide::ui {
namespace {

// A player's panel, in cells.
constexpr float kSideCells = 3.3F;
constexpr float kSideGapCells = 0.5F;
constexpr Vec kPlayerCells{rules::kWidth + 2 * (kSideCells + kSideGapCells), 22.7F};
constexpr float kHeadroomCells = 1.3F;

const rules::Board& board_of(const SeatView& seat) {
  static const rules::Board empty;
  return seat.board != nullptr ? *seat.board : empty;
}

void draw_frame(Canvas& canvas, Rect field, const rules::Board& board, bool hidden) {
  constexpr int kDangerRows = 16;
  const bool danger =
      !hidden && !board.over() && board.field.stack_height() + board.pending_rows() > kDangerRows;
  canvas.outline(field.inset(-canvas.whole(1.5F)), 3, 1.5F, danger ? theme::kDanger : theme::kEdge);
}

/// A card with a heading, cut from the top of a column. Returns the room under the heading.
Rect side_card(Canvas& canvas, Rect& column, float cell, float cells_high, std::string_view heading) {
  Rect box = column.cut_top(cell * (cells_high + 1), cell * 0.3F);
  canvas.rounded(box, cell * 0.3F, theme::kPanel);
  canvas.text(box.cut_top(cell * 1.1F), heading, {std::max(cell * 0.55F, 9.F), theme::kMuted, Align::Centre});
  box.cut_bottom(cell * 0.15F);
  return box;
}

void draw_figures(Canvas& canvas, Rect column, float cell, const rules::Board& board, rules::Mode mode,
                  bool in_match) {
  const auto figure = [&](const std::string& label, const std::string& value) {
    canvas.text(column.cut_bottom(cell * 1.1F), value, {cell * 0.85F, theme::kText, Align::Right, true});
    canvas.text(column.cut_bottom(cell * 0.8F, cell * 0.5F), label,
                {std::max(cell * 0.55F, 9.F), theme::kMuted, Align::Right});
  };
  const rules::ModeRules& rules = rules::rules_of(mode);
  // Taken at the whole second, so that it does not flicker.
  figure(tr("Pieces/s"), speed_text(board.locks, board.over() ? board.time : (board.time / 1000 + 1) * 1000));
  figure(tr("Time"), clock_text(board.time));
  figure(tr("Lines"),
         rules.goal_lines > 0 ? fmt::format("{}/{}", board.lines, rules.goal_lines) : grouped(board.lines));
  if (rules.mechanics.bonuses) {
    figure(tr("Score"), grouped(board.score));
    figure(tr("Level"), std::to_string(board.level()));
  }
  if (in_match) figure(tr("Attack"), grouped(board.attack()));
}

void draw_previews(Canvas& canvas, Rect column, float cell, const rules::Board& board, rules::Mode mode,
                   const FieldLook& look) {
  const int previews = rules::rules_of(mode).mechanics.previews;
  const float slot = previews == 1 ? 3.6F : 2.2F;
  Rect room = side_card(canvas, column, cell, slot * static_cast<float>(previews) + 0.3F, tr("Next"));
  if (look.hidden || board.over()) return;
  for (const rules::Piece piece : board.next) {
    draw_piece(canvas, room.cut_top(cell * slot), cell * 0.7F, piece, mode, look.distinct);
  }
}

std::string place_text(const SeatView& seat) {
  return seat.place > 0 ? fmt::format("#{}", seat.place) : tr("Out");
}

/// The height of the name under a small field whose cells are this large.
float label_height(const Canvas& canvas, float cell) {
  return cell * canvas.scale() < 2.5F ? 0
                                      : std::clamp(cell * 2.2F, 12 / std::min(canvas.scale(), 1.5F), 18.F);
}

}  // namespace

void draw_name(Canvas& canvas, Rect rect, std::string_view name, bool bot, TextStyle style) {
  const std::string label = tr("BOT");
  const float label_width = bot ? canvas.width_of(label, 10) + 12 : 0;
  if (style.align == Align::Centre && bot) {
    rect = rect.centred(canvas.width_of(name, style.size) + label_width + 2, rect.h);
    style.align = Align::Left;
  }
  const float width = canvas.text({rect.x, rect.y, rect.w - label_width, rect.h}, name, style);
  if (bot) badge(canvas, rect.moved(width + 4, 0), label, theme::kBot);
}

void draw_banner(Canvas& canvas, Rect field, std::string_view words, Colour colour) {
  const float size = std::clamp(field.w / 9, 9.F, 24.F);
  const Rect plate = field.centred(field.w, size * 2);
  canvas.fill(plate, theme::kPanel.faded(0.9F));
  canvas.text(plate, words, {size, colour, Align::Centre, true});
}

ClassicPanel draw_classic_panel(Canvas& canvas, const SeatView& seat, FieldLook look) {
  const rules::Board& board = board_of(seat);
  look.hidden = seat.paused;
  ClassicPanel panel{.whole = canvas.aligned(canvas.area().centred(kPanelSize.x, kPanelSize.y))};
  Rect column = panel.whole;
  panel.field = column.cut_left(240);
  canvas.fill(panel.whole.inset(-canvas.whole(1)), theme::kEdge);
  canvas.fill(column, theme::kPanel);
  draw_field(canvas, panel.field, board, look);

  column = column.inset(5, 7);
  const TextStyle heading{11, theme::kMuted, Align::Centre};
  canvas.text(column.cut_top(18), tr("Lines"), heading);
  canvas.text(column.cut_top(34, 10), grouped(board.lines), {26, theme::kAccent, Align::Centre, true});
  canvas.text(column.cut_top(18, 2), tr("Next"), heading);
  const Rect box = column.cut_top(70, 10);
  canvas.rounded(box, kRadius, theme::kWell);
  if (!look.hidden && !board.over() && !board.next.empty()) {
    draw_piece(canvas, box, 14, board.next.front(), board.mode, look.distinct);
  }
  panel.column = column;
  return panel;
}

float player_width(float height) {
  return height / kPlayerCells.y * kPlayerCells.x;
}

Rect draw_player(Canvas& canvas, Rect room, const SeatView& seat, rules::Mode mode, bool in_match,
                 FieldLook look) {
  const rules::Board& board = board_of(seat);
  const float cell = canvas.whole(std::min(room.w / kPlayerCells.x, room.h / kPlayerCells.y));
  const Rect whole = room.centred(cell * kPlayerCells.x, cell * kPlayerCells.y);
  const float side = cell * kSideCells;
  const float gap = cell * kSideGapCells;
  const Rect field = canvas.aligned({whole.x + side + gap, whole.y + cell * kHeadroomCells,
                                     cell * rules::kWidth, cell * rules::kVisibleRows});
  look.hidden = seat.paused;
  look.headroom = 1;
  draw_frame(canvas, field, board, look.hidden);
  draw_field(canvas, field, board, look);
  if (in_match) draw_meter(canvas, {field.x - gap * 0.85F, field.y, gap * 0.6F, field.h}, board);

  Rect left{whole.x, field.y, side - (in_match ? gap * 0.3F : 0), field.h};
  if (rules::rules_of(mode).mechanics.hold) {
    const Rect box = side_card(canvas, left, cell, 2.4F, tr("Hold"));
    if (board.held && !look.hidden) {
      draw_piece(canvas, box, cell * 0.7F, *board.held, mode, look.distinct, board.hold_used ? 0.4F : 1);
    }
  }
  draw_figures(canvas, left, cell, board, mode, in_match);
  draw_previews(canvas, {field.right() + gap, field.y, side, field.h}, cell, board, mode, look);
  draw_name(canvas, {field.x - side, field.bottom() + cell * 0.2F, field.w + 2 * side, cell * 1.2F},
            seat.name, seat.bot,
            {std::max(cell * 0.68F, 10.F), seat.own ? theme::kAccent : theme::kText, Align::Centre});
  if (in_match && board.over()) {
    const bool won = board.ending == rules::Ending::Survived;
    draw_banner(canvas, field, won ? tr("Winner") : place_text(seat), won ? theme::kAccent : theme::kText);
  }
  return field;
}

std::vector<Rect> grid_of(const Canvas& canvas, Rect room, int count) {
  const float pixel = 1 / canvas.scale();
  float cell = canvas.whole(room.h / rules::kVisibleRows);
  Vec pitch;
  int columns = 1;
  const auto rows = [&] { return (count + columns - 1) / columns; };
  while (true) {
    pitch = {cell * (rules::kWidth + 1), cell * (rules::kVisibleRows + 1) + label_height(canvas, cell)};
    columns = std::clamp(static_cast<int>(room.w / pitch.x), 1, std::max(count, 1));
    if ((pitch.x <= room.w && static_cast<float>(rows()) * pitch.y <= room.h) || cell < 1.5F * pixel) break;
    cell -= pixel;
  }
  // The last row is then as full as it can be.
  if (count > 0) columns = (count + rows() - 1) / rows();
  pitch.x = std::min(room.w / static_cast<float>(columns), pitch.x + cell);
  const Rect block =
      room.centred(pitch.x * static_cast<float>(columns), pitch.y * static_cast<float>(rows()));

  std::vector<Rect> places;
  for (int i = 0; i < count; ++i) {
    const int line = i / columns;
    const float width = cell * rules::kWidth;
    places.push_back(
        canvas.aligned({block.x + pitch.x * static_cast<float>(i % columns) + (pitch.x - width) / 2,
                        block.y + pitch.y * static_cast<float>(line) + cell / 2, width, pitch.y - cell}));
  }
  return places;
}

Rect draw_small_player(Canvas& canvas, Rect place, const SeatView& seat, bool distinct) {
  const rules::Board& board = board_of(seat);
  const Rect field = place.cut_top(place.w * 2);
  const float line = 1 / canvas.scale();
  if (place.h > 1) canvas.fill(field.inset(-line), board.over() ? theme::kGrid : theme::kEdge);
  draw_field(canvas, field, board, {.distinct = distinct});
  if (!board.pending.empty())
    draw_meter(canvas, {field.x, field.y, canvas.whole(field.w / 24), field.h}, board);
  if (place.h < 1) {
    // Too small for a frame or a name, so the well itself is lightened.
    if (!board.over()) canvas.fill(field, theme::kMuted.faded(0.14F));
    return field;
  }

  if (board.over()) {
    canvas.text(field, place_text(seat),
                {std::clamp(field.w / 4, 8.F, 20.F), theme::kText, Align::Centre, true});
  }
  TextStyle style{place.h * 0.72F, board.over() ? theme::kMuted : theme::kText, Align::Centre};
  if (seat.own) style.colour = theme::kAccent;
  const bool roomy = field.w >= 70;
  if (seat.bot && !roomy) {
    canvas.text({field.x, field.y + 1, field.w - 2, place.h}, tr("BOT"),
                {style.size, theme::kBot, Align::Right});
  }
  draw_name(canvas, place, seat.name, seat.bot && roomy, style);
  return field;
}

}  // namespace tenwide::ui
