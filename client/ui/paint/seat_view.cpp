#include "client/ui/paint/seat_view.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "client/ui/paint/statistics.hpp"
#include "client/ui/paint/whole_text.hpp"
#include "client/ui/paint/widgets.hpp"
#include "client/ui/paint/words.hpp"

namespace tenwide::ui {
namespace {

// A player's panel, in cells.
constexpr float kSideCells = 3.3F;
constexpr float kSideGapCells = 0.5F;
constexpr float kNameCells = 1.3F;

int headroom_of(const rules::Mechanics& mechanics) {
  return std::min(mechanics.height - rules::kVisibleRows, kHeadroom);
}

Vec player_cells(const rules::Mechanics& mechanics) {
  const float above = std::max(static_cast<float>(headroom_of(mechanics)), 0.5F);
  return {rules::kWidth + 2 * (kSideCells + kSideGapCells), above + rules::kVisibleRows + kNameCells};
}

const rules::Board& board_of(const SeatView& seat) {
  static const rules::Board empty;
  return seat.board != nullptr ? *seat.board : empty;
}

/// A card with a heading, cut from the top of a column. Returns the area under the heading.
Rect side_card(Canvas& canvas, Rect& column, float cell, float cells_high, std::string_view heading) {
  Rect box = column.cut_top(cell * (cells_high + 1), cell * 0.3F);
  canvas.rounded(box, cell * 0.3F, theme::kPanel);
  canvas.text(box.cut_top(cell * 1.1F), heading, {std::max(cell * 0.55F, 9.F), theme::kMuted, Align::Centre});
  box.cut_bottom(cell * 0.15F);
  return box;
}

void draw_statistics(Canvas& canvas, Rect column, float cell, const std::vector<ShownStatistic>& statistics) {
  for (const ShownStatistic& shown : statistics | std::views::reverse) {
    canvas.text(column.cut_bottom(cell * 1.1F), shown.value,
                {cell * 0.85F, shown.colour, Align::Right, true});
    canvas.text(column.cut_bottom(cell * 0.8F, cell * 0.5F), shown.title,
                {std::max(cell * 0.55F, 9.F), theme::kMuted, Align::Right});
  }
}

void draw_previews(Canvas& canvas, Rect column, float cell, const rules::Board& board,
                   const FieldStyle& look) {
  const int previews = board.ruleset->mechanics.previews;
  // The classic pieces appear upright.
  const rules::RotationSystem& rotation = board.ruleset->rotation();
  const rules::Cells bar = rotation.cells(rotation.spawn(rules::Piece::I));
  const float slot = previews == 1 || bar.front().x == bar.back().x ? 3.6F : 2.2F;
  Rect area = side_card(canvas, column, cell, slot * static_cast<float>(previews) + 0.3F, tr("Next"));
  if (look.hidden || board.over()) return;
  for (const rules::Piece piece : board.next) {
    draw_piece(canvas, area.cut_top(cell * slot), cell * 0.7F, piece, board.ruleset->rotation(),
               look.distinct);
  }
}

void draw_hold(Canvas& canvas, Rect& column, float cell, const rules::Board& board, const FieldStyle& look) {
  const float top = column.y;
  const Rect box = side_card(canvas, column, cell, 2.4F, tr("Hold"));
  if (look.hidden) return;
  if (board.held) {
    draw_piece(canvas, box, cell * 0.7F, *board.held, board.ruleset->rotation(), look.distinct,
               board.hold_used ? 0.4F : 1);
  }
  if (!look.hold_first) return;
  canvas.outline({box.x, top, box.w, cell * 3.4F}, cell * 0.3F, cell / 10, theme::kText);
  canvas.paragraph(column, tr("Hold first"), {std::max(cell * 0.7F, 11.F), theme::kText, Align::Centre});
}

std::string place_text(const SeatView& seat) {
  if (board_of(seat).ending == rules::Ending::Survived) return "#1";
  return seat.place > 0 ? fmt::format("#{}", seat.place) : tr("Out");
}

/// The height of the name under a small field whose cells are this large.
float label_height(const Canvas& canvas, float cell) {
  return cell * canvas.scale() < 2.5F ? 0
                                      : std::min(std::max(cell * 2.2F, 12 / std::min(canvas.scale(), 1.5F)),
                                                 canvas.touch() && canvas.wide() ? 23.F : 18.F);
}

/// Over a small field there is space for a new piece, and for more where a row cannot be drawn any flatter.
int small_headroom(const Canvas& canvas, float cell) {
  return cell * canvas.scale() < 1.5F ? kHeadroom : kHeadroom / 2;
}

/// The place, the name and the label of a bot, in one line. Where that is too narrow, the name is left out.
void draw_small_label(Canvas& canvas, Rect line, const SeatView& seat) {
  const bool out = board_of(seat).over();
  const float size = line.h * 0.72F;
  const float space = size / 3;
  const std::string place = out ? place_text(seat) : "";
  const std::string bot = seat.bot ? tr("BOT") : "";
  const float before = out ? canvas.width_of(place, size) + space : 0;
  const float after = seat.bot ? canvas.width_of(bot, size * 0.85F) + space : 0;
  const float left = line.w - before - after;
  const bool named = left >= 2 * size || (!out && !seat.bot);
  const float name = named ? std::min(canvas.width_of(seat.name, size), left) : -space;
  line = line.centred(before + name + after, line.h);
  if (out) canvas.text(line.cut_left(std::min(before - space, line.w), space), place, {.size = size});
  if (named) {
    const TextStyle style{size, seat.out() && !seat.own ? seat.colour().faded(0.6F) : seat.colour(),
                          seat.bot || out ? Align::Left : Align::Centre};
    line.cut_left(canvas.text({line.x, line.y, name, line.h}, seat.name, style), space);
  }
  if (seat.bot && line.w > (after - space) * 0.9F) canvas.text(line, bot, {size * 0.85F, theme::kBot});
}

Colour frame_colour(const SeatView& seat) {
  if (seat.team != 0) return theme::team_colour(seat.team).mixed(theme::kBackdrop, seat.out() ? 0.65F : 0);
  if (seat.in_danger()) return theme::kDanger;
  return seat.out() ? theme::kGrid : theme::kEdge;
}

void draw_chip(Canvas& canvas, Rect rect, const std::string& words, Colour colour, float size) {
  canvas.rounded(rect, rect.h / 3, colour);
  canvas.text(rect, words, {size, theme::kWell, Align::Centre, true, TextRole::Decoration});
}

/// The number of rows stands on top of the bar.
void draw_incoming(Canvas& canvas, Rect field, const rules::Board& board) {
  const float cell = field.w / rules::kWidth;
  draw_meter(canvas, {field.x - cell * kBarCells, field.y, cell * 0.38F, field.h}, board);
  const int rows = board.pending_rows();
  if (rows == 0 || board.over()) return;
  const float side = std::max(cell * 0.85F, 14.F);
  const float top = field.bottom() - cell * static_cast<float>(std::min(rows, rules::kVisibleRows - 1));
  const float width = rows < 10 ? side : side * 1.4F;
  draw_chip(canvas, {field.x - side + 1, top - side, width, side}, std::to_string(rows),
            board.pending.front().due <= board.time ? theme::kDanger : theme::kAccent, side * 0.8F);
}

/// Over the field's corners, clear of a new piece, for as long as each chain lasts.
void draw_chains(Canvas& canvas, Rect field, const rules::Board& board) {
  if (board.over()) return;
  const float cell = field.w / rules::kWidth;
  const float height = std::max(cell * 0.95F, 13.F);
  Rect line{field.x, field.y - height - 4, field.w, height};
  if (board.back_to_backs > 0)
    draw_chip(canvas, line.cut_left(cell * 2.9F), tr("B2B ×{}", board.back_to_backs), theme::kAccent,
              height * 0.66F);
  if (board.last_lock && board.last_lock->clear.combo > 0)
    draw_chip(canvas, line.cut_right(cell * 2.9F), tr("Combo {}", board.last_lock->clear.combo), theme::kGood,
              height * 0.66F);
}

/// Under the middle of a field, where its banner is.
void draw_knocker(Canvas& canvas, Rect field, const SeatView& seat) {
  if (!seat.out() || !seat.knocked_out_by || field.w < 48) return;
  const float banner = std::clamp(field.w / 9, 9.F, 24.F);
  const float size = std::max(banner * 0.7F, 10.F);
  Rect plate{field.x, field.centre().y + banner, field.w, size * 3.2F};
  canvas.fill(plate, theme::kPanel.faded(0.9F));
  plate = plate.inset(2, size * 0.2F);
  canvas.text(plate.cut_top(size * 1.3F), tr("K.O. by"), {size * 0.9F, theme::kDanger, Align::Centre});
  canvas.text(plate, seat.knocked_out_by_name, {size, theme::kText, Align::Centre});
}

}  // namespace

bool SeatView::in_danger() const {
  constexpr int kDangerRows = 16;
  return board != nullptr && !paused && !board->over() && board->threatened_height() > kDangerRows;
}

Colour SeatView::colour() const {
  if (team != 0) return theme::team_colour(team);
  return own ? theme::kAccent : theme::kText;
}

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

void draw_framed_field(Canvas& canvas, Rect field, const SeatView& seat, const rules::Board& board,
                       bool in_match, FieldStyle look) {
  look.danger = in_match && seat.in_danger();
  canvas.outline(field.inset(-canvas.whole(1.5F)), 3, 1.5F, frame_colour(seat));
  if (in_match && look.headroom > 0) draw_chains(canvas, field, board);
  draw_field(canvas, field, board, look);
  if (!in_match) return;
  draw_incoming(canvas, field, board);
  if (!board.over()) return;
  // A loser may be looking at the winner's field, where their own was.
  const std::string won = seat.own ? tr("Winner") : tr("Winner: {}", isolated(seat.name));
  draw_banner(canvas, field, seat.out() ? place_text(seat) : won, seat.out() ? theme::kText : theme::kAccent);
  draw_knocker(canvas, field, seat);
}

void draw_sights(Canvas& canvas, Rect field) {
  const float stroke = canvas.whole(std::clamp(field.w / 24, 1.5F, 3.F));
  const float arm = std::max(field.w / 4, 5.F);
  const Rect box = field.inset(-stroke - 1);
  for (const bool right : {false, true}) {
    for (const bool low : {false, true}) {
      canvas.fill({right ? box.right() - arm : box.x, low ? box.bottom() - stroke : box.y, arm, stroke},
                  theme::kAccent);
      canvas.fill({right ? box.right() - stroke : box.x, low ? box.bottom() - arm : box.y, stroke, arm},
                  theme::kAccent);
    }
  }
  const float width = canvas.width_of(tr("Target"), 10) + 10;
  if (width > field.w) return;
  draw_chip(canvas, {field.centre().x - width / 2, field.bottom() - 18, width, 14}, tr("Target"),
            theme::kAccent, 10);
}

ClassicPanel draw_classic_panel(Canvas& canvas, const SeatView& seat, FieldStyle look) {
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
    draw_piece(canvas, box, 14, board.next.front(), board.ruleset->rotation(), look.distinct);
  }
  panel.column = column;
  return panel;
}

