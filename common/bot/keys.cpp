#include "common/bot/keys.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <queue>
#include <tuple>

#include "common/rules/game.hpp"

namespace tenwide::bot {
namespace {

using rules::Action;

/// Among sequences of one length, this order turns first and goes down last, as people do.
constexpr std::array kSteering{Action::Clockwise, Action::Anticlockwise, Action::Left, Action::Right,
                               Action::Soft};

/// A* over the states of the falling piece. Each key is tried on a real rules::Game.
class KeySearch {
 public:
  KeySearch(rules::Board board, const Landing& target, bool held)
      : shapes_(shapes_of(board.ruleset->mechanics)), board_(std::move(board)), target_(target), held_(held) {
    // Without these, a board is copied with no allocation.
    board_.next.clear();
    board_.pending.clear();
    latest_at_.fill(kNoStep);
    for (int turns = 0; turns < shapes_.states(target.piece); ++turns) {
      for (const rules::Turn turn : kTurns) {
        for (const rules::Point kick : rotation().kicks({target.piece, turns, {}}, turn)) {
          widest_kick_ = std::max(widest_kick_, std::abs(kick.x));
        }
      }
    }
  }

  std::optional<Move> run() {
    offer(board_, kNoStep, Action::Drop);
    while (!open_.empty()) {
      const int index = std::get<int>(open_.top());
      open_.pop();
      if (steps_[index].arrived) return move_ending_at(index);
      for (const Action action : kSteering) press(index, action);
    }
    return std::nullopt;
  }

 private:
  static constexpr int kNoStep = -1;

  struct Step {
    rules::Placement at;
    int rest_moves;
    int lowest;
    int keys;
    bool arrived;  ///< A Drop from here locks on the target.
    Action action;
    int before;
    int earlier_here;  ///< The step before this one that had the same placement.
  };

  [[nodiscard]] const rules::RotationSystem& rotation() const { return *shapes_.mechanics().rotation; }

  void press(int index, Action action) {
    board_.falling = steps_[index].at;
    board_.rest_moves = steps_[index].rest_moves;
    board_.lowest = steps_[index].lowest;
    rules::Game game(board_);
    if (game.apply(action) && game.board().locks == board_.locks) offer(game.board(), index, action);
  }

  void offer(const rules::Board& board, int before, Action action) {
    const Landing at = shapes_.landing(*board.falling);
    int& latest = latest_at_[(at.turns * rules::kWidth + at.x) * rules::kMaxRows + at.y];
    const int keys = before == kNoStep ? 0 : steps_[before].keys + 1;
    const Step step{*board.falling,         board.rest_moves, board.lowest, keys,
                    drops_on_target(board), action,           before,       latest};
    if (!step.arrived && outdone(step)) return;
    latest = static_cast<int>(steps_.size());
    steps_.push_back(step);
    const long left = step.arrived ? 0 : std::max(1, fewest_keys_left(step.at));
    open_.emplace(keys + left, left, latest);
  }

  /// Whether the piece has been here as soon, with as much of its lock delay left.
  [[nodiscard]] bool outdone(const Step& step) const {
    for (int index = step.earlier_here; index != kNoStep; index = steps_[index].earlier_here) {
      const Step& other = steps_[index];
      if (other.keys <= step.keys && other.rest_moves <= step.rest_moves && other.lowest >= step.lowest) {
        return true;
      }
    }
    return false;
  }

  [[nodiscard]] bool drops_on_target(const rules::Board& board) const {
    Landing above = shapes_.landing(*board.falling);
    above.y = target_.y;
    if (!shapes_.same_cells(above, target_)) return false;
    const rules::Placement rest = rotation().dropped(board.field, *board.falling);
    const int turn_test = rest == *board.falling ? board.turn_test : 0;
    return shapes_.landing(rest).y == target_.y &&
           rules::spin_of(board.field, rest, turn_test) == target_.spin;
  }

  /// Never too many: the turns that are needed, and the columns that their kicks cannot make up.
  [[nodiscard]] int fewest_keys_left(const rules::Placement& at) const {
    const int states = shapes_.states(at.piece);
    const int stride = std::max(1, widest_kick_);
    int fewest = std::numeric_limits<int>::max();
    for (int state = 0; state < states; ++state) {
      const Shape& shape = shapes_.of(at.piece, state);
      if (shape.first_alike != shapes_.of(target_).first_alike) continue;
      const int turns = std::min(std::abs(state - at.turns), states - std::abs(state - at.turns));
      const int columns =
          std::max(0, std::abs(target_.x + shape.pivot.x - at.pivot.x) - turns * widest_kick_);
      fewest = std::min(fewest, turns + (columns + stride - 1) / stride);
    }
    return fewest;
  }

  [[nodiscard]] Move move_ending_at(int index) const {
    Move move{
        .placement = rotation().dropped(board_.field, steps_[index].at), .spin = target_.spin, .hold = held_};
    move.actions.push_back(Action::Drop);
    for (; steps_[index].before != kNoStep; index = steps_[index].before) {
      move.actions.push_back(steps_[index].action);
    }
    if (held_) move.actions.push_back(Action::Hold);
    std::ranges::reverse(move.actions);
    return move;
  }

  /// The least that the whole sequence can take, the part of that still to come, and the step.
  using Open = std::tuple<long, long, int>;

  const Shapes& shapes_;
  rules::Board board_;
  Landing target_;
  bool held_;
  int widest_kick_ = 0;
  std::vector<Step> steps_;
  std::array<int, std::size_t{4} * rules::kWidth * rules::kMaxRows> latest_at_;
  std::priority_queue<Open, std::vector<Open>, std::greater<>> open_;
};

}  // namespace

std::optional<rules::Board> after_hold(const rules::Board& board) {
  rules::Game game(board);
  if (!game.apply(Action::Hold) || !game.board().falling) return std::nullopt;
  return game.board();
}

std::optional<Move> find_keys(const rules::Board& board, bool hold, const Landing& target) {
  auto start = hold ? after_hold(board) : board;
  if (!start || !start->falling || start->falling->piece != target.piece) return std::nullopt;
  return KeySearch(std::move(*start), target, hold).run();
}

}  // namespace tenwide::bot
