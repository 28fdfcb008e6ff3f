#include "tests/common/bot/oracle.hpp"

#include <algorithm>
#include <deque>
#include <unordered_set>

namespace tenwide::bot {
namespace {

using rules::Action;

constexpr std::array kKeysThatSteer{Action::Left, Action::Right, Action::Clockwise, Action::Anticlockwise,
                                    Action::Soft};

std::uint64_t state_of(const rules::Board& board) {
  std::uint64_t state = 0;
  const rules::Placement& at = *board.falling;
  for (const int part :
       {at.turns, at.pivot.x + 2, at.pivot.y + 2, board.turn_test, board.rest_moves, board.lowest}) {
    state = state * 64 + part;
  }
  return state;
}

rules::Field random_field(int rows, std::mt19937& random) {
  rules::Field field(rows);
  const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
  const int level = below(4) == 0 ? below(rows) : below(12);
  const int percent_filled = 30 + below(60);
  for (int x = 0; x < rules::kWidth; ++x) {
    const int top = std::min(rows, level + below(5));
    for (int y = 0; y < top; ++y) {
      if (x != y * 3 % rules::kWidth && below(100) < percent_filled) field.set({x, y}, rules::Cell::Garbage);
    }
  }
  return field;
}

}  // namespace

Outcome outcome_of(const rules::SharedRuleset& mode, const rules::Placement& at, rules::Spin spin) {
  Outcome outcome{{}, spin};
  std::ranges::transform(mode->rotation().cells(at), outcome.first.begin(),
                         [](rules::Point cell) { return cell.y * rules::kWidth + cell.x; });
  std::ranges::sort(outcome.first);
  return outcome;
}

std::map<Outcome, int> fewest_keys_by_trial(const rules::Board& board, RestMoves rest_moves) {
  std::map<Outcome, int> fewest;
  std::unordered_set<std::uint64_t> seen;
  std::deque<std::pair<rules::Board, int>> open;
  const auto visit = [&](rules::Board at, int keys) {
    if (rest_moves == RestMoves::Unlimited) at.rest_moves = at.lowest = 0;
    at.next.clear();
    if (seen.insert(state_of(at)).second) open.emplace_back(std::move(at), keys);
  };
  for (visit(board, 0); !open.empty(); open.pop_front()) {
    const auto& [from, keys] = open.front();
    rules::Game dropped(from);
    dropped.apply(Action::Drop);
    // A lock above the field is not judged, so the spin is asked for here.
    const rules::Placement rest = dropped.board().last_lock->placement;
    const rules::Spin spin = rules::spin_of(from.field, rest, rest == from.falling ? from.turn_test : 0);
    fewest.emplace(outcome_of(board.ruleset, rest, spin), keys + 1);
    for (const Action action : kKeysThatSteer) {
      rules::Game game(from);
      if (game.apply(action) && game.board().locks == board.locks) visit(game.board(), keys + 1);
    }
  }
  return fewest;
}

rules::Game game_on_random_field(const rules::SharedRuleset& mode, rules::Piece piece, std::mt19937& random) {
  while (true) {
    std::vector<rules::Piece> pieces{piece};
    while (pieces.size() < 20) pieces.push_back(rules::kPieces[random() % rules::kPieces.size()]);
    rules::Game game(mode, rules::Dealer(pieces), random_field(mode->mechanics.height, random));
    if (!game.board().over()) return game;
  }
}

void fidget(rules::Game& game, int keys, std::mt19937& random) {
  for (int key = 0; key < keys; ++key) {
    rules::Game tried = game;
    tried.apply(random() % 3 == 0 ? Action::Soft : kKeysThatSteer[random() % kKeysThatSteer.size()]);
    if (tried.board().locks == game.board().locks) game = tried;
  }
}

}  // namespace tenwide::bot
