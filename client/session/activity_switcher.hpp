#pragma once

#include <memory>
#include <optional>
#include <string>

#include "client/session/activity_state.hpp"

namespace tenwide::client {

/// Goes from one activity to the next, and gives each message to the activity that it is about.
///
/// The view shows a new activity as soon as it is asked for, but the server stays in the old one until it
/// agrees. So the old one goes on out of sight, and comes back if the request is refused.
class ActivitySwitcher {
 public:
  ActivitySwitcher(const ActivityServices& services, ActivityView& view);

  ActivityState& current() { return *current_; }

  void start(ConnectionState state, pb::ClientMessage request);
  void leave();
  void remove_chat_of(const std::string& name);

  /// Clears the Welcome's `resumable` if it makes use of it.
  void on_welcome(pb::Welcome& welcome);
  /// Call it for every later message, since any can show that a request has ended.
  void on_message(const pb::ServerMessage& message);

 private:
  /// A game or a room that the player has left, without the server's word that it knows.
  struct AbandonedPlace {
    std::string place;  ///< As ActivityState::place.
    RequestId leave_request = 0;
  };

  void abandon(const ActivityState& activity);
  void send_leave();
  void on_refusal(const pb::Refusal& refusal, RequestId id);

  ActivityServices services_;
  ActivityView& view_;
  std::unique_ptr<ActivityState> current_;
  std::unique_ptr<ActivityState> previous_;  // Only until the request for `current_` is answered.
  std::optional<AbandonedPlace> abandoned_;
};

}  // namespace tenwide::client
