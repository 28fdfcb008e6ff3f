#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <variant>
#include <vector>

#include "common/rules/ruleset.hpp"
#include "common/text/code.hpp"
#include "common/text/name.hpp"
#include "proto/protocol.pb.h"
#include "proto/replay.pb.h"
#include "server/store/cluster_requests.hpp"
#include "server/store/community_requests.hpp"

/// What the store can be asked, and what it answers. There is no SQL here: the hall includes this.
namespace tenwide::store {

struct GivenCode {
  text::Code code;
  std::int64_t given_at = 0;  ///< Milliseconds since 1970.
};

/// Answered with Claimed.
struct Claim {
  RequestId request_id = 0;
  text::Name name;
  std::string secret;
  bool may_be_new = true;
  /// If it is this name's, the secret proves the name from now on. An invitation claims a new name instead,
  /// whatever `may_be_new` says, and no other code does.
  std::optional<GivenCode> code;
  rules::ModeId rated_mode;  ///< In which to look the player's rating up.
};

/// Spends nothing. Answered with Claimed: Known with the owner's name, Known with no name for an
/// invitation, or Taken for a wrong code.
struct FindCodeOwner {
  RequestId request_id = 0;
  GivenCode code;
};

struct Claimed {
  enum class Status { New, Known, Taken, Banned, NewRefused, Unavailable };

  RequestId request_id = 0;
  Status status = Status::Unavailable;
  std::string shown;  ///< With New and Known: the name as it was spelt when claimed.
  bool has_recovery_code = false;
  std::optional<int> rating;
  bool invited =
      false;  ///< The code is an invitation that can be used. With Taken or Banned it was not spent.
  bool old_invitation = false;  ///< The code was an invitation once, so it is no guess.
  bool proved = false;          ///< With Banned: the secret is the name's.
  Sanction ban;                 ///< With Banned.
  std::int64_t player = 0;      ///< With New and Known: the store's number for the name's owner.
  PlaceElsewhere place;         ///< With Known, in a cluster.
};

/// Answered with CodeMade. The secret is checked again, since the name may have changed hands meanwhile.
struct MakeCode {
  RequestId request_id = 0;
  text::Name name;
  std::string secret;
  pb::CodeKind kind = pb::CODE_PAIRING;
  text::Code code;
  std::int64_t made_at = 0;  ///< Milliseconds since 1970.
  std::optional<std::int64_t> expires_at;
};

struct CodeMade {
  enum class State { Made, NotHolder, Unavailable };

  RequestId request_id = 0;
  State status = State::Unavailable;
};

/// Stored in one transaction, and answered with Checkpointed. A game that is recorded already is skipped.
struct Checkpoint {
  RequestId request_id = 0;
  std::vector<Progress> games;
};

struct Checkpointed {
  RequestId request_id = 0;
  bool stored = false;
};

/// A finished match. Storing it also drops its checkpoints. Answered with Recorded; the hall asks again
/// after a failure, and asking again after a success changes nothing and gives the same answer.
struct Record {
  pb::Replay replay;  ///< A solo game's events start at `events_offset`; the checkpoints hold those before.
  std::uint32_t events_offset = 0;
  bool ranked = false;  ///< A solo game that enters its mode's leaderboards.
  bool rated = false;   ///< A match of two that moves their ratings.
  /// The seats of bots that the server ran. They belong to no player, whoever has claimed their names.
  std::vector<int> server_bots;
  /// The ids of the set's other matches, if this one is rated for all of them. The seats are the same.
  std::vector<std::string> earlier_games;
  bool unlisted = false;  ///< A match in a room with a code, which only its players' own profiles show.
  /// The keys of other names whose games count towards the player's previous best.
  std::vector<std::string> other_keys;
  std::vector<Epoch> epochs;  ///< Of its players' places. If one was taken by force, it is not stored.
};

struct RatingChange {
  int before = 0;
  int after = 0;
  bool provisional = false;
};

struct Recorded {
  std::string game_id;
  bool stored = false;
  std::uint32_t rank = 0;             ///< Among people's games or among bots' games; 0 if not ranked.
  std::vector<RatingChange> ratings;  ///< By seat, if it was rated.
  std::vector<pb::Flag> flags;        ///< By seat.
  std::vector<std::string> keys;      ///< By seat: the key of its player's name, or empty for a server's bot.
  bool rating_withheld = false;       ///< It would have been rated, but a seat was flagged.
  bool early_forfeit = false;         ///< It was rated, and given up so soon that the winner gained nothing.
  std::optional<pb::Best> previous_best;  ///< These two are as in pb::Saving.
  std::optional<std::int64_t> eighth_value;
  bool taken_over = false;  ///< By another node, so it is not stored and never will be.
};

/// Drops the checkpoints of a game that is not worth keeping. It has no answer.
struct Forget {
  std::string game_id;
};

/// What anyone who has a game's id may know of it.
struct GameSummary {
  rules::ModeId mode;
  pb::Result result;  ///< As it stands, if the game is under way.
  bool practice = false;

