#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "common/rules/game.hpp"
#include "common/rules/garbage_router.hpp"
#include "common/rules/key_counter.hpp"
#include "common/rules/tally.hpp"

namespace tenwide::rules {

inline constexpr std::size_t kMaxSeats = 100;

/// Something done to a game from outside. With the seed, a game's events decide all of it.
struct Event {
  Millis time = 0;
  std::variant<Action, Garbage, Ending> what;
  Keying keying = Keying::Unknown;  ///< Of an action. It changes nothing in the game.

  bool operator==(const Event&) const = default;
};

/// Advances the game to the event's time, and then lets it happen.
void play_event(Game& game, const Event& event);
void play_event(Game& game, const Event& event, KeyCounter& keys);

struct SeatEvent {
  std::size_t seat = 0;
  Event event;
};

/// Rows of garbage that one seat has sent another.
struct Attack {
  std::size_t from = 0;
  std::size_t to = 0;
  int rows = 0;
};

/// Each seat's place, from 1. A survivor comes first, then the later endings; equal times share a place. A
/// team has one place, by its best member, and counts once for those behind it.
std::vector<int> places_of(std::span<const Game> games, std::span<const Entrant> entrants);

/// Games with the same pieces that send each other garbage. A solo game is a match of one.
/// Each game has its own time; `wall` is the server's clock, on which garbage falls due.
class Match {
 public:
  Match(const SharedRuleset& ruleset, Seed seed, std::vector<Entrant> entrants, const GarbageRules& garbage);
  /// Each player for themselves, with no handicap.
  Match(const SharedRuleset& ruleset, Seed seed, std::size_t seats)
      : Match(ruleset, seed, std::vector<Entrant>(seats), {}) {}
  /// Takes up a solo game that is under way.
  Match(Game game, const KeyCounter& keys, Seed seed)
      : entrants_(1), games_{std::move(game)}, keys_{keys}, router_({}, seed, 1) {}

  [[nodiscard]] std::span<const Game> games() const { return games_; }
  [[nodiscard]] const Board& board(std::size_t seat) const { return games_[seat].board(); }
  [[nodiscard]] std::optional<KeyCounts> key_counts(std::size_t seat) const { return keys_[seat].counts(); }
  [[nodiscard]] const KeyCounter& key_counter(std::size_t seat) const { return keys_[seat]; }
  /// By seat. A solo game has none.
  [[nodiscard]] std::span<const Tally> tallies() const { return tallies_; }
  [[nodiscard]] std::optional<std::size_t> knocked_out_by(std::size_t seat) const;
  [[nodiscard]] std::vector<int> places() const { return places_of(games_, entrants_); }
  /// Whether anyone would have an opponent left if this seat were out.
  [[nodiscard]] bool contested_without(std::optional<std::size_t> out) const;

  /// Returns whether a timer fired.
  bool advance(std::size_t seat, Millis time, Millis wall);
  /// A press that does not fit is recorded all the same, since it counts as a key.
  bool apply(std::size_t seat, Action action, Millis wall, Keying keying = Keying::Unknown);
  void resign(std::size_t seat);
  /// Ends the match at once: this seat resigns, and all who still play have survived.
  void forfeit(std::size_t seat);
  void choose_target(std::size_t seat, std::size_t target) { router_.choose_target(seat, target); }

  /// When everyone is next sent garbage, in a match that has gone on too long.
  [[nodiscard]] std::optional<Millis> next_overtime_garbage() const;
  void send_overtime_garbage(Millis wall);

  /// With one side left, the time that one of its boards must pass for it to have won.
  [[nodiscard]] std::optional<Millis> time_to_outlast() const;
  /// Ends the last side's games if it has outlasted the others. Returns whether the whole match is over.
  bool settle();

  /// What has happened since `forget_events`, in order, for a replay.
  [[nodiscard]] std::span<const SeatEvent> events() const { return events_; }
  [[nodiscard]] std::span<const Attack> attacks() const { return attacks_; }
  void forget_events();

 private:
  /// What a board had done before a step that may lock its piece.
  struct Counts {
    int locks = 0;
    int sent = 0;
  };

  [[nodiscard]] Counts counts_of(std::size_t seat) const { return {board(seat).locks, board(seat).sent}; }
  void after_step(std::size_t seat, Counts before, Millis wall);
  void queue(std::size_t seat, const Garbage& garbage, std::optional<std::size_t> from);
  void end_survivors();
  void play_and_record(std::size_t seat, decltype(Event::what) what);

  std::vector<Entrant> entrants_;
  std::vector<Game> games_;
  std::vector<KeyCounter> keys_;
  std::vector<Tally> tallies_;
  GarbageRouter router_;
  std::vector<SeatEvent> events_;
  std::vector<Attack> attacks_;
  int waves_ = 0;
};

}  // namespace tenwide::rules
