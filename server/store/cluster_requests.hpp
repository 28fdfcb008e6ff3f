#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "server/store/community_requests.hpp"
#include "server/store/progress.hpp"

/// The part of requests.hpp that only a node of a cluster asks: which node holds each place, room and game.
/// The messages of cluster.proto travel here as bytes, so that few files need their header.
namespace tenwide::store {

/// One run of one node. None is used twice, and 0 is none.
using NodeId = std::int64_t;

struct NodeAddress {
  NodeId id = 0;
  std::string address;  ///< Where other nodes reach it.
};

/// What a name has under way, unless it is on the node that asks.
struct PlaceElsewhere {
  std::optional<NodeAddress> owner;  ///< A live node holds its place.
  std::optional<pb::Resumable>
      resumable;  ///< Or else a game or a room waits in the database. It has no `mode`.
};

/// Takes a name's place, unless a live node holds it. Answered with PlaceTaken.
struct TakePlace {
  RequestId request_id = 0;
  text::Name name;
  bool resuming = false;  ///< A place in a parked room is then left as it is.
};

/// It has at most one of the first three, and with none the database is unavailable.
struct PlaceTaken {
  RequestId request_id = 0;
  Epoch epoch = 0;
  std::optional<NodeAddress> owner;
  std::string parked_room;
  std::vector<Progress> games;  ///< That came with the place, the oldest first.
};

/// Answered with NodeFound. A parked room is always taken.
struct FindNode {
  enum class Of : std::uint8_t { Room, Player, Game };

  RequestId request_id = 0;
  Of of = Of::Room;
  std::string key;    ///< Or a game's id.
  bool take = false;  ///< A room's key that no live node holds.
};

struct NodeFound {
  RequestId request_id = 0;
  bool unavailable = false;
  std::optional<NodeAddress> node;  ///< A live one, and not the asker.
  bool game_waits = false;          ///< With no node: it is a solo game that its player may yet resume.
  bool taken = false;
  std::string parked_room;              ///< A pb::ParkedRoom, if that is what was taken.
  std::map<std::string, Epoch> places;  ///< Of its members, but for those who have gone elsewhere.
};

/// Each does nothing to what another node holds.
namespace holding {
struct FreePlace {
  std::string key;
};
/// Leaves a solo game for any node.
struct HandOver {
  std::string game_id;
  std::optional<Progress> last_checkpoint;
};
struct BeginMatch {
  std::string game_id;
};
struct OpenRoom {
  std::string key;
};
struct CloseRoom {
  std::string key;
};
/// Leaves a room for any node, with its members' places.
struct ParkRoom {
  std::string key;
  std::string room;  ///< A pb::ParkedRoom.
  std::vector<std::string> members;
  pb::Resumable resumable;
};
}  // namespace holding

/// It has no answer. If it cannot be written, it is tried again before whatever is asked later.
struct HoldingChange {
  std::variant<holding::FreePlace, holding::HandOver, holding::BeginMatch, holding::OpenRoom,
               holding::CloseRoom, holding::ParkRoom>
      change;
};

/// Clears away what nodes have left for longer than this. Answered with Abandoned, if it finds solo games.
struct FindAbandoned {
  std::int64_t wait_ms = 0;
};

/// The asker holds these games now, and must end them.
struct Abandoned {
  std::vector<Progress> games;
};

/// What a node tells the others as it renews its lease.
struct Heartbeat {
  std::string status;                  ///< A pb::NodeStatus.
  std::optional<std::string> listing;  ///< A pb::Listing, unless the last one stands.
};

/// The answer to a Heartbeat.
struct NodesSeen {
  struct Other {
    NodeAddress node;
    std::string listen;
    Heartbeat heartbeat;
  };

  std::vector<Other> others;
  std::vector<Epoch> revoked;  ///< Of places that others have taken from this node by force.
};

}  // namespace tenwide::store
