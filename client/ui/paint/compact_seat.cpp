#include "client/ui/paint/compact_seat.hpp"

#include <algorithm>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "client/ui/paint/statistics.hpp"
#include "client/ui/paint/whole_text.hpp"
#include "client/ui/paint/widgets.hpp"
#include "client/ui/paint/words.hpp"

namespace tenwide::ui {
namespace {

// Before the zoom.
constexpr float kNarrowestColumn = 52;
constexpr float kWidestColumn = 66;
constexpr float kPartGap = 5;
constexpr float kMeterRoom = 11;
constexpr float kCardHeading = 15;
constexpr float kMenuHeight = 40;
constexpr float kHeaderHeight = 48;
constexpr float kNarrowestStatistic = 42;

/// Works out one CompactLayout.
class CompactPlanner {
 public:
  CompactPlanner(const Canvas& canvas, Rect area, const rules::Ruleset& ruleset, CompactExtras extras)
      : canvas_(canvas), ruleset_(ruleset), extras_(extras), area_(area), zoom_(compact_zoom(canvas)) {
    if (extras.name) area_.cut_bottom(name_height());
  }

  CompactLayout plan() {
    const float beside = cell_within(area_.w - meter() - (kNarrowestColumn + kPartGap) * zoom_, area_.h);
    const float between = cell_within(area_.w - 2 * meter(), area_.h - strips_height());
    if (between > beside) {
      plan_strips(between);
    } else {
      plan_columns(beside);
    }
    if (extras_.name)
      layout_.name = {layout_.whole.x, layout_.whole.bottom() + 2, layout_.whole.w, name_height() - 2};
    return layout_;
  }

 private:
  [[nodiscard]] float gap() const { return kPartGap * zoom_; }
  [[nodiscard]] float meter() const { return extras_.meter ? kMeterRoom * zoom_ : 0; }
  [[nodiscard]] float name_height() const { return 20 * zoom_; }
  [[nodiscard]] float strips_height() const { return (kHeaderHeight + kStatisticHeight) * zoom_ + 2 * gap(); }
  [[nodiscard]] int most_headroom() const {
    return std::min(ruleset_.mechanics.height - rules::kVisibleRows, kHeadroom);
  }

  /// A new piece needs only two rows over the field.
  [[nodiscard]] float cell_within(float width, float height) const {
    const auto rows = static_cast<float>(rules::kVisibleRows + std::min(most_headroom(), 2));
    return canvas_.whole(std::min(width / rules::kWidth, height / rows));
  }

  /// Takes as much headroom as fits in `height`, and returns the height used.
  float choose_headroom(float cell, float height) {
    const int spare = static_cast<int>(height / cell + 0.01F) - rules::kVisibleRows;
    layout_.headroom = std::clamp(spare, std::min(most_headroom(), 2), most_headroom());
    return cell * static_cast<float>(rules::kVisibleRows + layout_.headroom);
  }

  void place_field(Rect place, float cell) {
    const float height = cell * rules::kVisibleRows;
    layout_.field = canvas_.aligned({place.x, place.bottom() - height, cell * rules::kWidth, height});
  }

  void plan_strips(float cell) {
    const float height = choose_headroom(cell, area_.h - strips_height());
    Rect rest = layout_.whole =
        area_.centred(std::max(cell * rules::kWidth, 300.F), height + strips_height());
    Rect header = rest.cut_top(kHeaderHeight * zoom_, gap());
    layout_.statistics = rest.cut_bottom(kStatisticHeight * zoom_, gap());
    place_field(rest.centred(cell * rules::kWidth, rest.h), cell);
    if (extras_.menu) layout_.menu = header.cut_right(kNarrowestColumn * zoom_, gap());
    if (ruleset_.allows(rules::Action::Hold)) layout_.hold = header.cut_left(kNarrowestColumn * zoom_, gap());
    layout_.next = header;
  }

  void plan_columns(float cell) {
    const float width = cell * rules::kWidth;
    const float spare = area_.w - width - meter();
    const float columns = spare >= 2 * (kNarrowestColumn * zoom_ + gap()) ? 2 : 1;
    const float column = std::min(spare / columns - gap(), kWidestColumn * zoom_);
    Rect rest = layout_.whole =
        area_.centred(width + meter() + columns * (column + gap()), choose_headroom(cell, area_.h));
    Rect right = rest.cut_right(column, gap());
    Rect left = columns > 1 ? rest.cut_left(column, gap()) : Rect{};
    rest.cut_left(meter());
    place_field(rest, cell);

    Rect& other = columns > 1 ? left : right;
    const int previews = ruleset_.mechanics.previews;
    const float slot = column * 0.52F;
    const float heading = (kCardHeading + 4) * zoom_;
    if (extras_.menu) layout_.menu = right.cut_top(kMenuHeight * zoom_, gap());
    if (ruleset_.allows(rules::Action::Hold)) layout_.hold = other.cut_top(heading + slot, gap());
    layout_.next =
        right.cut_top(std::min(heading + slot * static_cast<float>(std::max(previews, 2)), right.h), gap());
    layout_.statistics = other;
  }

