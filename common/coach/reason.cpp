#include "common/coach/reason.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "common/bot/aim.hpp"
#include "common/bot/finder.hpp"

namespace tenwide::coach {
namespace {

using rules::kWidth;

/// Marks a text for xgettext.
constexpr std::string_view translatable(std::string_view english) {
  return english;
}

struct ReasonWords {
  std::string_view name;
  std::string_view sentence;
};

constexpr std::array kReasonWords{
    ReasonWords{"missed_finish", translatable("This piece could have finished the game.")},
    ReasonWords{"risks_top_out", translatable("This blocks the place where pieces appear.")},
    ReasonWords{"missed_spin", translatable("A T-spin was ready.")},
    ReasonWords{"missed_quad", translatable("Four rows were ready to clear.")},
    ReasonWords{"makes_hole", translatable("This shuts in an empty cell and makes a hole.")},
    ReasonWords{"spoils_slot", translatable("This spoils the slot for a T-spin.")},
    ReasonWords{"covers_hole", translatable("This covers a hole, which is now harder to reach.")},
    ReasonWords{"blocks_well", translatable("This blocks the column that was kept for a quad.")},
    ReasonWords{"breaks_chain", translatable("This small clear ends the back-to-back chain.")},
    ReasonWords{"small_clear", translatable("These rows would earn more in a quad or a T-spin.")},
    ReasonWords{"missed_slot", translatable("The better move builds a slot for a T-spin.")},
    ReasonWords{"missed_clear", translatable("The better move clears more rows.")},
    ReasonWords{"deep_gap", translatable("This leaves a deep gap that only an I can fill.")},
    ReasonWords{"rough", translatable("This leaves a rougher surface, where fewer pieces fit.")},
    ReasonWords{"higher", translatable("This builds higher than it needs to.")},
    ReasonWords{"previews", translatable("This leaves no good places for the coming pieces.")},
};
static_assert(kReasonWords.size() == static_cast<std::size_t>(Reason::Previews) + 1);

/// What a player can see of a stack.
struct StackShape {
  int holes = 0;
  int closed_holes = 0;  ///< Those that no piece can slide into from the side.
  int covering = 0;      ///< Filled cells above a hole.
  int ready_rows = 0;    ///< Full but for the lowest column, and open to the sky there.
  int deep_gaps = 0;     ///< Columns three or more below both neighbours.
  int roughness = 0;
  int height = 0;
  bool slot = false;  ///< A T can spin in and clear two rows.
};

bool has_slot(const bot::Shapes& shapes, const bot::Grid& grid) {
  if (!shapes.can_spin(rules::Piece::T)) return false;
  std::vector<bot::Landing> landings;
  bot::Reach(shapes, grid, rules::Piece::T, bot::Spins::Distinguish).append_to(landings);
  return std::ranges::any_of(landings, [&](const bot::Landing& at) {
    bot::Grid after = grid;
    return at.spin == rules::Spin::Full && after.lock(shapes.of(at), at.x, at.y) >= 2;
  });
}

StackShape shape_of(const bot::Shapes& shapes, const bot::Grid& grid) {
  StackShape shape{.height = grid.stack_height(), .slot = has_slot(shapes, grid)};
  const auto height = [&](int x) {
    return x < 0 || x >= kWidth ? rules::kMaxRows : bot::height_of(grid.columns[x]);
  };
  int well = 0;
  for (int x = 0; x < kWidth; ++x) {
    const bot::Column column = grid.columns[x];
    shape.holes += height(x) - std::popcount(column);
    const auto beside = [&](int at) {
      return at < 0 || at >= kWidth ? ~bot::Column{0} : bot::rows_below(height(at));
    };
    shape.closed_holes += std::popcount(~column & bot::rows_below(height(x)) & beside(x - 1) & beside(x + 1));
    shape.covering += std::popcount(column & (column + 1));
    shape.deep_gaps += std::min(height(x - 1), height(x + 1)) - height(x) >= 3 ? 1 : 0;
    if (x > 0) shape.roughness += std::abs(height(x) - height(x - 1));
    if (height(x) < height(well)) well = x;
  }
  bot::Column ready = ~bot::rows_below(height(well));
  for (int x = 0; x < kWidth; ++x) {
    if (x != well) ready &= grid.columns[x];
  }
  shape.ready_rows = std::popcount(ready);
  return shape;
}

/// What a choice does, before any garbage rises.
struct ChoiceEffect {
  rules::Clear clear;
  StackShape shape;
  bool safe = false;
  bool finishes = false;

