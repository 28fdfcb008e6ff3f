#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>

#include "server/hall/cluster/node_requests.hpp"
#include "server/hall/cluster/places.hpp"
#include "server/hall/cluster/relays.hpp"

namespace tenwide::hall {

/// Finds the node that must serve a request for an activity, and brings here what the request needs.
/// Meanwhile the peer's later messages wait, in order.
class Router {
 public:
  Router(const HallParts& hall, Places& places, Relays& relays, NodeRequests& requests)
      : hall_(hall), places_(places), relays_(relays), requests_(requests) {}

  /// Whether the message is to be served later, or by another node.
  bool takes(Peer& peer, const pb::ClientMessage& message);

  /// As in Cluster.
  void look_for_room(Peer& peer, const std::string& key, bool to_create);
  bool look_for_game(Peer& peer, const std::string& key, const std::string& game_id);
  void reserve_room(Peer& peer, RoomSettings& settings);
  void take_place(Peer& peer, const pb::Resume* resume);
  void end_relay(Peer& peer);
  void forget(const Peer& peer);

  /// Serves a guest's request, and gives its entry node the verdict.
  void begin_for_guest(Peer& guest, const pb::ToHost::Begin& begin);
  /// Makes a request that the client did not, to bring it to what it waits for. It is not told if that fails.
  /// With no `node`, the request goes wherever it leads.
  void move(Peer& peer, const std::optional<store::NodeAddress>& node, const pb::ToHost::Begin& begin);

 private:
  struct Pending {
    Pending(Router& router, const Peer& owner, pb::ToHost::Begin request);

    PeerId peer;
    pb::ToHost::Begin begin;
    Millis deadline;
    bool unasked = false;
    bool waiting = false;
    std::deque<pb::ClientMessage> later;

    // What has been found out so far.
    std::optional<Refused> refusal;
    std::set<std::string> nowhere;
    std::string room_code;
    bool nothing_to_resume = false;
    bool game_waits = false;
    PeerId opponent = 0;
    Timer retry_timer;
  };

  Pending* pending_of(const Peer& peer) const;
  Pending& open(const Peer& peer, const pb::ToHost::Begin& begin);
  /// The caller begins what the request must wait for, and throws Postponed.
  Pending& postpone(const Peer& peer);
  /// The same, for what needs the database. Throws Refused if the request cannot succeed.
  Pending& postpone_for_store(const Peer& peer);
  /// A callback that does nothing if the request has ended by then.
  template <typename Step>
  auto then(Pending& pending, Step step);
  void look_for(Peer& peer, const store::FindNode& request);
  void ask_owner(Pending& pending, const store::NodeAddress& owner);
  void take_owners_answer(Pending& pending, const store::NodeAddress& owner,
                          const pb::ToEntry::PlaceAnswer& answer);
  void relay(Pending& pending, const store::NodeAddress& node);
  void refuse(Pending& pending, const Refused& refused);
  void refuse_for_store(Pending& pending);
  void serve_again(Pending& pending);
  void finish(PeerId id, bool accepted);
  /// Returns false if the request names one who is no longer waiting.
  bool find_opponent(Pending& pending) const;
  void set_opponent_aside(const Pending& pending, bool aside) const;

  const HallParts& hall_;
  Places& places_;
  Relays& relays_;
  NodeRequests& requests_;
  std::unordered_map<PeerId, std::shared_ptr<Pending>> pending_;
  const pb::ClientMessage* serving_ = nullptr;
};

}  // namespace tenwide::hall
