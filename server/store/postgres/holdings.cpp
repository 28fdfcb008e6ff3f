#include "server/store/postgres/holdings.hpp"

#include "common/wire/frame.hpp"
#include "proto/cluster.pb.h"
#include "server/store/postgres/shared_journal.hpp"

namespace tenwide::store {
namespace {

/// Its members come back within seconds, or not at all.
constexpr std::int64_t kParkedRoomMs = 60'000;
constexpr int kMostAbandonedAtOnce = 500;

/// From the first two columns of a row.
std::optional<NodeAddress> live_node_in(const Rows& row) {
  return row.null(0) ? std::nullopt : std::optional(NodeAddress{row.integer(0), row.bytes(1)});
}

struct HoldingLocks {
  Locks& locks;

  void operator()(const holding::FreePlace& place) const { locks.players.push_back(place.key); }
  void operator()(const holding::HandOver& /*game*/) const {}
  void operator()(const holding::BeginMatch& /*match*/) const {}
  void operator()(const holding::OpenRoom& room) const { locks.words.push_back(room.key); }
  void operator()(const holding::CloseRoom& room) const { locks.words.push_back(room.key); }
  void operator()(const holding::ParkRoom& room) const {
    locks.words.push_back(room.key);
    locks.players.insert(locks.players.end(), room.members.begin(), room.members.end());
  }
};

struct HoldingWriter {
  Database& database;
  Journal& journal;
  NodeId node;