  // Of a finished game.
  std::optional<std::int64_t> finished_at_ms;
  bool has_replay = false;

  // Of one under way.
  std::string room;  ///< Only a public room's name.
  bool paused = false;
  std::size_t watchers = 0;
};

/// Answered with ResultFound, whose `stored` is false if there is no such finished game.
struct FindResult {
  RequestId request_id = 0;
  std::string game_id;
  bool with_summary = false;
  std::vector<std::string> other_keys;  ///< As in Record.
};

struct ResultFound {
  RequestId request_id = 0;
  Recorded result;
  bool unavailable = false;  ///< The database could not be read, so `result` says nothing.
  std::optional<GameSummary> summary;
  bool under_way = false;  ///< In a cluster: some node has the game, or its result, or it waits for one.
};

struct TopQuery {
  rules::SharedRuleset ruleset;
  pb::View view = pb::VIEW_GAMES;
  std::string player_key;  ///< If not empty, that player's own best, whatever the view.
  std::string season;      ///< Its name as CommunityState spells it, or empty for all time.

  std::strong_ordering operator<=>(const TopQuery& other) const {
    return std::tie(ruleset->id, view, player_key, season) <=>
           std::tie(other.ruleset->id, other.view, other.player_key, other.season);
  }
  bool operator==(const TopQuery& other) const { return std::is_eq(*this <=> other); }
};

/// The key of a player's name, and then those of any other names whose games count as theirs.
using PlayerKeys = std::vector<std::string>;

/// A part of a whole ranking.
struct TopPage {
  std::uint32_t limit = 0;
  std::optional<std::uint32_t> offset;  ///< Nothing for the page with the asker's place.
  PlayerKeys asker;
};

/// Answered with TopFound.
struct FindTop {
  RequestId request_id = 0;
  TopQuery query;
  std::optional<TopPage> page;  ///< Nothing for the top 8.
};

struct TopFound {
  RequestId request_id = 0;
  std::optional<pb::Top> top;  ///< Without its mode, view and player. Nothing if the store cannot be read.
};

/// Answered with BestFound.
struct FindBest {
  RequestId request_id = 0;
  PlayerKeys player;
  rules::ModeId mode;
  bool bot = false;
};

struct BestFound {
  RequestId request_id = 0;
  std::optional<pb::Best> best;  ///< Nothing if the store cannot be read.
};

/// Answered with ProfileFound. The last three are as in pb::ProfileRequest, but a mode with no key is all.
struct FindProfile {
  RequestId request_id = 0;
  PlayerKeys player;
  bool with_unlisted = false;
  rules::ModeId mode;
  std::uint64_t before = 0;
  std::uint32_t limit = 0;
};

struct ProfileFound {
  RequestId request_id = 0;
  bool unavailable = false;
  std::optional<pb::Profile> profile;  ///< Nothing if nobody has the name, or it is banned.
};

/// Answered with ReplayFound.
struct FindReplay {
  RequestId request_id = 0;
  std::string game_id;
  std::uint32_t offset = 0;
  std::uint32_t most = 0;
};

struct ReplayFound {
  enum class Outcome { Found, Missing, Unavailable };

  RequestId request_id = 0;
  Outcome outcome = Outcome::Unavailable;
  pb::ReplayPart part;
};

/// Unasked: an operator or a moderator has changed the database, so any leaderboard may differ.
struct AdminChanges {
  std::map<std::string, Sanction> banned;  ///< By the name's key.
  std::vector<std::string> released_keys;
  std::vector<std::string> recovered_keys;
  std::vector<std::string> erased_keys;
};

/// Unasked: writes have begun to fail, or work again.
struct Health {
  bool failing = false;
};

/// Requests take effect in the order that they were made, but a read may see a write that was asked just
/// after.
using Request = std::variant<Claim, FindCodeOwner, MakeCode, Checkpoint, Record, Forget, FindResult, FindTop,
                             FindReplay, FindBest, FindProfile, DoAct, FileReport, AnswerOrder, TakePlace,
                             FindNode, HoldingChange, FindAbandoned>;
using StoreResponse = std::variant<Claimed, CodeMade, Checkpointed, Recorded, ResultFound, TopFound,
                                   ReplayFound, BestFound, ProfileFound, AdminChanges, Health, CommunityState,
                                   ActDone, Order, PlaceTaken, NodeFound, Abandoned>;

}  // namespace tenwide::store