float player_width(float height, const rules::Mechanics& mechanics) {
  const Vec cells = player_cells(mechanics);
  return height / cells.y * cells.x;
}

Rect draw_player(Canvas& canvas, Rect area, const SeatView& seat, const rules::SharedRuleset& ruleset,
                 bool in_match, FieldStyle look) {
  const rules::Board before_start{.ruleset = ruleset, .field = rules::Field(ruleset->mechanics.height)};
  const rules::Board& board = seat.board != nullptr ? *seat.board : before_start;
  const Vec cells = player_cells(ruleset->mechanics);
  const float cell = canvas.whole(std::min(area.w / cells.x, area.h / cells.y));
  const Rect whole = area.centred(cell * cells.x, cell * cells.y);
  const float side = cell * kSideCells;
  const float gap = cell * kSideGapCells;
  const Rect field =
      canvas.aligned({whole.x + side + gap, whole.bottom() - cell * (rules::kVisibleRows + kNameCells),
                      cell * rules::kWidth, cell * rules::kVisibleRows});
  look.hidden = seat.paused;
  look.headroom = headroom_of(ruleset->mechanics);
  draw_framed_field(canvas, field, seat, board, in_match, look);

  Rect left{whole.x, field.y, side - (in_match ? gap * 0.8F : 0), field.h};
  if (ruleset->allows(rules::Action::Hold)) draw_hold(canvas, left, cell, board, look);
  draw_statistics(canvas, left, cell, statistics_to_show(board, seat.figures, in_match));
  draw_previews(canvas, {field.right() + gap, field.y, side, field.h}, cell, board, look);
  draw_whole_name(canvas, {field.x - side, field.bottom() + cell * 0.15F, field.w + 2 * side, cell * 1.15F},
                  seat.name, seat.bot, {std::max(cell * 0.68F, 10.F), seat.colour(), Align::Centre});
  return field;
}

