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

std::vector<int> places_of(std::span<const Game> games) {
  const auto standing = [](const Game& game) {
    const Board& board = game.board();
    return std::pair(!board.over() || board.ending == Ending::Survived, board.time);
  };
  std::vector<int> places;
  places.reserve(games.size());
  for (const Game& game : games) {
    const auto ahead =
        std::ranges::count_if(games, [&](const Game& other) { return standing(other) > standing(game); });
    places.push_back(1 + static_cast<int>(ahead));
  }
  return places;
}

Match::Match(const SharedRuleset& ruleset, Seed seed, std::size_t seats)
    : seed_(seed), games_(seats, Game(ruleset, seed)) {}

bool Match::advance(std::size_t seat, Millis time, Millis wall) {
  // Timer by timer, so that two clears in one step stay two attacks.
  Game& game = games_[seat];
  bool fired = false;
  for (auto due = game.next_timer(); due && *due <= time; due = game.next_timer()) {
    const int sent = game.board().sent;
    fired = game.advance_to(*due);
    route(seat, game.board().sent - sent, wall);
  }
  game.advance_to(time);
  return fired;
}

bool Match::apply(std::size_t seat, Action action, Millis wall) {
  const int sent = board(seat).sent;
  if (!games_[seat].apply(action)) return false;
  events_.push_back({seat, {board(seat).time, action}});
  route(seat, board(seat).sent - sent, wall);
  return true;
}

void Match::resign(std::size_t seat) {
  if (!board(seat).over()) play_and_record(seat, Ending::Resigned);
}

std::optional<Millis> Match::next_overtime_garbage() const {
  const auto from = board(0).ruleset->pressure_from;
  if (!from || games_.size() == 1) return std::nullopt;
  return *from + waves_ * kWaveInterval;
}

void Match::send_overtime_garbage(Millis wall) {
  for (auto due = next_overtime_garbage(); due && *due <= wall; due = next_overtime_garbage()) {
    const Garbage wave{.rows = 1 + waves_++ / kWavesOfOneSize,
                       .hole = static_cast<int>(draw(seed_, Stream::Garbage, draws_++) % kWidth),
                       .due = wall + kGarbageDelay};
    for (std::size_t seat = 0; seat < games_.size(); ++seat) {
      if (!board(seat).over()) play_and_record(seat, wave);
    }
  }
}

std::optional<Millis> Match::time_to_outlast() const {
  std::optional<Millis> latest;
  int playing = 0;
  for (const Game& game : games_) {
    if (is_over(game)) {
      latest = std::max(latest.value_or(0), game.board().time);
    } else if (++playing > 1) {
      return std::nullopt;
    }
  }
  return playing == 1 ? latest : std::nullopt;
}

bool Match::settle() {
  const auto playing = std::ranges::find_if_not(games_, is_over);
  if (playing == games_.end()) return true;
  const auto outlast = time_to_outlast();
  if (!outlast || playing->board().time <= *outlast) return false;
  play_and_record(static_cast<std::size_t>(playing - games_.begin()), Ending::Survived);
  return true;
}

void Match::play_and_record(std::size_t seat, decltype(Event::what) what) {
  events_.push_back({seat, {board(seat).time, what}});
  play_event(games_[seat], events_.back().event);
}

void Match::route(std::size_t from, int rows, Millis wall) {
  if (rows == 0) return;
  std::vector<std::size_t> opponents;
  for (std::size_t seat = 0; seat < games_.size(); ++seat) {
    if (seat != from && !board(seat).over()) opponents.push_back(seat);
  }
  if (opponents.empty()) return;
  const std::uint64_t choice = draw(seed_, Stream::Garbage, draws_++);
  play_and_record(
      opponents[choice / kWidth % opponents.size()],
      Garbage{.rows = rows, .hole = static_cast<int>(choice % kWidth), .due = wall + kGarbageDelay});
}

}  // namespace tenwide::rules
