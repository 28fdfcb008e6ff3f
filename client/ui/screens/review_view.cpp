#include "client/ui/screens/review_view.hpp"

#include <algorithm>
#include <span>

#include "client/ui/paint/field_view.hpp"
#include "client/ui/paint/widgets.hpp"
#include "client/ui/paint/words.hpp"

namespace tenwide::ui {
namespace {

/// The rows that matter to a mistake: up to a little above the stack and both placements.
int rows_to_show(const coach::Mistake& mistake) {
  constexpr int kLeastRows = 10;
  const rules::Board& board = mistake.before.board();
  int rows = board.field.stack_height();
  for (const rules::Placement& at : {mistake.played, mistake.better.placement}) {
    for (const rules::Point cell : board.ruleset->rotation().cells(at)) rows = std::max(rows, cell.y + 1);
  }
  return std::max(kLeastRows, rows + 1);
}

void draw_placed(Canvas& canvas, Rect field, const rules::Board& board, const rules::Placement& at,
                 Colour colour, bool distinct) {
  const float edge = canvas.whole(1.5F);
  canvas.rounded(field.inset(-edge), 3, colour.mixed(theme::kWell, 0.35F));
  canvas.fill(field, theme::kWell);
  for (int y = 0; y < board.field.stack_height(); ++y) {
    for (int x = 0; x < rules::kWidth; ++x) {
      const rules::Cell cell = board.field.at({x, y});
      if (cell != rules::Cell::Empty) draw_tile(canvas, cell_rect(field, {x, y}), cell, distinct, 0.45F);
    }
  }
  const rules::Cells cells = board.ruleset->rotation().cells(at);
  for (const rules::Point cell : cells) canvas.fill(cell_rect(field, cell).inset(-edge), theme::kText);
  for (const rules::Point cell : cells)
    draw_tile(canvas, cell_rect(field, cell), rules::cell_of(at.piece), distinct);
}

/// Marks the covered cells beside and under a placement.
void mark_holes(Canvas& canvas, Rect field, const rules::Board& board, const rules::Placement& at) {
  rules::Field after = board.field;
  const rules::Cells cells = board.ruleset->rotation().cells(at);
  for (const rules::Point cell : cells) after.set(cell, rules::cell_of(at.piece));
  const bot::Grid grid = bot::Grid::of(after);
  for (const rules::Point cell : cells) {
    for (const rules::Point hole :
         {rules::Point{cell.x - 1, cell.y}, {cell.x + 1, cell.y}, {cell.x, cell.y - 1}}) {
      if (grid.blocked(hole) || hole.y >= bot::height_of(grid.columns[hole.x])) continue;
      const Rect square = cell_rect(field, hole);
      canvas.rounded(square.inset(square.w * 0.3F), square.w, theme::kDanger);
    }
  }
}

void draw_known_pieces(Canvas& canvas, Rect line, const rules::Board& board, bool distinct) {
  const float cell = std::min(line.h / 3.2F, line.w / 46);
  const auto piece = [&](rules::Piece shown) {
    draw_piece(canvas, line.cut_left(cell * 4.6F), cell, shown, board.ruleset->rotation(), distinct);
  };
  const auto word = [&](const std::string& words) {
    line.cut_left(canvas.text(line, words, {10, theme::kMuted}), 4);
  };
  if (board.held) {
    word(tr("Hold"));
    piece(*board.held);
    line.cut_left(cell);
  }
  if (!board.next.empty()) word(tr("Next"));
  for (const rules::Piece next : board.next) piece(next);
}

}  // namespace

std::string reason_text(const coach::Mistake& mistake) {
  return std::string(locale::translate(current_language(), coach::sentence_of(mistake.reason)));
}

Colour loss_colour(float loss) {
  return loss >= 1.5F ? theme::kDanger : loss >= coach::kLeastMistake ? theme::kAccent : theme::kMuted;
}

void draw_accuracy(Canvas& canvas, Rect rect, double accuracy, float share) {
  const Colour colour = accuracy >= 80 ? theme::kGood : accuracy >= 55 ? theme::kAccent : theme::kDanger;
  card(canvas, rect);
  Rect inside = rect.inset(8, 0).centred(rect.w - 16, 62);
  canvas.text(inside.cut_top(36), fmt::format("{}%", static_cast<int>(accuracy * share)),
              {30, colour, Align::Centre, true});
  canvas.text(inside.cut_top(14, 5), tr("Accuracy"), {11, theme::kMuted, Align::Centre});
  Rect bar = inside.cut_top(4);
  canvas.rounded(bar, 2, theme::kWell);
  canvas.rounded(bar.cut_left(std::max(4.F, bar.w * static_cast<float>(accuracy) * share / 100)), 2, colour);
}

void draw_review_chart(Canvas& canvas, Rect rect, const coach::Review& review, std::size_t pieces,
                       const coach::Mistake* chosen) {
  constexpr float kTallestLoss = 3;
  card(canvas, rect);
  Rect plot = rect.inset(8, 5);
  Rect legend = plot.cut_top(13, 2);
  legend.cut_left(canvas.text(legend, tr("Loss by piece"), {10, theme::kAccent}), 10);
  canvas.text(legend, tr("Stack height"), {10, theme::kBot});
  // A long game has several pieces in a column, which shows the worst of them.
  const std::size_t columns =
      std::clamp<std::size_t>(static_cast<std::size_t>(plot.w / 2), 1, std::max<std::size_t>(pieces, 1));
  const float width = plot.w / static_cast<float>(columns);
  const auto first_of = [&](std::size_t column) {
    return std::min(static_cast<std::size_t>(std::uint64_t{column} * pieces / columns), review.pieces.size());
  };
  for (std::size_t column = 0; column < columns; ++column) {
    const std::size_t first = first_of(column);
    const auto shown = std::span(review.pieces).subspan(first, first_of(column + 1) - first);
    if (shown.empty()) break;
    const auto bar = [&](float share, float margin, Colour colour) {
      const float height = plot.h * std::min(share, 1.F);
      canvas.fill({plot.x + width * static_cast<float>(column) + margin, plot.bottom() - height,
                   width - 2 * margin, height},
                  colour);
    };
    if (chosen != nullptr && static_cast<std::size_t>(chosen->piece - 1) - first < shown.size())
      bar(1, -1, theme::kText.faded(0.3F));
    const float loss = std::ranges::max(shown, {}, &coach::JudgedPiece::loss).loss;
    bar(static_cast<float>(std::ranges::max(shown, {}, &coach::JudgedPiece::height).height) /
            rules::kVisibleRows,
        0, theme::kBot.faded(0.22F));
    if (loss > 0) bar(loss / kTallestLoss, width > 4 ? width * 0.15F : 0, loss_colour(loss));
  }
  canvas.fill({plot.x, plot.bottom(), plot.w, canvas.whole(0.5F)}, theme::kEdge);
}

void draw_mistake(Canvas& canvas, Rect rect, const coach::Mistake& mistake, bool distinct) {
  constexpr float kLabel = 18;
  constexpr float kKnown = 24;
  constexpr float kBetween = 14;
  const rules::Board& board = mistake.before.board();
  const auto rows = static_cast<float>(rows_to_show(mistake));
  const float cell = canvas.whole(
      std::min((rect.w - kBetween - 4) / 2 / rules::kWidth, (rect.h - kLabel - kKnown - 4) / rows));
  const float width = cell * rules::kWidth;
  Rect whole = rect.centred(2 * width + kBetween, kLabel + cell * rows + kKnown + 4);
  const Rect known = whole.cut_bottom(kKnown, 4);
  draw_known_pieces(canvas, known.centred(std::max(known.w, std::min(rect.w, 250.F)), known.h), board,
                    distinct);
  const auto side = [&](const std::string& label, const rules::Placement& at, Colour colour) {
    Rect column = whole.cut_left(width, kBetween);
    canvas.text(column.cut_top(kLabel - 3, 3), label, {12, colour, Align::Centre, true});
    draw_placed(canvas, canvas.aligned(column), board, at, colour, distinct);
    return canvas.aligned(column);
  };
  const Rect played = side(tr("Played"), mistake.played, theme::kDanger);
  if (mistake.reason == coach::Reason::MakesHole) mark_holes(canvas, played, board, mistake.played);
  side(mistake.better.hold ? tr("Better, with Hold") : tr("Better"), mistake.better.placement, theme::kGood);
}

}  // namespace tenwide::ui
