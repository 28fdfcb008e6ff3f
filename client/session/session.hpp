#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "client/play/controllable.hpp"
#include "client/session/model.hpp"
#include "client/session/options.hpp"
#include "client/session/transport.hpp"

namespace tenwide::client {

/// One client's dealings with one server. No call blocks. A request can be made in any state of
/// the link: it is sent once there is one, and what was under way is taken up again after a dropped link.
///
/// Each frame: give key events to Handling, call Handling::advance_to(now), then `update(now)`, then draw.
class Session : public Controllable {
 public:
  /// Starts connecting.
  Session(SessionOptions options, std::unique_ptr<Transport> transport, Millis now);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  /// Closes the link without resigning, so a game under way can be resumed.
  ~Session() override;

  /// Reads what has arrived, plays the own board on, and sends what is due. Returns whether there is anything
  /// new to draw. It stops reading after a Result, so that the end of every game is seen.
  bool update(Millis now);
  /// Sends what is due, and says for how long, up to `most`, `update` has no work unless bytes arrive.
  Millis idle_time(Millis most);
  /// For whoever waits for those bytes.
  Transport& transport();
  /// Handles a message as if it had just arrived.
  void receive(const pb::ServerMessage& message);
  /// Connects again now, if the link is Failed or Reconnecting.
  void retry();

  [[nodiscard]] const Model& model() const;
  /// The oldest refusal of a request that has not been taken yet. A fatal one is in LinkStatus::failure
  /// instead.
  std::optional<pb::Refusal> take_refusal();
  /// The oldest announcement that has not been taken yet, of the latest 16. The message of the day is one
  /// whenever it is new to this session, and not empty.
  std::optional<pb::Notice> take_notice();

  /// The board to draw for this player: predicted, and without its field and pieces while paused. Null
  /// without one. A predicted ending may yet be undone; Table::result and Seat::board have the server's word.
  [[nodiscard]] const rules::Board* own_board() const;
  /// From the moment that a pause is asked for until the server has ended it, and while the link to a game
  /// that can be paused is down.
  [[nodiscard]] bool paused() const;
  /// The pause lasts until `pause(false)`, as that of a game which was resumed does.
  [[nodiscard]] bool stays_paused() const;
  [[nodiscard]] bool can_pause() const;
  /// The link has been silent for longer than the server waits for an input, and the game is not paused.
  /// Until it is back, actions are ignored and the own board stands still. Only a session that predicts is
  /// ever cut off.
  [[nodiscard]] bool cut_off() const;
  /// What is left of the countdown to a solo game, or 0. Until then `board_at` is null, and actions are
  /// ignored.
  [[nodiscard]] Millis starts_in() const;
  /// The server has dealt with every action so far.
  [[nodiscard]] bool settled() const;

  // Playing. A ModeId with no key is the server's default mode, and one with no revision its newest.
  void play(const rules::ModeId& mode);
  /// Takes up Welcome.resumable. To have that game counted instead, call `resign` straight after.
  void resume();
  const rules::Board* board_at(Millis when) override;
  void act(rules::Action action, Millis when, rules::Keying keying) override;
  /// For a program, which has no keys.
  void act(rules::Action action, Millis when) { act(action, when, rules::Keying::Unknown); }
  void pause_if_allowed() override;
  void pause(bool paused);
  void resign();
  void mark_practice();
  /// Resigns any game, and stops watching, queueing or being in a room.
  void leave();

  // Watching and reading.
  void watch(std::string_view name, bool wait = false);
  void watch_game(std::string_view game_id);
  void focus(std::size_t seat);
  /// A season is a name, "current" or "all". With one, a server that has no FEATURE_SEASONS is not asked, and
  /// the refusal is SERVER_TOO_OLD.
  void request_top(const rules::ModeId& mode, pb::View view, std::string_view player = "",
                   bool follow = false, std::string_view season = "");
  void request_games(std::uint32_t offset = 0);
  void request_rooms(std::uint32_t offset = 0);
  void download_replay(std::string_view game_id);

  // These need FEATURE_PROFILES. A server without it is not asked, and the refusal is SERVER_TOO_OLD.
  /// Asks for Model::top: `limit` rows from `offset`, or with no offset the page that has this player's
  /// place.
  void request_top_page(const rules::ModeId& mode, pb::View view, std::string_view player,
                        std::optional<std::uint32_t> offset, std::uint32_t limit,
                        std::string_view season = "");
  /// Asks for Model::profile.
  void request_profile(const pb::ProfileRequest& profile);
  /// Asks for Model::best, this player's own. A server without the feature just leaves it empty.
  void request_best(const rules::ModeId& mode);

  /// Asks for Model::new_code. A server that makes none is not asked, and the refusal is SERVER_TOO_OLD.
  void request_code(pb::CodeKind kind);

  // These need FEATURE_MODERATION. A server without it is not asked, and the refusal is SERVER_TOO_OLD.
  /// Asks for Model::act_answer, which has any refusal too: TIMED_OUT if the link drops before the answer.
  void report(std::string_view name, std::string_view game_id, std::string_view reason);
  /// The same, but a request for a list asks for Model::listed.
  void moderate(const pb::Moderate& act);

  // Rooms.
  void create_room(std::string_view name, const rules::ModeId& mode, std::uint32_t capacity, bool by_code,
                   const pb::RoomRules& rules = {});
  /// With `create`, a room that does not exist is made in that mode.
  void join_room(std::string_view name_or_code, bool ready = false,
                 const std::optional<rules::ModeId>& create = {});
  void watch_room(std::string_view name_or_code);
  void quick_match();
  void set_ready(bool ready);
  void sit_out();
  void start_match();
  void remove_member(std::uint32_t member);
  void add_bot(pb::BotLevel level, std::uint32_t pieces_per_minute);
  void say(std::string_view text);
  /// Also removes what that name has said already.
  void mute(const std::string& name, bool muted);

  // These need FEATURE_ROOM_RULES. A server without it is not asked, and the refusal is SERVER_TOO_OLD.
  void quick_match_against_bot();
  /// A mode with no key, or a capacity of 0, stays as it is.
  void set_rules(const pb::RoomRules& rules, const rules::ModeId& mode = {}, std::uint32_t capacity = 0);
  void set_team(std::uint32_t member, std::uint32_t team);
  void set_handicap(std::uint32_t member, const pb::Handicap& handicap);
  void hold_start(bool held);
  void end_match();
  void hand_over(std::uint32_t member);
  void choose_target(std::size_t seat);

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace tenwide::client
