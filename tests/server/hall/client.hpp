#pragma once

#include <functional>
#include <optional>
#include <string>

#include "common/rules/action.hpp"
#include "common/rules/board.hpp"
#include "common/rules/handicap.hpp"
#include "proto/replay.pb.h"
#include "tests/support/hall_rig.hpp"

namespace tenwide::test {

using Kind = pb::ServerMessage;

/// As a client of release 1.0 says it.
pb::ClientMessage hello_from(const std::string& name, Millis trail = 0, bool bot = false);
/// As a client with every feature says it.
pb::ClientMessage current_hello_from(const std::string& name);

/// One connection to a HallRig, in the words of a test.
class HallClient {
 public:
  /// With an empty name it can only watch and read.
  HallClient(HallRig& rig, const std::string& name, Millis trail = 0, bool bot = false);
  HallClient(HallRig& rig, const pb::ClientMessage& hello);
  /// Connected, but yet to say hello.
  explicit HallClient(HallRig& rig, const hall::Origin& origin);

  void send(const pb::ClientMessage& message) { rig_.receive(id_, message); }
  void send(const std::function<void(pb::ClientMessage&)>& fill);
  /// From now on the link acknowledges nothing.
  void fall_silent() { inbox().silent_since = rig_.now(); }
  void disconnect() { rig_.disconnect(id_); }

  void play(pb::Mode mode = pb::MODE_CLASSIC);
  void play(const rules::ModeId& mode);
  void act(pb::Action action, std::optional<std::uint32_t> stamp = {}, std::optional<std::uint32_t> aim = {},
           std::uint32_t seq = 0);
  /// Places the falling piece where the expert would.
  void place_piece();
  /// Places a piece every 200 ms until it has this many lines.
  void clear_lines(int lines);
  void top_out();
  void pause(bool paused);
  void resign();
  void resume(const std::string& game_id = "");
  void leave();
  void watch(const std::string& name, bool wait = false);
  void watch_game(const std::string& game_id);
  void create_room(const std::string& name, std::uint32_t capacity, bool by_code = false,
                   pb::Mode mode = pb::MODE_VERSUS);
  /// Makes the room if need be.
  void join_room(const std::string& name, bool ready = true, pb::Mode mode = pb::MODE_VERSUS);
  void watch_room(const std::string& name);
  void quick_match();
  void remove_member(std::uint32_t member);
  void ready(bool ready = true);
  void sit_out();
  void set_rules(const std::function<void(pb::RoomRules&)>& fill);
  void set_team(std::uint32_t member, std::uint32_t team);
  void set_handicap(std::uint32_t member, const rules::Handicap& handicap);
  void add_bot(pb::BotLevel level, std::uint32_t pieces_per_minute);
  void say(const std::string& text);

  pb::Top top(pb::Mode mode = pb::MODE_CLASSIC, pb::View view = pb::VIEW_GAMES, bool follow = false);
  pb::Top top(const rules::ModeId& mode, pb::View view = pb::VIEW_GAMES);
  pb::Games games();
  pb::Rooms rooms();
  pb::Replay replay(const std::string& game_id);

  [[nodiscard]] Inbox& inbox() const { return rig_.inbox(id_); }
  [[nodiscard]] const pb::ServerMessage& last(Kind::KindCase kind) const { return inbox().last(kind); }
  [[nodiscard]] const pb::Table& table() const { return last(Kind::kTable).table(); }
  [[nodiscard]] const pb::Room& room() const { return last(Kind::kRoom).room(); }
  [[nodiscard]] const pb::Result& result() const { return last(Kind::kResult).result(); }
  [[nodiscard]] const pb::Saving& saving() const { return last(Kind::kSaving).saving(); }
  /// UNKNOWN if there has been none.
  [[nodiscard]] pb::Refusal::Code refusal() const;
  /// Its own, or for a spectator the first seat's.
  [[nodiscard]] const pb::Snapshot& snapshot() const { return inbox().boards.at(table().own_seat()); }
  [[nodiscard]] rules::Board board() const;

 private:
  HallRig& rig_;
  hall::PeerId id_;
};

}  // namespace tenwide::test
