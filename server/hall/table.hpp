#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "common/rules/match.hpp"
#include "server/hall/audience.hpp"
#include "server/hall/context.hpp"
#include "server/hall/seat.hpp"
#include "server/hall/table_clock.hpp"

namespace tenwide::hall {

/// What is settled before a match begins.
struct Setup {
  std::uint32_t serial = 0;
  std::string game_id;
  rules::SharedRuleset ruleset;
  rules::Seed seed;
  std::string room;  ///< Empty for a solo game.
  bool listed = true;
  bool rated = false;
  pb::RoomRules room_rules;
  std::optional<pb::Set> set;              ///< The score before this match.
  std::vector<std::string> earlier_games;  ///< Of a rated set.
  /// For this long, the board is shown and stands still. Below 0, the clock is that far ahead of the board.
  Millis countdown = 0;
  bool abandoned = false;  ///< It is opened only to be ended, so nobody is shown it.
};

/// One match on the server's clock: it takes inputs, lets no board lag by more than its trail, and tells
/// everyone what happened. A solo game is a table with one seat.
class Table {
 public:
  /// `on_change` is told of each seat whose board has changed, and must not call into the table. `on_end` is
  /// called once, when every game is over and every peer has the Result.
  Table(Context& context, Setup setup, std::vector<Seat> seats, rules::Match match,
        std::function<void(Table&, std::size_t)> on_change, std::function<void(Table&)> on_end);

  [[nodiscard]] const Setup& setup() const { return setup_; }
  [[nodiscard]] std::span<const Seat> seats() const { return seats_; }
  [[nodiscard]] Seat& seat(std::size_t index) { return seats_[index]; }
  [[nodiscard]] const rules::Match& match() const { return match_; }
  [[nodiscard]] bool solo() const { return seats_.size() == 1; }
  [[nodiscard]] bool pausable() const { return solo() && setup_.ruleset->pausable; }
  [[nodiscard]] bool paused() const { return clock_.paused(); }
  [[nodiscard]] bool practice() const { return practice_; }
  [[nodiscard]] bool over() const { return over_; }
  [[nodiscard]] std::size_t watchers() const { return watchers_; }
  [[nodiscard]] bool stopped() const { return stopped_; }
  [[nodiscard]] Millis elapsed() const { return clock_.elapsed(context_.now); }
  [[nodiscard]] const std::vector<Peer*>& audience() const { return audience_.peers(); }
  /// Whether this seat's resignation would decide the match.
  [[nodiscard]] bool ends_without(std::size_t seat) const;
  [[nodiscard]] pb::Result result() const;
  /// How far a solo game has certainly been played, with the events that the store lacks.
  [[nodiscard]] store::Progress progress() const;

  void sit(Peer& peer, std::size_t seat);
  void watch(Peer& peer);
  /// Lets go of a player or a watcher. The game goes on.
  void dismiss(Peer& peer);
  /// Lets go of everyone, and stops the clock for good.
  void close();

  void play(std::size_t seat, const pb::Inputs& inputs);
  /// Sends the snapshot that inputs with `only_news` have been waiting for, if there are any.
  void answer_inputs(std::size_t seat);
  void resign(std::size_t seat);
  /// The seat's player leaves a rated set. The match ends at once.
  void forfeit(std::size_t seat);
  /// Ends the match so that it counts for nobody.
  void stop();
  void choose_target(std::size_t seat, std::size_t target) { match_.choose_target(seat, target); }
  void set_trail(std::size_t seat, Millis trail);
  void set_paused(bool paused);
  void mark_practice() { practice_ = true; }

 private:
  [[nodiscard]] Millis wall() const { return clock_.wall(context_.now); }
  /// The earliest time that a seat's board may still be at.
  [[nodiscard]] Millis trailing_edge(std::size_t seat) const { return elapsed() - seats_[seat].trail; }
  [[nodiscard]] Millis longest_game() const { return context_.limits.game_hours * kHour; }

  void apply(std::size_t seat, const pb::Input& input);
  void advance(std::size_t seat, Millis time);
  void catch_up(std::size_t seat) { advance(seat, trailing_edge(seat)); }
  void wake();
  void end_overlong(std::size_t seat);
  void commit();
  void log_events();
  void publish(std::size_t seat);
  void set_timer();

  void send_table(Peer& peer);
  void send_attack(const rules::Attack& attack) const;
  void complete_snapshot(std::size_t seat, pb::Snapshot& snapshot) const;
  void send_own_snapshot(std::size_t seat);
  /// Valid until the next snapshot is made.
  [[nodiscard]] const pb::ServerMessage& public_snapshot(std::size_t seat) const;
  void announce_watchers();

  struct Unsent {
    bool changed = false;
    bool news = false;  ///< Its player must be told, even one who predicts.
    bool owed_answer = false;
    bool only_news = false;
    std::uint32_t told_aim = 0;
  };

  Context& context_;
  Setup setup_;
  std::vector<Seat> seats_;
  std::vector<Unsent> unsent_;
  rules::Match match_;
  std::function<void(Table&, std::size_t)> on_change_;
  std::function<void(Table&)> on_end_;
  Audience audience_;
  TableClock clock_;
  bool practice_ = false;
  bool over_ = false;
  bool stopped_ = false;
  std::optional<std::size_t> leaver_;
  std::size_t watchers_ = 0;
  Timer timer_;
  Timer watchers_timer_;
};

}  // namespace tenwide::hall
