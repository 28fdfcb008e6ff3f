#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "client/play/predictor.hpp"
#include "client/session/link.hpp"
#include "client/session/session.hpp"

namespace tenwide::client {

/// The inside of a Session. session_parts.cpp has what it sends, and session_answers.cpp what it hears.
class Session::Parts {
 public:
  using Request = pb::ClientMessage;

  Parts(SessionOptions options, std::unique_ptr<Transport> transport, Millis now);

  bool update(Millis now);
  void wait(Millis most, int descriptor);
  void receive(pb::ServerMessage message);
  void retry();

  [[nodiscard]] const Model& model() const { return model_; }
  std::optional<pb::Refusal> take_refusal();
  void refuse(Request::KindCase request, pb::Refusal::Code code, const std::string& text);

  [[nodiscard]] const rules::Board* own_board() const;
  [[nodiscard]] bool paused() const;
  [[nodiscard]] bool can_pause() const;
  [[nodiscard]] bool cut_off() const { return own_ && own_->predictor.frozen(); }
  [[nodiscard]] bool settled() const { return !own_ || own_->predictor.settled(); }

  const rules::Board* board_at(Millis when);
  void act(rules::Action action, Millis when);
  void pause(bool wanted);
  void resign();
  void mark_practice();
  void send_inputs(bool all);

  /// Leaves the current activity, and asks for this one.
  void begin(Activity activity, const Request& request);
  void leave();
  /// A request that is made again after a dropped link, until it is answered.
  void query(const Request& request);
  /// A request that is made once.
  void tell(const Request& request);
  void mute(const std::string& name, bool muted);

 private:
  struct OwnGame {
    explicit OwnGame(bool predict) : predictor(predict) {}

    Predictor predictor;
    bool pause_wanted = false;
    /// Until this ping has passed, a snapshot may be from before the latest pause, and on the old clock.
    std::uint64_t unpause_token = 0;
    rules::Board figures;  ///< What is shown while paused.
  };

  [[nodiscard]] const Seat* own_seat() const;
  [[nodiscard]] bool playing() const;
  bool fits_a_frame(const Request& request);
  [[nodiscard]] Pace pace() const;
  void follow_link();
  void send_query(const Request& request);
  void send_pause();
  void send_resume(const std::string& game_id);
  void send_leave();
  void send_intent();
  void send_wishes();
  void become_idle();
  void take_up_again();
  void take_up_place(const pb::Resumable* held);
  void take_up_activity(const pb::Resumable* held);

  void hear(pb::ServerMessage& message);
  void hear_of_activity(pb::ServerMessage& message);
  void welcomed(const pb::Welcome& welcome);
  void refused(const pb::Refusal& refusal);
  void seat_at(const pb::Table& table);
  void show(const pb::Snapshot& snapshot);
  void show_own(const pb::Snapshot& snapshot, const rules::Board& board);
  void conclude(const pb::Result& result);
  void saved(const pb::Saving& saving);
  void show_top(const pb::Top& top);
  void add_replay_part(const pb::ReplayPart& part);
  void show_room(const pb::Room& room);
  void forget_opponent();
  void add_chat(const pb::Chat& chat);

  SessionOptions options_;
  Model model_;
  Link link_;
  bool changed_ = true;
  std::deque<pb::Refusal> refusals_;

  Request intent_;  // What began the activity.
  bool intent_sent_ = false;
  /// Until this ping has passed, what the server says of games and rooms is about an activity that was left.
  std::uint64_t leave_token_ = 0;
  /// A game's id, or "" for a room, that was left without the server's word that it knows.
  std::optional<std::string> abandoned_;
  std::string missed_game_;
  std::uint32_t joined_as_ = 0;

  std::uint32_t serial_ = 0;
  std::optional<OwnGame> own_;
  bool resign_wanted_ = false;
  bool practice_wanted_ = false;
  Millis inputs_paid_until_ = 0;

  std::map<Request::KindCase, Request> queries_;
  std::map<std::string, pb::Top> other_names_tops_;  // By the key of the name.
  std::vector<Request> untold_;
};

}  // namespace tenwide::client