  const Canvas& canvas_;
  const rules::Ruleset& ruleset_;
  CompactExtras extras_;
  Rect area_;
  float zoom_;
  CompactLayout layout_;
};

/// A card of `slots` places for pieces, in a row or a column as its shape suits.
void draw_piece_card(Canvas& canvas, Rect box, const std::string& heading,
                     std::span<const rules::Piece> pieces, int slots, const rules::Board& board,
                     bool distinct, float opacity = 1) {
  const float zoom = compact_zoom(canvas);
  card(canvas, box);
  const bool across = box.w > box.h;
  canvas.text(box.cut_top((kCardHeading + 1) * zoom), heading, {9.5F * zoom, theme::kMuted, Align::Centre});
  box.cut_bottom(3 * zoom);
  const float height = box.h;
  const auto count = static_cast<float>(std::max(slots, 1));
  // A row has little room for each, so the piece that comes first gets more.
  float extra = across && slots > 1 ? 0.5F : 0;
  const float each = box.w / (count + extra);
  for (const rules::Piece piece : pieces) {
    const Vec slot = across ? Vec{each * (1 + std::exchange(extra, 0)), box.h} : Vec{box.w, height / count};
    const rules::Cells cells = board.ruleset->rotation().cells(board.ruleset->rotation().spawn(piece));
    const auto [low, high] = std::ranges::minmax(cells, {}, &rules::Point::y);
    const float cell =
        std::min(slot.x / 4.5F, slot.y / (static_cast<float>(std::max(high.y - low.y, 1)) + 1.3F));
    draw_piece(canvas, across ? box.cut_left(slot.x) : box.cut_top(slot.y), cell, piece,
               board.ruleset->rotation(), distinct, opacity);
  }
}

/// As many as fit, the first ones first.
void draw_compact_statistics(Canvas& canvas, Rect area, const std::vector<ShownStatistic>& shown) {
  const float zoom = compact_zoom(canvas);
  const int all = static_cast<int>(shown.size());
  const int rows = static_cast<int>(area.h / (kStatisticHeight * zoom) + 0.01F);
  const int columns =
      std::clamp(static_cast<int>(area.w / (kNarrowestStatistic * zoom)), 1, std::max(all, 1));
  const int count = std::min(all, rows * columns);
  const float height = std::min(area.h / static_cast<float>(std::max((count + columns - 1) / columns, 1)),
                                (kStatisticHeight + 9) * zoom);
  Rect line;
  for (int index = 0; index < count; ++index) {
    if (index % columns == 0) line = area.cut_top(height).centred(area.w, kStatisticHeight * zoom);
    Rect place = line.column(index % columns, columns, 4);
    const auto& [label, value, colour] = shown[static_cast<std::size_t>(index)];
    canvas.text(place.cut_top(12 * zoom), label, {9.5F * zoom, theme::kMuted, Align::Centre});
    canvas.text(place, value, {14 * zoom, colour, Align::Centre, true});
  }
}

}  // namespace

float compact_zoom(const Canvas& canvas) {
  return canvas.wide() ? 1.35F : 1;
}

CompactLayout compact_layout(const Canvas& canvas, Rect area, const rules::Ruleset& ruleset,
                             CompactExtras extras) {
  return CompactPlanner(canvas, area, ruleset, extras).plan();
}

void draw_compact_player(Canvas& canvas, const CompactLayout& layout, const SeatView& seat,
                         const rules::SharedRuleset& ruleset, bool in_match, FieldStyle look) {
  const rules::Board before_start{.ruleset = ruleset, .field = rules::Field(ruleset->mechanics.height)};
  const rules::Board& board = seat.board != nullptr ? *seat.board : before_start;
  const float zoom = compact_zoom(canvas);
  const Rect field = layout.field;
  look.hidden = seat.paused;
  look.headroom = layout.headroom;
  draw_framed_field(canvas, field, seat, board, in_match, look);

  using Pieces = std::span<const rules::Piece>;
  if (layout.hold.w > 0) {
    draw_piece_card(canvas, layout.hold, look.hold_first ? tr("Hold first") : tr("Hold"),
                    board.held && !look.hidden ? Pieces(&*board.held, 1) : Pieces(), 1, board, look.distinct,
                    board.hold_used ? 0.4F : 1);
    if (look.hold_first) canvas.outline(layout.hold, kRadius, 2, theme::kText);
  }
  draw_piece_card(canvas, layout.next, tr("Next"),
                  look.hidden || board.over() ? Pieces() : Pieces(board.next), ruleset->mechanics.previews,
                  board, look.distinct);
  draw_compact_statistics(canvas, layout.statistics, statistics_to_show(board, seat.figures, in_match));
  if (layout.name.w > 0) {
    draw_whole_name(canvas, layout.name, seat.name, seat.bot, {12 * zoom, seat.colour(), Align::Centre});
  }
}

}  // namespace tenwide::ui
