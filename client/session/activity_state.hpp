#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "client/session/input_sender.hpp"
#include "client/session/model.hpp"
#include "client/session/options.hpp"
#include "client/session/own_game.hpp"
#include "client/session/refusal_queue.hpp"
#include "client/session/server_connection.hpp"
#include "common/wire/board_changes.hpp"

namespace tenwide::client {

namespace state {

struct Idle {};
struct Solo {
  bool practice = false;  ///< The player has asked for that, whether or not the server has heard.
};
struct Queued {};
struct InRoom {
  std::uint32_t member = 0;  ///< 0 for a spectator, and until the server has said.
};
struct Watching {};

}  // namespace state

/// What a connection is doing.
using ConnectionState = std::variant<state::Idle, state::Solo, state::Queued, state::InRoom, state::Watching>;

/// The parts of a session that every activity uses.
struct ActivityServices {
  const SessionOptions& options;
  const ServerModes& modes;
  ServerConnection& connection;
  InputSender& inputs;
  RefusalQueue& refusals;
};

/// One activity, from the request for it until it has ended and is Idle. It alone writes its ActivityView.
/// activity_state.cpp has what it sends, and activity_messages.cpp what it receives.
class ActivityState {
 public:
  /// Clears `view`, and sends `request` unless the state is Idle.
  ActivityState(const ActivityServices& services, ActivityView& view, ConnectionState state,
                pb::ClientMessage request);
  ActivityState(const ActivityState&) = delete;
  ActivityState& operator=(const ActivityState&) = delete;
  ~ActivityState() = default;

  template <typename State>
  [[nodiscard]] bool is() const {
    return std::holds_alternative<State>(state_);
  }
  /// The latest request that asked for this activity, or to resume it.
  [[nodiscard]] RequestId request_id() const { return request_id_; }
  /// The server has agreed to it over the present link, and has shown any board of this player's.
  [[nodiscard]] bool established() const;
  /// What the server would keep for this player after a dropped link: a solo game's id, or "" for a room.
  [[nodiscard]] std::optional<std::string> place() const;
  [[nodiscard]] Urgency urgency() const;
  /// Null without a seat.
  OwnGame* own_game() { return own_game_ ? &*own_game_ : nullptr; }

  /// Goes on in a view of its own, so that another activity can use the one that is shown.
  void hide();
  void show_in(ActivityView& view);

  void act(rules::Action action, rules::Keying keying);
  void resign();
  void mark_practice();
  /// Sends a request within the activity, such as Say, now or once there is a link.
  void send(const pb::ClientMessage& request);
  /// Drops what a name has said.
  void remove_chat_of(const std::string& name);
  /// Asks a new link for all that is still wanted. `resumable` is the Welcome's, or null.
  void on_welcome(const pb::Resumable* resumable);

  /// Takes any message about a table or a room, and ignores the rest.
  void on_message(const pb::ServerMessage& message);
  void on_saving(const pb::Saving& saving);
  /// The server has refused `request_id`.
  void on_refused(const pb::Refusal& refusal);

 private:
  [[nodiscard]] bool is_room_member() const { return view_->room && view_->room->own_member != 0; }
  void set_state(ConnectionState state);
  void become_idle();
  void drop_table();

  void send_resume(const std::string& game_id);
  void send_practice_and_resign();
  void resume_place(const pb::Resumable* resumable);
  void request_again(const pb::Resumable* resumable);

  void on_table(const pb::Table& table);
  void on_snapshot(const pb::Snapshot& snapshot);
  void on_board_changes(const pb::BoardChanges& changes);
  void on_attack(const pb::Attack& attack);
  void on_result(const pb::Result& result);
  void on_room(const pb::Room& room);
  void add_to_chat(ChatLine line);

  ActivityServices services_;
  ActivityView hidden_view_;
  ActivityView* view_;

  ConnectionState state_;
  pb::ClientMessage request_;
  RequestId request_id_ = 0;
  std::vector<pb::ClientMessage> unsent_;

  std::vector<wire::BoardNumbers> board_numbers_;  // By seat, as of the last BoardChanges.
  std::optional<OwnGame> own_game_;
  bool resign_wanted_ = false;
  std::string missed_game_;  // The id of a game that may have ended while the link was down.
};

}  // namespace tenwide::client
