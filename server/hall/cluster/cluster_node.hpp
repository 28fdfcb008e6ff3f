#pragma once

#include "server/hall/cluster/directory.hpp"
#include "server/hall/cluster/guests.hpp"

namespace tenwide::hall {

/// Makes a hall one node of a cluster. It owns the parts in this folder, and hands each event to the right
/// one.
class ClusterNode final : public Cluster {
 public:
  explicit ClusterNode(HallParts hall);

  [[nodiscard]] const Directory& directory();
  [[nodiscard]] ClusterMetrics metrics() const;

  /// Whether the message is to be served later, or by another node.
  bool takes(Peer& peer, const pb::ClientMessage& message) { return router_.takes(peer, message); }
  /// Finds out what the name can resume, and then has the hall admit it.
  void complete(store::Claimed claimed);
  /// A ban or the like has come, which claims that are not complete may have missed.
  void doubt_claims() { ++admin_changes_; }
  template <typename Answer>
  void answered(const Answer& answer) {
    places_.answered(answer);
  }

  /// As in Hall.
  void nodes_seen(const store::NodesSeen& seen);
  void from_host(const pb::ToEntry& message);
  void host_lost(store::NodeId node);
  void from_entry(LinkId link, const pb::ToHost& message);
  void entry_lost(LinkId link) { guests_.lost(link); }
  /// Leaves the rooms for other nodes, and returns the refusal for the peers that remain.
  Refused shut_down();

  [[nodiscard]] bool has_nodes() const override { return true; }
  void look_for_room(Peer& peer, const std::string& key, bool to_create) override {
    router_.look_for_room(peer, key, to_create);
  }
  bool look_for_game(Peer& peer, const std::string& key, const std::string& game_id) override {
    return router_.look_for_game(peer, key, game_id);
  }
  void reserve_room(Peer& peer, RoomSettings& settings) override { router_.reserve_room(peer, settings); }
  void take_place(Peer& peer, const pb::Resume* resume) override { router_.take_place(peer, resume); }
  void end_relay(Peer& peer) override { router_.end_relay(peer); }
  [[nodiscard]] store::Epoch epoch_of(const std::string& key) const override { return places_.epoch_of(key); }
  void table_opened(const Table& table) override;
  void room_opened(const std::string& key) override { places_.room_opened(key); }
  void room_closed(const std::string& key) override;
  void disconnect(Peer& peer, bool leaves) override;
  [[nodiscard]] std::size_t online(std::size_t peers) const override;
  [[nodiscard]] std::set<std::string> codes_of_rooms_called(const text::Name& name) const override {
    return directory_.codes_of_rooms_called(name);
  }
  void act_elsewhere(const pb::Moderate& act, const std::string& moderator, std::uint32_t most_rows,
                     const OnActed& done) override;
  bool begin_drain() override;
  void hand_over() override;

 private:
  void beat();
  void send_followers_on();
  void send_waiters_on();

  HallParts hall_;
  Directory directory_{hall_.context, hall_.host.node()};
  NodeRequests requests_{hall_};
  Places places_{hall_};
  Relays relays_{hall_};
  Router router_{hall_, places_, relays_, requests_};
  Guests guests_{hall_, router_};
  std::optional<std::string> last_listing_;
  Millis next_listing_ = 0;
  bool lists_closed_room_ = false;
  Millis next_sweep_ = 0;
  std::optional<Millis> seen_at_;
  Millis steady_since_ = 0;  ///< Since then, its heartbeats have had no long break.
  std::uint64_t admin_changes_ = 0;
  Timer beat_timer_{hall_.context.timers, [this] { beat(); }};
};

}  // namespace tenwide::hall
