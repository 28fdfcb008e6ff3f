#pragma once

#include <deque>
#include <memory>
#include <random>
#include <string>
#include <vector>

#include "client/session/session.hpp"
#include "tests/bench/people/ack_timer.hpp"
#include "tests/bench/people/loopback_link.hpp"

namespace tenwide::bench {

struct Venue {
  std::uint16_t port = 0;
  bool websocket = false;
  /// As a client of release 1.0, which pings only once a second, and sends no key that does nothing.
  bool as_release_1 = false;
};

struct Pastime {
  std::string name;  ///< Empty for a spectator.
  std::string mode;
  std::string room;
  std::string watched;
  bool times_acks = false;
};

/// What everyone has done and seen.
struct PeopleCounters {
  double keys = 0;
  double inputs = 0;  ///< With the repeats of held keys.
  double writes = 0;
  double games_ended = 0;
  double garbage_rows = 0;
  std::vector<Micros> preview_times;  ///< From when each drop was due to the server's word of its lock.
  std::vector<Micros> ack_times;
};

/// The shipped session, played at two pieces a second by someone who places them as the expert bot does.
class Person {
 public:
  Person(const Venue& venue, Pastime pastime, PeopleCounters& counters, std::uint32_t seed);

  [[nodiscard]] int descriptor() const { return link_->descriptor(); }
  /// It has a board, a place in its room, or its game to watch.
  [[nodiscard]] bool arrived() const;
  [[nodiscard]] bool playing() const { return session_.own_board() != nullptr; }
  void get_ready() { session_.set_ready(true); }

  void read() { link_->read(); }
  /// Does what is due, and returns when to call it again.
  Micros wake(Micros now);
  /// Counts the drops that are late already, so that a server gains nothing by stopping.
  void count_overdue(Micros now);

 private:
  struct Key {
    Micros at;
    rules::Action action;
    rules::Keying keying;
  };

  /// Each has a clock of its own, or whole milliseconds would bunch everyone's inputs.
  [[nodiscard]] Millis millis(Micros time) const { return (time - phase_) / 1000; }
  Micros between(Millis least, Millis most);
  void follow_table(Micros now);
  void press_due_keys(Micros now);
  void plan_piece(const rules::Board& board, Micros now);

  Venue venue_;
  Pastime pastime_;
  PeopleCounters& counters_;
  std::minstd_rand random_;
  Micros phase_;
  std::unique_ptr<AckTimer> ack_timer_;
  LoopbackLink* link_;  ///< The session owns it.
  client::Session session_;

  std::string game_id_;
  bool game_over_ = false;
  Micros gives_up_at_ = INT64_MAX;
  std::deque<Key> keys_;
  int planned_for_lock_ = -1;
  Micros piece_ends_at_ = 0;
  int garbage_rows_ = 0;
  std::deque<std::pair<int, Micros>> drops_;
};

inline constexpr Micros kOnTimeLimit = 100'000;

}  // namespace tenwide::bench
