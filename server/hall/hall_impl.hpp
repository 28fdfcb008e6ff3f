#pragma once

#include <memory>
#include <optional>
#include <string>

#include "server/hall/activities.hpp"
#include "server/hall/cluster/cluster_node.hpp"
#include "server/hall/code_maker.hpp"
#include "server/hall/hall.hpp"
#include "server/hall/handshake.hpp"
#include "server/hall/moderation.hpp"
#include "server/hall/profiles.hpp"
#include "server/hall/silent_links.hpp"

namespace tenwide::hall {

/// Owns the parts of the hall, and hands each message and event to the right one. hall_peers.cpp lets peers
/// in and times them out, and hall_requests.cpp serves their messages.
class Hall::Impl {
 public:
  Impl(Host& host, const GameLimits& limits, std::string name, const modes::Catalogue& modes,
       NodeHost* node_host);
  Impl(const Impl&) = delete;
  Impl& operator=(const Impl&) = delete;
  ~Impl() { context.ended.clear(); }

  /// Every call from the host starts here, when nothing that has ended can still be in use.
  Impl& at(Millis now) {
    context.now = now;
    context.serving = {};
    context.ended.clear();
    return *this;
  }

  void add_peer(PeerId id, Origin origin);

  void receive(PeerId id, const pb::ClientMessage& message);

  /// For a message that has been charged for already. Returns false if it is refused, which with `quietly`
  /// the peer is not told.
  bool dispatch(Peer& peer, const pb::ClientMessage& message, bool quietly);

  void take(const store::Claimed& claimed) { node ? node->complete(claimed) : admit(claimed); }
  void admit(const store::Claimed& claimed);
  void take(const store::CodeMade& answer) { code_maker_.answered(answer); }
  void take(const store::Checkpointed& answer) { checkpoints.answered(answer); }
  void take(const store::Recorded& answer) { results.answered(answer); }
  void take(const store::ResultFound& answer) { results.answered(answer); }
  void take(const store::TopFound& answer) { leaderboards.answered(answer); }
  void take(const store::ReplayFound& answer) { leaderboards.answered(answer); }
  void take(const store::BestFound& answer) { profiles_.answered(answer); }
  void take(const store::ProfileFound& answer) { profiles_.answered(answer); }
  void take(const store::CommunityState& community) { moderation_.enforce(community); }
  void take(const store::ActDone& answer) { moderation_.answered(answer); }
  void take(const store::Order& order) { moderation_.obey(order); }
  void take(const store::PlaceTaken& answer) { node.value().answered(answer); }
  void take(const store::NodeFound& answer) { node.value().answered(answer); }
  void take(const store::Abandoned& answer) { node.value().answered(answer); }
  void take(const store::Health& health) { context.metrics.storage_failing = health.failing; }
  void take(const store::AdminChanges& changes) {
    if (node) node->doubt_claims();
    results.erase_names(changes.erased_keys, [&] { moderation_.enforce(changes); });
    leaderboards.everything_changed();
  }

  void configure(const GameLimits& limits, const HallSettings& settings);

  [[nodiscard]] pb::Games games(std::size_t offset, std::size_t most, bool every_mode) {
    return node ? node->directory().games(offset, most, every_mode) : tables.list(offset, most, every_mode);
  }
  [[nodiscard]] pb::Rooms rooms(std::size_t offset, std::size_t most, bool every_mode) {
    return node ? node->directory().rooms(offset, most, every_mode) : lobby.list(offset, most, every_mode);
  }

  Cluster single_server;
  std::unique_ptr<GuestHost> guest_host;
  Context context;
  Leaderboards leaderboards{context};
  ResultSaver results{context, leaderboards};
  Tables tables{context, results};
  Checkpoints checkpoints{context, tables};
  SoloGames solo_games{context, tables, checkpoints};
  Lobby lobby{context, tables, results};
  Activities activities{context, leaderboards, results, tables, solo_games, lobby};
  Announcer announcer{context};
  std::optional<ClusterNode> node;

 private:
  template <typename Work>
  bool attempt(Peer& peer, const pb::ClientMessage& message, bool quietly, const Work& work);
  void serve_and_answer(Peer& peer, const pb::ClientMessage& message);
  void send_refusal(Peer& peer, const OpenRequest& request, const Refused& refused);
  void shake_hands(Peer& peer, const pb::ClientMessage& message);
  void welcome(Peer& peer, const store::Claimed& claimed = {});
  void charge(Peer& peer, const pb::ClientMessage& message) const;
  void serve(Peer& peer, const pb::ClientMessage& message);
  void play(const Peer& peer, const pb::Inputs& inputs);
  /// These can cross the end of a game on the wire, so with no table or no seat they just do nothing.
  static void serve_at_table(Peer& peer, const pb::ClientMessage& message);
  void sweep();

  Handshake handshake_{context};
  CodeMaker code_maker_{context};
  Profiles profiles_{context};
  Drain drain_{context, tables, lobby, announcer};
  Moderation moderation_{context, activities, lobby, announcer, drain_};
  SilentLinks silent_links_{context, activities};
  Timer sweep_timer_{context.timers, [this] { sweep(); }};
};

}  // namespace tenwide::hall
