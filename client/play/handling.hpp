#pragma once

#include <functional>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "client/play/bindings.hpp"
#include "client/play/controllable.hpp"

namespace tenwide::client {

/// In milliseconds, each from 0 to kLongest.
struct Timing {
  static constexpr int kLongest = 1000;

  int repeat_delay = 150;
  int repeat_interval = 30;     ///< 0 goes straight to the wall.
  int soft_drop_interval = 30;  ///< 0 goes straight to the floor.
  int drop_guard = 150;         ///< After a piece locks by itself, the drop key is ignored for this long.
  bool soft_drop_carries_over = false;  ///< If not, each piece needs a press of its own.

  bool operator==(const Timing&) const = default;
};

/// Turns timed key events into actions. The result depends on the events' times alone, not on how often
/// `advance_to` is called. The game, the bindings and the timing must outlive it; the last two may change.
class Handling {
 public:
  Handling(Controllable& game, const Bindings& bindings, const Timing& timing, Millis now)
      : game_(game), bindings_(bindings), timing_(timing), time_(now) {}

  /// Returns a command that is the caller's to carry out: Pause, Restart or Hint. A key that is down already
  /// does nothing.
  std::optional<Command> press(Key key, Millis when);
  /// Takes over the keys that were down before this had them, in the order pressed. Left and right act, fully
  /// charged, as soon as there is a board; the others need a new press.
  void adopt(std::span<const Key> down, Millis when);
  void release(Key key, Millis when);
  /// An on-screen button, which repeats as a key does. One that is down already does nothing.
  void press_button(rules::Action action, Millis when);
  void release_button(rules::Action action, Millis when);
  /// One action that does not repeat, as a gesture gives. The drop guard applies.
  void act_once(rules::Action action, Millis when, rules::Keying keying = rules::Keying::Press);
  /// For when a dialog takes the keys.
  void release_all(Millis when);
  void unplug_gamepad(Millis when);
  /// Releases every key, and pauses a solo game.
  void lose_focus(Millis when);

  /// Says that a game with these rules is about to start, or with null that none is. Turns and a hold that
  /// are pressed meanwhile act as soon as there is a board. A new countdown forgets those of the last.
  void count_down(const rules::SharedRuleset* ruleset);
  /// In a countdown, an empty board with its rules.
  [[nodiscard]] const rules::Board* countdown_board() const { return opening_ ? &*opening_ : nullptr; }
  /// What will be done to the first piece: any hold, and then the fewest turns that add up to those pressed.
  [[nodiscard]] std::vector<rules::Action> early_actions() const;

  /// Makes the repeats that are due. Call it every frame.
  void advance_to(Millis now);

 private:
  struct Held {
    std::optional<Key> key;  ///< Nothing for an on-screen button.
    Command command;
    Millis since;
    bool step_owed = false;  ///< A direction that was pressed with no board to move on.
  };

  struct EarlyKeys {
    bool hold = false;
    int quarter_turns = 0;  ///< Clockwise, from 0 to 3.
    bool can_flip = false;
  };

  void press_early(rules::Action action);
  [[nodiscard]] const Held* latest_of(Command one, Command other) const;
  void hold(std::optional<Key> key, Command command);
  void release_if(const std::function<bool(const Held&)>& released, Millis when);
  const rules::Board* observe_board();
  void take_owed_step();
  void repeat(rules::Action action, int interval, Millis& due);
  void drop();

  Controllable& game_;
  const Bindings& bindings_;
  const Timing& timing_;
  Millis time_;
  std::vector<Held> held_;  // In the order pressed.
  Millis shift_due_ = 0;
  Millis soft_due_ = 0;
  std::optional<std::pair<int, bool>>
      piece_;                // The latest one seen: the locks before it, and whether it came by hold.
  bool soft_spent_ = false;  // The piece that soft drop was pressed for has gone.
  std::optional<int> locks_;
  bool dropping_ = false;  // The next lock is the drop key's doing.
  std::optional<Millis> locked_by_itself_at_;
  std::optional<rules::Board> opening_;
  EarlyKeys early_;
};

}  // namespace tenwide::client