std::vector<Rect> grid_of(const Canvas& canvas, Rect area, int count, float widest) {
  const float pixel = 1 / canvas.scale();
  float cell = canvas.whole(std::min(area.h / rules::kVisibleRows, widest / rules::kWidth));
  Vec pitch;
  int columns = 1;
  const auto rows = [&] { return (count + columns - 1) / columns; };
  while (true) {
    const auto high = static_cast<float>(rules::kVisibleRows + small_headroom(canvas, cell));
    pitch = {cell * (rules::kWidth + 1), cell * high + label_height(canvas, cell) + pixel};
    columns = std::clamp(static_cast<int>(area.w / pitch.x), 1, std::max(count, 1));
    if ((pitch.x <= area.w && static_cast<float>(rows()) * pitch.y <= area.h) || cell < 1.5F * pixel) break;
    cell -= pixel;
  }
  // The last row is then as full as it can be.
  if (count > 0) columns = (count + rows() - 1) / rows();
  pitch.x = std::min(area.w / static_cast<float>(columns), pitch.x + cell);
  const Rect block =
      area.centred(pitch.x * static_cast<float>(columns), pitch.y * static_cast<float>(rows()));

  std::vector<Rect> places;
  for (int i = 0; i < count; ++i) {
    const int line = i / columns;
    const float width = cell * rules::kWidth;
    places.push_back(
        canvas.aligned({block.x + pitch.x * static_cast<float>(i % columns) + (pitch.x - width) / 2,
                        block.y + pitch.y * static_cast<float>(line), width, pitch.y - pixel}));
  }
  return places;
}