  [[nodiscard]] bool spins() const { return clear.rows > 0 && clear.spin == rules::Spin::Full; }
  [[nodiscard]] bool small() const { return clear.rows > 0 && !clear.difficult(); }
};

ChoiceEffect effect_of(const bot::ForwardModel& model, const bot::Choice& choice) {
  bot::Grid grid = model.start().grid;
  const int rows = grid.lock(model.shapes().of(choice.at), choice.at.x, choice.at.y);
  return {.clear = {.rows = rows, .spin = choice.at.spin},
          .shape = shape_of(model.shapes(), grid),
          .safe = model.safe(model.start(), choice),
          .finishes = model.after(model.start(), choice).rows_to_goal == 0};
}

NewHole hole_between(const rules::Board& board, const StackShape& before, const StackShape& played,
                     const StackShape& better) {
  if (played.closed_holes > std::max(before.closed_holes, better.closed_holes)) return NewHole::Closed;
  const bool roof = played.slot && !before.slot && bot::aim_of(*board.ruleset) == bot::Aim::Attack;
  return !roof && played.holes > std::max(before.holes, better.holes) ? NewHole::Open : NewHole::None;
}

}  // namespace

std::string_view name_of(Reason reason) {
  return kReasonWords[static_cast<std::size_t>(reason)].name;
}

std::string_view sentence_of(Reason reason) {
  return kReasonWords[static_cast<std::size_t>(reason)].sentence;
}

NewHole new_hole(const rules::Board& board, const bot::Choice& played, const bot::Choice& better) {
  const bot::ForwardModel model(board);
  return hole_between(board, shape_of(model.shapes(), model.start().grid), effect_of(model, played).shape,
                      effect_of(model, better).shape);
}

Reason reason_for(const rules::Board& board, const bot::Choice& played, const bot::Choice& better) {
  const bot::ForwardModel model(board);
  const StackShape before = shape_of(model.shapes(), model.start().grid);
  const ChoiceEffect bad = effect_of(model, played);
  const ChoiceEffect good = effect_of(model, better);
  const bool attacks = bot::aim_of(*board.ruleset) == bot::Aim::Attack;
  const auto more = [&](int StackShape::* measure, int by = 1) {
    return bad.shape.*measure >= std::max(good.shape.*measure + by, before.*measure + 1);
  };
  const bool slot_lost = attacks && good.shape.slot && !bad.shape.slot && !bad.spins();

  const std::pair<bool, Reason> tests[]{
      {good.finishes, Reason::MissedFinish},
      {good.safe && !bad.safe, Reason::RisksTopOut},
      {attacks && good.spins() && !bad.spins(), Reason::MissedSpin},
      {good.clear.rows == 4 && bad.clear.rows < 4, Reason::MissedQuad},
      {hole_between(board, before, bad.shape, good.shape) != NewHole::None, Reason::MakesHole},
      {slot_lost && before.slot, Reason::SpoilsSlot},
      {more(&StackShape::covering), Reason::CoversHole},
      {attacks && bad.clear.rows == 0 &&
           std::min(before.ready_rows, good.shape.ready_rows) >= bad.shape.ready_rows + 2,
       Reason::BlocksWell},
      {attacks && board.difficult_chain && bad.small() && !good.small(), Reason::BreaksChain},
      {attacks && bad.small() && !good.small(), Reason::SmallClear},
      {slot_lost, Reason::MissedSlot},
      {good.clear.rows > bad.clear.rows, Reason::MissedClear},
      {more(&StackShape::deep_gaps), Reason::DeepGap},
      {bad.shape.roughness >= good.shape.roughness + 3, Reason::Rough},
      {more(&StackShape::height, 2), Reason::Higher},
  };
  const auto* const first = std::ranges::find(tests, true, &std::pair<bool, Reason>::first);
  return first == std::end(tests) ? Reason::Previews : first->second;
}

}  // namespace tenwide::coach
