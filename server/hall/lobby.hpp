#pragma once

#include <array>
#include <map>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "server/hall/list_by_release.hpp"
#include "server/hall/room.hpp"

namespace tenwide::hall {

/// Every room, and the queue for a quick match.
class Lobby {
 public:
  Lobby(Context& context, Tables& tables, ResultSaver& results);

  [[nodiscard]] std::size_t size() const { return public_.size() + by_code_.size(); }
  [[nodiscard]] pb::Rooms list(std::size_t offset, std::size_t most, bool every_mode) const;
  /// By a public room's name or any room's code.
  [[nodiscard]] Room* find(const text::Name& name) const;
  [[nodiscard]] std::vector<Room*> rooms() const;
  [[nodiscard]] Room* room_of(const std::string& key) const;

  /// Throws Refused unless such a room can be opened now.
  [[nodiscard]] RoomSettings checked(const Peer& peer, const pb::CreateRoom& request) const;
  /// The same, for a private room in which a bot is about to be seated.
  [[nodiscard]] RoomSettings bot_room(const Peer& peer) const;
  /// Throws Refused unless the server takes another room.
  void require_capacity() const;
  /// Someone must join it at once.
  Room& open(RoomSettings settings);

  /// Those who wait for a quick match, with or without a room from their last one.
  [[nodiscard]] const std::vector<Peer*>& queued() const { return queued_; }
  /// Those of them who can be given an opponent now.
  [[nodiscard]] std::vector<Peer*> waiters() const;
  [[nodiscard]] static bool is_waiting(const Peer& peer);
  /// Throws Refused if this server has no mode that is ranked by rating.
  [[nodiscard]] rules::SharedRuleset quick_match_rules() const;
  void queue(Peer& peer);
  void unqueue(const Peer& peer);

  void bot_answered(std::uint64_t request_id, std::span<const rules::Action> actions) const;

 private:
  using Rooms = std::map<std::string, std::unique_ptr<Room>>;

  struct Listing {
    std::size_t players = 0;
    const Room* room = nullptr;

    bool operator<(const Listing& other) const {
      if (players != other.players) return players > other.players;
      return room->settings().name.key < other.room->settings().name.key;
    }
  };

  /// What decides where a room is listed.
  struct Listed {
    std::size_t players = 0;
    rules::SharedRuleset ruleset;

    bool operator==(const Listed&) const = default;
  };

  void enqueue(Peer& peer);
  void pair_up();
  void open_quick_room(const std::array<Peer*, 2>& pair);
  void changed(const Room& room);
  void relist(const Room& room);
  void unlist(const Room& room);
  [[nodiscard]] std::string unused_code(std::string_view prefix) const;
  void closed(Room& room);

  Context& context_;
  RoomServices services_;
  Rooms public_;
  Rooms by_code_;
  ListByRelease<Listing> listed_;
  std::unordered_map<const Room*, Listed> listed_as_;
  std::vector<Peer*> queued_;  // The earliest first.
  Timer pairing_timer_;
};

}  // namespace tenwide::hall
