#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "common/base/token_bucket.hpp"
#include "common/text/name.hpp"
#include "common/wire/ruleset.hpp"
#include "server/hall/hall.hpp"

namespace tenwide::hall {

class Room;
class Table;

/// What a connection is doing. Solo and Watching last beyond their game's end, until the next request.
namespace state {
struct Greeting {};
struct Claiming {
  std::vector<pb::ClientMessage> early;  ///< What came while its name was being checked.
};
struct Idle {};
struct Solo {};
struct Queued {};
struct Watching {
  std::string followed;  ///< The key of a name, or the id of a game that has moved, or else empty.
};
struct InRoom {
  Room* room = nullptr;
};
/// Its activity is on another node.
struct Relayed {
  std::uint64_t channel = 0;
};
}  // namespace state

using PeerState = std::variant<state::Greeting, state::Claiming, state::Idle, state::Solo, state::Queued,
                               state::Watching, state::InRoom, state::Relayed>;

struct PeerRights {
  bool moderator = false;
  bool chat_off = false;
  bool muted = false;

  bool operator==(const PeerRights&) const = default;
};

/// One connection. Whatever points to a peer lets go of it in Activities::forget.
struct Peer {
  template <typename State>
  [[nodiscard]] bool is() const {
    return std::holds_alternative<State>(state);
  }
  [[nodiscard]] bool welcomed() const { return !is<state::Greeting>() && !is<state::Claiming>(); }
  /// Not while it is claiming the name, when it may be a new owner.
  [[nodiscard]] bool has_name(const std::string& key) const { return welcomed() && name && name->key == key; }
  [[nodiscard]] Room* room() const {
    return is<state::InRoom>() ? std::get<state::InRoom>(state).room : nullptr;
  }
  [[nodiscard]] bool can_show(const rules::Ruleset& ruleset) const {
    return takes_rulesets || wire::mode_number(ruleset) != pb::MODE_OTHER;
  }
  /// Empty without a name.
  [[nodiscard]] store::PlayerKeys own_keys() const {
    store::PlayerKeys keys = other_keys;
    if (name) keys.insert(keys.begin(), name->key);
    return keys;
  }

  PeerId id = 0;
  Origin origin;
  PeerState state;
  std::optional<text::Name> name;
  std::string secret;                   ///< With which it proved its name.
  std::vector<std::string> other_keys;  ///< Of other names whose games count as its own.
  bool bot = false;
  Millis trail = 0;
  bool takes_rulesets = false;  ///< If not, it knows only the four modes of release 1.0.
  bool takes_codes = false;
  bool takes_room_rules = false;
  bool takes_profiles = false;
  bool takes_moderation = false;
  bool takes_seasons = false;
  bool takes_board_changes = false;
  bool guest = false;      ///< Another node has its connection, and relays it here.
  bool set_aside = false;  ///< In the queue, for an opponent who is coming from another node.
  bool chatted_motd = false;
  PeerRights told_rights;
  std::optional<int> rating;  ///< In the mode of quick matches, as of its claim or its last rated match.
  Millis queued_at = 0;

  Millis connected_at = 0;
  Millis heard_at = 0;
  Millis probed_at = 0;   ///< When it was last sent its own board or a probe.
  int silent_checks = 0;  ///< In a row.
  TokenBucket inputs;
  TokenBucket requests;
  TokenBucket excess_requests;
  TokenBucket chats;
  TokenBucket new_codes;
  TokenBucket reports;

  // Kept by the table that it plays at or watches.
  Table* table = nullptr;
  std::optional<std::size_t> seat;  ///< If it plays there.
  std::size_t audience_index = 0;
  std::optional<std::size_t> focus;
  bool has_all_changes = false;  ///< It has had every BoardChanges since one that began afresh.
};

}  // namespace tenwide::hall
