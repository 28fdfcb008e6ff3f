#include "common/bot/finder.hpp"

#include <bit>

namespace tenwide::bot {
namespace {

/// With this many empty rows under it, a piece can take any state and column before it meets the stack.
constexpr int kRowsToManoeuvre = 5;
constexpr int kWaitingBitsPerState = 16;

Column shifted_up(Column heights, int rows) {
  // No field is high enough for a bit to come round into it.
  return std::rotl(heights, rows);
}

/// The heights, and all that a piece falls through from them.
Column fallen(Column heights, Column fits) {
  for (int rows = 1; rows < rules::kMaxRows && ((heights >> 1) & fits & ~heights) != 0; rows *= 2) {
    heights |= (heights >> rows) & fits;
    fits &= fits >> rows;
  }
  return heights;
}

}  // namespace

Reach::Reach(const Shapes& shapes, const Grid& grid, rules::Piece piece, Spins spins)
    : shapes_(shapes),
      grid_(grid),
      piece_(piece),
      states_(shapes.states(piece)),
      spins_(spins == Spins::Distinguish && shapes.can_spin(piece)) {
  find_fits();
  Landing start = shapes.landing(shapes.mechanics().rotation->spawn(piece));
  const Column fits = fits_[start.turns][start.x];
  if (((fits >> start.y) & 1) == 0) return;
  if (shapes.mechanics().falls_on_appearing && ((fits >> (start.y - 1)) & 1) != 0) --start.y;
  explore(start, 0);
}

Reach::Reach(const Shapes& shapes, const Grid& grid, const rules::Placement& from, int turn_test, Spins spins)
    : shapes_(shapes),
      grid_(grid),
      piece_(from.piece),
      states_(shapes.states(from.piece)),
      spins_(spins == Spins::Distinguish && shapes.can_spin(from.piece)) {
  find_fits();
  explore(shapes.landing(from), turn_test);
}

void Reach::find_fits() {
  for (int turns = 0; turns < states_; ++turns) {
    const Shape& shape = shapes_.of(piece_, turns);
    const Column inside = rows_below(shapes_.mechanics().height - shape.height + 1);
    fits_[turns].fill(0);
    reached_[turns].fill(0);
    explored_[turns].fill(0);
    for (int x = 0; x + shape.width <= kWidth; ++x) {
      const auto under = [&](int n) { return grid_.columns[x + shape.cells[n].x] >> shape.cells[n].y; };
      fits_[turns][x] = inside & ~(under(0) | under(1) | under(2) | under(3));
    }
  }
}

void Reach::explore(const Landing& start, int turn_test) {
  const Column height = Column{1} << start.y;
  if (spins_) {
    slid_to_ = {};
    turned_to_ = {};
    (turn_test > 0 ? turned_to_[turn_test - 1] : slid_to_)[start.turns][start.x] = height;
  }
  if (start.y >= grid_.stack_height() + kRowsToManoeuvre) {
    fill_from_sky();
    if (!spins_) skip_what_is_reached();
  } else {
    arrive(start.turns, start.x, height);
  }
  while (waiting_ != 0) {
    const int next = std::countr_zero(waiting_);
    waiting_ &= waiting_ - 1;
    spread(next / kWaitingBitsPerState, next % kWaitingBitsPerState);
  }
}

void Reach::fill_from_sky() {
  for (int turns = 0; turns < states_; ++turns) {
    const Shape& shape = shapes_.of(piece_, turns);
    const Column inside = rows_below(shapes_.mechanics().height - shape.height + 1);
    const int places = kWidth - shape.width + 1;
    for (int x = 0; x < places; ++x) {
      reached_[turns][x] = inside & ~rows_below(height_of(inside & ~fits_[turns][x]));
    }
    waiting_ |= rows_below(places) << (kWaitingBitsPerState * turns);
  }
}

/// Most places where the piece fits are open from above, and then only keys that lead into the rest need
/// trying.
void Reach::skip_what_is_reached() {
  std::array<unsigned, 4> unreached{};  // Bit x, for each state.
  unsigned anywhere = 0;
  for (int turns = 0; turns < states_; ++turns) {
    unsigned columns = 0;
    for (int x = 0; x < kWidth; ++x) columns |= (fits_[turns][x] != reached_[turns][x] ? 1U : 0U) << x;
    anywhere |= unreached[turns] = columns;
  }
  std::uint64_t near = 0;
  for (int turns = 0; turns < states_ && anywhere != 0; ++turns) {
    unsigned columns = (unreached[turns] << 1) | (unreached[turns] >> 1);
    for (const rules::Turn turn : kTurns) {
      const unsigned wanted = unreached[state_after(turns, turn, states_)] << kWidestKick;
      unsigned kicks = shapes_.of(piece_, turns).kick_columns[static_cast<std::size_t>(turn)];
      for (; kicks != 0; kicks &= kicks - 1) columns |= wanted >> std::countr_zero(kicks);
    }
    near |= (columns & rows_below(kWidth)) << (kWaitingBitsPerState * turns);
  }
  waiting_ &= near;
}

/// Tries every key from the heights newly reached in this state and column.
void Reach::spread(int turns, int x) {
  reached_[turns][x] = fallen(reached_[turns][x], fits_[turns][x]);
  const Column from = reached_[turns][x] & ~explored_[turns][x];
  explored_[turns][x] = reached_[turns][x];
  if (spins_) slid_to_[turns][x] |= from >> 1;
  for (const int side : {x - 1, x + 1}) {
    if (side < 0 || side >= kWidth) continue;
    arrive(turns, side, from & fits_[turns][side]);
    if (spins_) slid_to_[turns][side] |= from;
  }
  for (const rules::Turn way : kTurns) turn(turns, x, from, way);
}

void Reach::turn(int turns, int x, Column from, rules::Turn turn) {
  const int to = state_after(turns, turn, states_);
  for (const Kick& kick : shapes_.of(piece_, turns).kicks[static_cast<std::size_t>(turn)]) {
    const int to_x = x + kick.by.x;
    if (to_x < 0 || to_x >= kWidth) continue;
    const Column fitted = shifted_up(from & kick.from_rows, kick.by.y) & fits_[to][to_x];
    arrive(to, to_x, fitted);
    if (spins_) turned_to_[kick.test - 1][to][to_x] |= fitted;
    from &= ~shifted_up(fitted, -kick.by.y);
    if (from == 0) return;
  }
}

void Reach::arrive(int turns, int x, Column heights) {
  const std::uint64_t is_new = (heights & ~reached_[turns][x]) != 0 ? 1 : 0;
  waiting_ |= is_new << (kWaitingBitsPerState * turns + x);
  reached_[turns][x] |= heights;
}

/// The resting places reached in this state, less those whose cells an earlier state has covered.
Column Reach::landed(int turns, int x) const {
  const int first = shapes_.of(piece_, turns).first_alike;
  return reached_[turns][x] & resting(turns, x) & (first == turns ? ~Column{0} : ~reached_[first][x]);
}

int Reach::count() const {
  int places = 0;
  for (int turns = 0; turns < states_; ++turns) {
    for (int x = 0; x < kWidth; ++x) {
      for (Column heights = landed(turns, x); heights != 0; heights &= heights - 1) ++places;
    }
  }
  return places;
}

void Reach::append_to(std::vector<Landing>& landings) const {
  for (int turns = 0; turns < states_; ++turns) {
    for (int x = 0; x < kWidth; ++x) {
      for (Column heights = landed(turns, x); heights != 0; heights &= heights - 1) {
        const Landing at{piece_, static_cast<std::uint8_t>(turns), static_cast<std::uint8_t>(x),
                         static_cast<std::uint8_t>(std::countr_zero(heights))};
        if (spins_) {
          append_spins(at, landings);
        } else {
          landings.push_back(at);
        }
      }
    }
  }
}

void Reach::append_spins(Landing at, std::vector<Landing>& landings) const {
  const auto holds = [&](const HeightSets& places) { return ((places[at.turns][at.x] >> at.y) & 1) != 0; };
  const rules::Point pivot = shapes_.of(at).pivot + rules::Point{at.x, at.y};
  unsigned blocked = 0;
  for (std::size_t n = 0; n < Shapes::kSpinCells.size(); ++n) {
    const rules::Point cell = pivot + Shapes::kSpinCells[n];
    if (grid_.blocked(cell) || cell.y >= shapes_.mechanics().height) blocked |= 1U << n;
  }
  unsigned kinds = holds(slid_to_) ? 1U << static_cast<int>(rules::Spin::None) : 0;
  for (int test = 1; test <= Shapes::kMostTests; ++test) {
    if (holds(turned_to_[test - 1]))
      kinds |= 1U << static_cast<int>(shapes_.spin(piece_, at.turns, blocked, test));
  }
  for (; kinds != 0; kinds &= kinds - 1) {
    at.spin = static_cast<rules::Spin>(std::countr_zero(kinds));
    landings.push_back(at);
  }
}

}  // namespace tenwide::bot
