#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "common/rules/game.hpp"

namespace tenwide::rules {

inline constexpr std::size_t kMaxSeats = 100;

/// Something done to a game from outside. With the seed, a game's events decide all of it.
struct Event {
  Millis time = 0;
  std::variant<Action, Garbage, Ending> what;

  bool operator==(const Event&) const = default;
};

/// Advances the game to the event's time, and then lets it happen.
void play_event(Game& game, const Event& event);

struct SeatEvent {
  std::size_t seat = 0;
  Event event;
};

/// Each board's place, from 1. A survivor comes first, then the later endings; equal times share a place.
std::vector<int> places_of(std::span<const Game> games);

/// Games with the same pieces that send each other garbage. A solo game is a match of one.
/// Each game has its own time; `wall` is the server's clock, on which garbage falls due.
class Match {
 public:
  Match(const SharedRuleset& ruleset, Seed seed, std::size_t seats);
  /// Takes up a solo game that is under way.
  Match(Game game, Seed seed) : seed_(seed), games_{std::move(game)} {}

  [[nodiscard]] std::span<const Game> games() const { return games_; }
  [[nodiscard]] const Board& board(std::size_t seat) const { return games_[seat].board(); }

  /// Returns whether a timer fired.
  bool advance(std::size_t seat, Millis time, Millis wall);
  bool apply(std::size_t seat, Action action, Millis wall);
  void resign(std::size_t seat);

  /// When everyone is next sent garbage, in a match that has gone on too long.
  [[nodiscard]] std::optional<Millis> next_overtime_garbage() const;
  void send_overtime_garbage(Millis wall);

  /// With one player left, the time that their board must pass for them to have won.
  [[nodiscard]] std::optional<Millis> time_to_outlast() const;
  /// Ends the last game if it has outlasted the others. Returns whether the whole match is over.
  bool settle();

  /// What has happened since `forget_events`, in order, for a replay.
  [[nodiscard]] std::span<const SeatEvent> events() const { return events_; }
  void forget_events() { events_.clear(); }

 private:
  void play_and_record(std::size_t seat, decltype(Event::what) what);
  void route(std::size_t from, int rows, Millis wall);

  Seed seed_;
  std::vector<Game> games_;
  std::vector<SeatEvent> events_;
  std::uint64_t draws_ = 0;
  int waves_ = 0;
};

}  // namespace tenwide::rules
