#pragma once

#include <exception>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "server/hall/peer.hpp"

namespace tenwide::hall {

class Table;
struct RoomSettings;

/// Thrown by the handler of a request, before it has changed anything, when the database or another node must
/// answer first. The request is then served again from its start, or else by that node.
class Postponed : public std::exception {};

/// What the parts of a hall ask about the other nodes of a cluster. These answers are a single server's, and
/// cluster/cluster_node.hpp has a node's.
class Cluster {
 public:
  /// With each other node's Moderated or Refusal.
  using OnActed = std::function<void(std::vector<pb::ServerMessage>)>;

  virtual ~Cluster() = default;

  [[nodiscard]] virtual bool has_nodes() const { return false; }

  // Each of these five throws Postponed or Refused, unless the request can go on here.
  /// For a room that is not here.
  virtual void look_for_room(Peer& /*peer*/, const std::string& /*key*/, bool /*to_create*/) {}
  /// For a player or a game that is not here. The key is empty for a game. Returns whether that game is
  /// between two nodes.
  virtual bool look_for_game(Peer& /*peer*/, const std::string& /*key*/, const std::string& /*game_id*/) {
    return false;
  }
  /// It may give the room another code.
  virtual void reserve_room(Peer& /*peer*/, RoomSettings& /*settings*/) {}
  /// Brings the name's place here. With `resume` it may leave it, if it has nothing to resume.
  virtual void take_place(Peer& /*peer*/, const pb::Resume* /*resume*/) {}
  /// Ends what the peer is doing on another node.
  virtual void end_relay(Peer& /*peer*/) {}

  [[nodiscard]] virtual store::Epoch epoch_of(const std::string& /*key*/) const { return 0; }
  virtual void table_opened(const Table& /*table*/) {}
  virtual void room_opened(const std::string& /*key*/) {}
  virtual void room_closed(const std::string& /*key*/) {}
  /// With `leaves`, its place on another node is not kept.
  virtual void disconnect(Peer& /*peer*/, bool /*leaves*/) {}

  /// Connections to the whole service, given this node's.
  [[nodiscard]] virtual std::size_t online(std::size_t peers) const { return peers; }
  /// The keys of the other nodes' rooms that have this name.
  [[nodiscard]] virtual std::set<std::string> codes_of_rooms_called(const text::Name& /*name*/) const {
    return {};
  }
  virtual void act_elsewhere(const pb::Moderate& /*act*/, const std::string& /*moderator*/,
                             std::uint32_t /*most_rows*/, const OnActed& done) {
    done({});
  }

  /// Whether other nodes are there to take this one's players.
  virtual bool begin_drain() { return false; }
  /// During such a drain: sends away whoever and whatever can go now.
  virtual void hand_over() {}
};

}  // namespace tenwide::hall