  void operator()(const holding::FreePlace& place) const {
    database.run("DELETE FROM places WHERE key = ? AND node = ?", place.key, node);
  }
  void operator()(const holding::HandOver& game) const {
    if (game.last_checkpoint) journal.advance(*game.last_checkpoint);
    database.run("UPDATE live_games SET node = NULL, left_at = now() WHERE game_id = ? AND node = ?",
                 game.game_id, node);
  }
  void operator()(const holding::BeginMatch& match) const {
    database.run(
        "INSERT INTO live_games (game_id, node) SELECT ?1, ?2 WHERE NOT EXISTS (SELECT 1 FROM games"
        " WHERE game_id = ?1) ON CONFLICT DO NOTHING",
        match.game_id, node);
  }
  void operator()(const holding::OpenRoom& room) const {
    database.run("INSERT INTO rooms (key, node) VALUES (?, ?) ON CONFLICT DO NOTHING", room.key, node);
  }
  void operator()(const holding::CloseRoom& room) const {
    database.run("DELETE FROM rooms WHERE key = ? AND node = ?", room.key, node);
  }
  void operator()(const holding::ParkRoom& room) const {
    for (const std::string& member : room.members) {
      database.run(
          "UPDATE places SET node = NULL, room = ?3, left_at = now() WHERE key = ?1 AND node = ?2"
          " AND EXISTS (SELECT 1 FROM rooms WHERE key = ?3 AND node = ?2)",
          member, node, room.key);
    }
    database.run(
        "UPDATE rooms SET node = NULL, parked = ?, resumable = ?, left_at = now() WHERE key = ? AND node = ?",
        Blob{room.room}, Blob{room.resumable.SerializeAsString()}, room.key, node);
  }
};

}  // namespace

void Holdings::add_locks(const Request& request, Locks& locks) {
  if (const auto* const take = std::get_if<TakePlace>(&request)) locks.players.push_back(take->name.key);
  if (const auto* const find = std::get_if<FindNode>(&request)) locks.words.push_back(find->key);
  if (const auto* const held = std::get_if<HoldingChange>(&request))
    std::visit(HoldingLocks{locks}, held->change);
}

Rows Holdings::place_row(const std::string& key) {
  return database_.query(
      "SELECT id, address, resumable, rooms.key, places.node FROM places"
      " LEFT JOIN live_nodes ON id = places.node AND id != ?"
      " LEFT JOIN rooms ON rooms.key = room AND rooms.node IS NULL WHERE places.key = ?",
      node_, key);
}

Later<PlaceElsewhere> Holdings::place_of(const std::string& key) {
  Rows place = place_row(key);
  Rows game = database_.query(
      "SELECT game_id, checkpoint FROM live_games WHERE player = (SELECT id FROM players WHERE key = ?1)"
      " AND node IS DISTINCT FROM ?2 AND NOT EXISTS (SELECT 1 FROM live_nodes WHERE live_nodes.id = node)"
      " ORDER BY +id DESC LIMIT 1",
      key, node_);
  return [place, game]() mutable {
    PlaceElsewhere found;
    if (place.next()) {
      found.owner = live_node_in(place);
      if (!place.null(2) && !wire::parse(found.resumable.emplace(), place.bytes(2))) found.resumable.reset();
    }
    pb::StoredGame stored;
    if (!found.resumable && game.next() && wire::parse(stored, game.bytes(1))) {
      found.resumable.emplace().set_game_id(game.bytes(0));
      found.resumable->set_lines(stored.lines());
      *found.resumable->mutable_mode_id() = stored.mode();
    }
    return found;
  };
}

bool Holdings::is_under_way(const std::string& game_id) {
  // A match ends with its node.
  return database_
      .number(
          "SELECT 1 FROM live_games WHERE game_id = ? AND (checkpoint IS NOT NULL"
          " OR EXISTS (SELECT 1 FROM live_nodes WHERE live_nodes.id = node))",
          game_id)
      .has_value();
}

std::optional<NodeFound> Holdings::look_for(const FindNode& request) {
  // The third column says whether it waits for a node.
  const char* sql =
      "SELECT id, address, node IS NULL FROM rooms LEFT JOIN live_nodes ON id = node AND id != ?"
      " WHERE key = ?";
  if (request.of == FindNode::Of::Player)
    sql = "SELECT id, address, FALSE FROM places JOIN live_nodes ON id = node AND id != ? WHERE key = ?";
  if (request.of == FindNode::Of::Game) {
    sql =
        "SELECT live.id, address, checkpoint IS NOT NULL FROM live_games"
        " LEFT JOIN live_nodes live ON live.id = node AND live.id != ? WHERE game_id = ?";
  }
  Rows row = database_.query(sql, node_, request.key);
  const bool found = row.next();
  if (found && !row.null(0)) return NodeFound{.request_id = request.request_id, .node = live_node_in(row)};
  const bool waits = found && row.flag(2);
  if (request.of != FindNode::Of::Room)
    return NodeFound{.request_id = request.request_id, .game_waits = waits};
  if (request.take || waits) return std::nullopt;
  return NodeFound{request.request_id};
}

NodeFound Holdings::find(const FindNode& request) {
  if (std::optional<NodeFound> found = look_for(request)) return *std::move(found);
  NodeFound found{.request_id = request.request_id, .taken = true};
  Rows parked = database_.query("DELETE FROM rooms WHERE key = ? RETURNING parked, resumable", request.key);
  database_.run("INSERT INTO rooms (key, node) VALUES (?, ?)", request.key, node_);
  if (!parked.next() || parked.null(0)) {
    undoing_.push_back({holding::CloseRoom{request.key}});
    return found;
  }
  found.parked_room = parked.bytes(0);
  holding::ParkRoom again{request.key, found.parked_room};
  static_cast<void>(wire::parse(again.resumable, parked.bytes(1)));
  Rows members = database_.query(
      "UPDATE places SET node = ?, epoch = nextval('epochs'), room = NULL, left_at = NULL"
      " WHERE room = ? AND node IS NULL RETURNING key, epoch",
      node_, request.key);
  while (members.next()) {
    found.places[members.bytes(0)] = members.integer(1);
    again.members.push_back(members.bytes(0));
  }
  undoing_.push_back({std::move(again)});
  return found;
}

PlaceTaken Holdings::take(const TakePlace& request) {
  const std::string& key = request.name.key;
  PlaceTaken taken{request.request_id};
  // Locked, since a room that is taken brings its members' places along.
  database_.run("SELECT 1 FROM places WHERE key = ? FOR UPDATE", key);
  Rows place = place_row(key);
  NodeId dead_owner = 0;
  if (place.next()) {
    taken.owner = live_node_in(place);
    if (request.resuming) taken.parked_room = place.bytes(3);
    if (taken.owner || !taken.parked_room.empty()) return taken;
    dead_owner = place.integer(4);
  }
  database_.run(
      "INSERT INTO revoked_epochs (epoch, node) SELECT epoch, node FROM places WHERE key = ? AND node != ?",
      key, node_);
  Rows epoch = database_.query(
      "INSERT INTO places VALUES (?, ?, nextval('epochs')) ON CONFLICT (key) DO UPDATE"
      " SET node = excluded.node, epoch = excluded.epoch, room = NULL, left_at = NULL RETURNING epoch",
      key, node_);
  undoing_.push_back({holding::FreePlace{key}});
  // The owner loses its game with its place, even if it has renewed its lease since that was read.
  taken.games = took(database_.query(
      "WITH taken AS (UPDATE live_games SET node = ?2"
      "  WHERE player = (SELECT id FROM players WHERE key = ?1) AND node IS DISTINCT FROM ?2"
      "  AND (node = ?4 OR NOT EXISTS (SELECT 1 FROM live_nodes WHERE live_nodes.id = node)) RETURNING *)"
      " SELECT game_id, checkpoint, events_end, ?3, round(1000 * extract(epoch FROM now() - left_at))"
      " FROM taken ORDER BY id",
      key, node_, request.name.shown, dead_owner));
  taken.epoch = epoch.number().value();
  return taken;
}

void Holdings::apply(const HoldingChange& request, Journal& journal) {
  std::visit(HoldingWriter{database_, journal, node_}, request.change);
}

Abandoned Holdings::find(const FindAbandoned& request) {
  database_.run("DELETE FROM revoked_epochs WHERE at < now() - interval '30 days'");
  database_.run("DELETE FROM rooms WHERE node IS NULL AND left_at < now() - ? * interval '1 ms'",
                kParkedRoomMs);
  database_.run("DELETE FROM places WHERE node IS NULL AND left_at < now() - ? * interval '1 ms'",
                kParkedRoomMs);
  const Rows long_gone = database_.query(
      "DELETE FROM nodes WHERE id IN (SELECT id FROM nodes"
      " WHERE id != ? AND lease_until < now() - ? * interval '1 ms' FOR UPDATE SKIP LOCKED) RETURNING id",
      node_, request.wait_ms);
  for (const NodeId node : first_column(long_gone)) clear_after(node);
  return {
      took(database_.query("UPDATE live_games SET node = ?, left_at = NULL WHERE game_id IN (SELECT game_id"
                           " FROM live_games WHERE node IS NULL AND left_at < now() - ? * interval '1 ms'"
                           " LIMIT ? FOR UPDATE SKIP LOCKED)"
                           " RETURNING game_id, checkpoint, events_end, NULL, 0",
                           node_, request.wait_ms, kMostAbandonedAtOnce))};
}

void Holdings::clear_after(NodeId node) {
  database_.run(
      "WITH lost AS (DELETE FROM places WHERE node = ? RETURNING epoch, node)"
      " INSERT INTO revoked_epochs (epoch, node) SELECT * FROM lost",
      node);
  database_.run("DELETE FROM rooms WHERE node = ?", node);
  database_.run("DELETE FROM listings WHERE node = ?", node);
  database_.run("DELETE FROM orders WHERE node = ?", node);
  database_.run("DELETE FROM live_games WHERE node = ? AND checkpoint IS NULL", node);
  database_.run("UPDATE live_games SET node = NULL, left_at = 'epoch' WHERE node = ?", node);
}

std::vector<Progress> Holdings::took(Rows games) {
  std::vector<Progress> taken = games_in(database_, std::move(games));
  for (const Progress& game : taken) undoing_.push_back({holding::HandOver{game.game_id}});
  return taken;
}

}  // namespace tenwide::store
