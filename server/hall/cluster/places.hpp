#pragma once

#include <functional>
#include <set>
#include <string>
#include <unordered_map>

#include "server/hall/cluster/hall_parts.hpp"

namespace tenwide::hall {

/// The places and the rooms' keys that this node holds in the database. A name keeps its place here while it
/// is connected, so that its next game need not wait for the database.
class Places {
 public:
  explicit Places(const HallParts& hall) : hall_(hall) {}

  /// 0 unless it is held.
  [[nodiscard]] store::Epoch epoch_of(const std::string& key) const;
  [[nodiscard]] bool is_taking(const std::string& key) const { return taking_.contains(key); }
  [[nodiscard]] bool holds_room(const std::string& key) const { return rooms_.contains(key); }

  /// Any game that comes with the place is restored before `done` hears.
  void take(const text::Name& name, bool resuming, std::function<void(const store::PlaceTaken&)> done);
  /// A parked room is opened before `done` hears.
  void find(store::FindNode request, std::function<void(const store::NodeFound&)> done);
  void answered(const store::PlaceTaken& taken);
  void answered(const store::NodeFound& found);
  void answered(const store::Abandoned& abandoned);

  /// For another node.
  pb::ToEntry::PlaceAnswer answer(const pb::ToHost::PlaceRequest& request);
  /// Leaves the game for any node, and frees its place. It must have no player.
  void hand_over(Table& table);
  void free(const std::string& key);
  /// Another node has taken it by force, so what was under way here ends.
  void lose(store::Epoch epoch);

  void room_opened(const std::string& key);
  void room_closed(const std::string& key);
  /// Tells those who left their activity here for one on another node, and never arrived there.
  void check_displaced();
  /// Frees what is no longer used.
  void sweep();

 private:
  struct Taking {
    std::string key;
    std::function<void(const store::PlaceTaken&)> done;
  };
  struct Finding {
    std::string key;
    std::function<void(const store::NodeFound&)> done;
  };
  struct Displaced {
    Millis until = 0;  ///< It may be idle for so long.
    bool storage_failed = false;
  };

  void tell_displaced(Peer& peer, bool storage_failed) const;
  void keep(const std::string& key, pb::ToEntry::PlaceAnswer& answer) const;
  void give_up(const Peer& asker, const pb::ToHost::PlaceRequest& request);
  void hand_over(const Peer& asker, const std::string& game_id, pb::ToEntry::PlaceAnswer& answer);
  void open_parked(const store::NodeFound& found);
  void drop_damaged(const store::Progress& game) const;
  void change(decltype(store::HoldingChange::change) change) const;

  const HallParts& hall_;
  std::unordered_map<std::string, store::Epoch> epochs_;
  std::set<std::string> taking_;
  std::set<std::string> rooms_;
  std::unordered_map<PeerId, Displaced> displaced_;
  std::unordered_map<store::RequestId, Taking> takings_;
  std::unordered_map<store::RequestId, Finding> findings_;
};

}  // namespace tenwide::hall