Rect small_field_in(const Canvas& canvas, Rect place) {
  const float cell = place.w / rules::kWidth;
  place.cut_top(cell * static_cast<float>(small_headroom(canvas, cell)));
  return place.cut_top(cell * rules::kVisibleRows);
}

Rect draw_small_player(Canvas& canvas, Rect place, const SeatView& seat, bool distinct) {
  const rules::Board& board = board_of(seat);
  const float cell = place.w / rules::kWidth;
  const Rect field = small_field_in(canvas, place);
  place.cut_top(field.bottom() - place.y);
  const bool labelled = place.h > 1;
  const float frame = labelled ? canvas.whole(seat.team != 0 && cell > 5 ? 1.5F : 0) : 0;
  const int headroom = small_headroom(canvas, cell);
  if (labelled) canvas.fill(field.inset(-frame), frame_colour(seat));
  // In a crowd, the stacks of those who are out would hide the living, and take most of the frame's time.
  if (seat.out() && cell < 3) {
    canvas.fill(field, theme::kGrid);
    if (labelled) draw_small_label(canvas, place, seat);
    return field;
  }
  if (cell >= 10) draw_chains(canvas, field, board);
  draw_field(canvas, field, board, {.distinct = distinct, .danger = seat.in_danger(), .headroom = headroom});
  draw_knocker(canvas, field, seat);
  if (!board.pending.empty()) {
    const float bar = canvas.whole(cell / 2);
    draw_meter(canvas, {field.x - frame - bar, field.y, bar, field.h}, board);
  }
  if (labelled) {
    draw_small_label(canvas, place, seat);
  } else if (!board.over()) {
    // Too small for a frame or a name, so the well itself is lightened.
    canvas.fill(field, theme::team_colour(seat.team).faded(seat.team != 0 ? 0.3F : 0.14F));
  }
  return field;
}

}  // namespace tenwide::ui
