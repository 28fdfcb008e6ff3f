#include "common/rules/match.hpp"

#include <algorithm>
#include <utility>

namespace tenwide::rules {
namespace {

constexpr Millis kWaveInterval = 10'000;
constexpr int kWavesOfOneSize = 3;

bool is_over(const Game& game) {
  return game.board().over();
}

}  // namespace

void play_event(Game& game, const Event& event) {
  game.advance_to(event.time);
  if (const auto* action = std::get_if<Action>(&event.what)) game.apply(*action);
  if (const auto* garbage = std::get_if<Garbage>(&event.what)) game.queue_garbage(*garbage);
  if (const auto* ending = std::get_if<Ending>(&event.what)) game.end(*ending);
}

void play_event(Game& game, const Event& event, KeyCounter& keys) {
  keys.advance_to(game, event.time);
  if (const auto* action = std::get_if<Action>(&event.what)) {
    keys.apply(game, *action, event.keying);
  } else {
    play_event(game, event);
    keys.observe(game.board());
  }
}

std::vector<int> places_of(std::span<const Game> games, std::span<const Entrant> entrants) {
  using Standing = std::pair<bool, Millis>;
  // A side's standing is kept at its first seat.
  std::vector<std::optional<Standing>> standings(games.size());
  std::vector<std::size_t> sides(games.size());
  for (std::size_t seat = 0; seat < games.size(); ++seat) {
    while (!same_side(entrants, sides[seat], seat)) ++sides[seat];
    const Board& board = games[seat].board();
    const std::optional own = Standing(!board.over() || board.ending == Ending::Survived, board.time);
    standings[sides[seat]] = std::max(standings[sides[seat]], own);
  }
  std::vector<int> places;
  places.reserve(games.size());
  for (const std::size_t side : sides) {
    const auto ahead =
        std::ranges::count_if(standings, [&](const auto& other) { return other > standings[side]; });
    places.push_back(1 + static_cast<int>(ahead));
  }
  return places;
}

Match::Match(const SharedRuleset& ruleset, Seed seed, std::vector<Entrant> entrants,
             const GarbageRules& garbage)
    : entrants_(std::move(entrants)),
      tallies_(entrants_.size() > 1 ? entrants_.size() : 0),
      router_(garbage, seed, entrants_.size()) {
  games_.reserve(entrants_.size());
  for (const Entrant& entrant : entrants_) {
    games_.emplace_back(with_handicap(ruleset, entrant.handicap), seed);
    keys_.emplace_back(games_.back().board());
  }
}

std::optional<std::size_t> Match::knocked_out_by(std::size_t seat) const {
  return tallies_.empty() ? std::nullopt : tallies_[seat].knocked_out_by(board(seat));
}

bool Match::contested_without(std::optional<std::size_t> out) const {
  std::optional<std::size_t> first;
  for (std::size_t seat = 0; seat < games_.size(); ++seat) {
    if (seat == out || board(seat).over()) continue;
    if (!first) first = seat;
    if (!same_side(entrants_, *first, seat)) return true;
  }
  return false;
}

bool Match::advance(std::size_t seat, Millis time, Millis wall) {
  // Timer by timer, so that two clears in one step stay two attacks.
  Game& game = games_[seat];
  bool fired = false;
  for (auto due = game.next_timer(); due && *due <= time; due = game.next_timer()) {
    const Counts before = counts_of(seat);
    fired = keys_[seat].advance_to(game, *due);
    after_step(seat, before, wall);
  }
  game.advance_to(time);
  return fired;
}

bool Match::apply(std::size_t seat, Action action, Millis wall, Keying keying) {
  const Counts before = counts_of(seat);
  if (board(seat).over() || !board(seat).ruleset->allows(action)) return false;
  const bool applied = keys_[seat].apply(games_[seat], action, keying);
  if (applied || is_press(action, keying)) events_.push_back({seat, {board(seat).time, action, keying}});
  after_step(seat, before, wall);
  return applied;
}

void Match::resign(std::size_t seat) {
  if (!board(seat).over()) play_and_record(seat, Ending::Resigned);
}

void Match::forfeit(std::size_t seat) {
  resign(seat);
  end_survivors();
}

std::optional<Millis> Match::next_overtime_garbage() const {
  const auto from = board(0).ruleset->pressure_from;
  if (!from || games_.size() == 1) return std::nullopt;
  return *from + waves_ * kWaveInterval;
}

void Match::send_overtime_garbage(Millis wall) {
  for (auto due = next_overtime_garbage(); due && *due <= wall; due = next_overtime_garbage()) {
    const Garbage wave{
        .rows = 1 + waves_++ / kWavesOfOneSize, .hole = router_.draw_hole(), .due = wall + kGarbageDelay};
    for (std::size_t seat = 0; seat < games_.size(); ++seat) {
      if (!board(seat).over()) queue(seat, wave, std::nullopt);
    }
  }
}

std::optional<Millis> Match::time_to_outlast() const {
  const auto playing = static_cast<std::size_t>(std::ranges::find_if_not(games_, is_over) - games_.begin());
  if (playing == games_.size() || contested_without(std::nullopt)) return std::nullopt;
  std::optional<Millis> latest;
  for (std::size_t seat = 0; seat < games_.size(); ++seat) {
    if (!same_side(entrants_, playing, seat)) latest = std::max(latest.value_or(0), board(seat).time);
  }
  return latest;
}

bool Match::settle() {
  if (const auto outlast = time_to_outlast()) {
    const auto outlasted = [&](const Game& game) { return !is_over(game) && game.board().time > *outlast; };
    if (std::ranges::any_of(games_, outlasted)) end_survivors();
  }
  return std::ranges::all_of(games_, is_over);
}

void Match::forget_events() {
  events_.clear();
  attacks_.clear();
}

void Match::after_step(std::size_t seat, Counts before, Millis wall) {
  if (tallies_.empty() || board(seat).locks == before.locks) return;
  tallies_[seat].locked(board(seat));
  const int attack = board(seat).sent - before.sent;
  if (attack == 0) return;
  const auto delivery = router_.route(games_, entrants_, seat, attack, wall + kGarbageDelay);
  if (!delivery) return;
  attacks_.push_back({seat, delivery->to, delivery->rows});
  for (const Garbage& lot : delivery->lots) queue(delivery->to, lot, seat);
}

void Match::queue(std::size_t seat, const Garbage& garbage, std::optional<std::size_t> from) {
  tallies_[seat].queued(garbage.rows, from);
  play_and_record(seat, garbage);
}

void Match::end_survivors() {
  for (std::size_t seat = 0; seat < games_.size(); ++seat) {
    if (!board(seat).over()) play_and_record(seat, Ending::Survived);
  }
}

void Match::play_and_record(std::size_t seat, decltype(Event::what) what) {
  events_.push_back({seat, {board(seat).time, what}});
  play_event(games_[seat], events_.back().event, keys_[seat]);
}

}  // namespace tenwide::rules
