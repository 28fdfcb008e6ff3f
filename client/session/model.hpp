#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "client/session/failure.hpp"
#include "client/session/server_modes.hpp"
#include "common/base/millis.hpp"
#include "common/rules/key_counter.hpp"
#include "common/text/code.hpp"
#include "proto/protocol.pb.h"

namespace tenwide::client {

enum class LinkState {
  Connecting,  ///< For the first time, or after Session::retry.
  Online,
  Reconnecting,  ///< It was online, and is trying again by itself.
  Failed,        ///< Until Session::retry.
};

struct LinkStatus {
  LinkState state = LinkState::Connecting;
  std::optional<Failure> failure;  ///< While Reconnecting or Failed.
  std::optional<Millis> ping;
  bool stalled = false;         ///< Online, but an answer is overdue.
  bool server_stopped = false;  ///< It said so as it ended the last link that worked.
  bool moving = false;          ///< And it is one node of a cluster, which has others.
  std::string warning;          ///< In English: the identity file could not be written.
  /// If this session was the first to meet the server at its address.
  std::optional<Certificate> first_certificate;
};

/// What this client has asked to do. If that is refused, it is what it was before; or Idle, if that was not
/// certain, as when the link was down. It is Idle too once the client is removed from a room.
enum class Activity { Idle, Solo, Watching, Queueing, InRoom };

struct Seat {
  std::string name;
  bool bot = false;
  /// As the server last showed it, and nothing before that. While paused, it has no field and no pieces.
  std::optional<rules::Board> board;
  bool paused = false;

  std::uint32_t member = 0;  ///< Its id in the room.
  std::uint32_t team = 0;    ///< From 1 to 4, or 0 without teams.
  pb::Handicap handicap;
  rules::SharedRuleset ruleset;  ///< The table's, with the handicap.
  std::optional<std::size_t> knocked_out_by;
  std::optional<rules::KeyCounts> keys;  ///< Of the own seat, as of `board`, if the server knows them.
};

/// Garbage on its way from one seat to another.
struct SeenAttack {
  std::size_t from = 0;
  std::size_t to = 0;
  int rows = 0;
  std::uint64_t number = 0;  ///< Rises through a match, from 1.
  Millis heard_at = 0;       ///< On the clock given to Session::update.
};

struct Table {
  std::string game_id;
  rules::SharedRuleset ruleset;
  std::vector<Seat> seats;
  std::optional<std::size_t> own_seat;
  std::optional<std::size_t> followed_seat;
  bool practice = false;
  std::uint32_t watchers = 0;
  /// It has a standing for each seat, and a tally for each or for none.
  std::optional<pb::Result> result;
  std::optional<pb::Saving> saving;
  /// How often this solo game had ended, and a server that crashed before saving it took it up again from its
  /// checkpoint.
  int lost_ends = 0;

  pb::RoomRules room_rules;
  std::optional<pb::Set> set;         ///< The score before this match. That after it is in the result.
  std::deque<SeenAttack> attacks;     ///< The latest 32, oldest first.
  std::optional<std::size_t> target;  ///< The seat that this player last chose.
};

struct ChatLine {
  std::string name;
  std::string text;
  bool announced = false;  ///< To the whole server, by this moderator or, with no name, by the operator.
};

struct RoomView {
  pb::Room state;
  std::uint32_t own_member = 0;  ///< 0 for a spectator.
  /// When `state.starts_in_ms` runs out, on the clock given to Session::update.
  std::optional<Millis> starts_at;
  std::deque<ChatLine> chat;  ///< The latest 100, oldest first, without those of muted names.

  [[nodiscard]] bool hosting() const { return own_member != 0 && own_member == state.host(); }
  /// Null for a spectator.
  [[nodiscard]] const pb::Room::Member* own() const {
    const auto found = std::ranges::find(state.members(), own_member, &pb::Room::Member::id);
    return found == state.members().end() ? nullptr : &*found;
  }
  /// The player cannot sit out then, and loses the set by leaving.
  [[nodiscard]] bool in_rated_set() const {
    return own_member != 0 && state.rated() && state.has_set() && !state.set().has_winner();
  }
  /// What others give to join it.
  [[nodiscard]] const std::string& code_or_name() const {
    return state.code().empty() ? state.name() : state.code();
  }
};

struct Download {
  std::string game_id;
  std::string bytes;  ///< For replay::from_file, once done.
  std::uint32_t total = 0;
  bool done = false;
};

struct NewCode {
  text::Code code;
  std::optional<Millis> expires_at;  ///< On the clock given to Session::update.
};

/// What the client is doing. Asking for an activity sets `activity` and clears the rest at once; the answers
/// fill it.
struct ActivityView {
  Activity activity = Activity::Idle;
  bool waiting = false;  ///< The server has taken a watch or a quick match, and has nothing to show yet.
  std::optional<Table> table;
  std::optional<RoomView> room;
  /// Whether a game that ended while the link was down was saved. Its table is gone.
  std::optional<pb::Saving> missed_saving;
};

/// All that a screen draws, but for the predicted board. Everything in it has been checked: enums are known
/// values, every mode has its ModeId, indexes are in range, and text is safe to show.
struct Model : ActivityView {
  [[nodiscard]] bool server_has(pb::Feature feature) const {
    return welcome && std::ranges::count(welcome->features(), feature) > 0;
  }

  LinkStatus link;
  /// Its `resumable` is cleared once a game or a room is asked for.
  std::optional<pb::Welcome> welcome;
  ServerModes modes;
  std::uint32_t online = 0;  ///< Connections to the server, this one included. 0 if it does not say.

  /// A request for another list clears the old one; a request for the same one leaves it until the answer.
  std::optional<pb::Top> top;
  std::optional<pb::Games> games;
  std::optional<pb::Rooms> rooms;
  std::optional<pb::Profile> profile;  ///< The page that was last asked for. Cleared by each request.
  /// What Session::request_best asked for, with an empty `game_id` if there is none. Cleared by each request.
  std::optional<pb::Best> best;
  std::optional<Download> download;  ///< Cleared if it is refused.
  std::optional<NewCode> new_code;   ///< Cleared when another is asked for.

  std::set<std::string> muted;

  pb::Rights rights;
  std::optional<pb::Refusal> mute;  ///< The reason and the end of `rights.muted`, once the server has said.
  std::string motd;
  /// While the server drains: when it stops at the latest, on the clock given to Session::update.
  std::optional<Millis> stops_at;
  std::optional<pb::Moderated> listed;  ///< A moderator's list, which is kept as `games` is.
  /// A Refusal, or else a Done for the last report or a Moderated for the last act. Cleared by each of them.
  std::optional<pb::ServerMessage> act_answer;
};

}  // namespace tenwide::client
