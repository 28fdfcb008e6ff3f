#pragma once

#include <functional>
#include <string>
#include <unordered_map>

#include "server/hall/activities.hpp"
#include "server/hall/drain.hpp"

namespace tenwide::hall {

/// Does the acts of moderators and the operator that concern the running server, passes the others and
/// players' reports to the store, and enforces what the store then says.
class Moderation {
 public:
  Moderation(Context& context, Activities& activities, Lobby& lobby, Announcer& announcer, Drain& drain)
      : context_(context), activities_(activities), lobby_(lobby), announcer_(announcer), drain_(drain) {}

  /// Both throw Refused.
  void ask(const Peer& peer, const pb::Moderate& act);
  void ask(Peer& peer, const pb::Report& report);

  void answered(const store::ActDone& done);
  void obey(const store::Order& order);
  /// An act on this node's own connections and rooms. `moderator` is empty for the operator.
  pb::ServerMessage do_here(const pb::Moderate& act, const std::string& moderator, std::uint32_t most_rows);
  void enforce(const store::CommunityState& community);
  void enforce(const store::AdminChanges& changes);

 private:
  struct Entry {
    OpenRequest request;
    std::string done_already;  ///< For the log, if the store cannot record a live act.
  };

  using Done = std::function<void(const pb::ServerMessage&)>;

  /// On every node. `done` gets a Moderated or a Refusal.
  void do_everywhere(pb::Moderate act, const std::string& moderator, const Done& done);
  std::size_t kick(const pb::Moderate& act);
  [[nodiscard]] std::string room_called(const text::Name& name) const;
  void require_allowed(const pb::Moderate& act) const;
  void require_store_capacity() const;
  /// Kicks the name's connections, and ends what it has under way.
  std::size_t expel(const std::string& key, const Refused& refused);

  Context& context_;
  Activities& activities_;
  Lobby& lobby_;
  Announcer& announcer_;
  Drain& drain_;
  std::unordered_map<store::RequestId, Entry> unanswered_;
};

}  // namespace tenwide::hall
