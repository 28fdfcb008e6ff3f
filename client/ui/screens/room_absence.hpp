#pragma once

#include "client/ui/screens/context.hpp"

namespace tenwide::ui {

/// Opens a screen over a room without a match starting behind it, since only the top screen is played. It
/// tells the server first, waits for its word, and takes that back when the screen has closed.
class RoomAbsence {
 public:
  enum class Guard {
    SitOut,     ///< Matches go on without the player.
    HoldStart,  ///< No match starts. For the host.
  };

  void begin(Context& context, Guard guard, Intent open);
  /// Call it from the `update` of the room's screen.
  void update(Context& context);

 private:
  enum class State { Here, Asking, Away, Returning };

  [[nodiscard]] bool guarded(const client::Model& model) const;
  void take_back(Context& context);

  State state_ = State::Here;
  Guard guard_ = Guard::SitOut;
  Intent open_;
  Millis give_up_at_ = 0;
  bool was_guarded_ = false;  // The player had asked for that anyway.
  bool was_ready_ = false;
};

}  // namespace tenwide::ui
