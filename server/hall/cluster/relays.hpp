#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "server/hall/cluster/hall_parts.hpp"

namespace tenwide::hall {

/// The entry node's end of relaying: its own peers whose activity is on another node, their host.
class Relays {
 public:
  explicit Relays(const HallParts& hall) : hall_(hall) {}

  [[nodiscard]] std::size_t size() const { return channels_.size(); }
  /// 0 unless the peer is relayed.
  [[nodiscard]] store::NodeId host_of(const Peer& peer) const;
  /// The peer that is relayed on a channel, or null.
  [[nodiscard]] Peer* peer_on(std::uint64_t channel) const;
  /// Where the name was a guest when its connection dropped, for when the database cannot say.
  [[nodiscard]] std::optional<store::NodeAddress> last_host_of(const std::string& key) const;

  /// Has `node` serve a request that starts an activity. Only if it accepts does the peer leave what it was
  /// doing. `done` is called unless the peer has gone by then. With `quietly`, the peer does not hear of a
  /// failure.
  void begin(Peer& peer, const store::NodeAddress& node, const pb::ToHost::Begin& request, bool quietly,
             std::function<void()> done);
  /// Returns false if the message is for this node to serve. Throws Refused.
  bool forward(Peer& peer, const pb::ClientMessage& message);
  /// The peer leaves its activity. `done` is called once it has been sent all that came of that.
  void end(Peer& peer, std::function<void()> done);
  void disconnect(Peer& peer, bool leaves);

  void from_host(const pb::ToEntry& message);
  void lost(store::NodeId node);
  /// Tells the hosts whose clients' links have gone silent or fallen behind.
  void report_conditions();
  void forget_old_hosts();

 private:
  struct Relay {
    /// A new channel is Tried until its host accepts and the peer's previous activity is over.
    enum class State : std::uint8_t { Tried, Current, Closing };

    PeerId peer = 0;
    store::NodeAddress node;
    State state = State::Tried;
    bool quiet = false;
    std::vector<pb::ToEntry::Frames> held;
    std::function<void()> done;
    bool troubled = false;
  };
  struct LastHost {
    store::NodeAddress node;
    Millis until = 0;
  };

  std::uint64_t open(const Peer& peer, const store::NodeAddress& node);
  void send(std::uint64_t id, pb::ToHost& message) const;
  void close(std::uint64_t id, bool leaves);
  void deliver(PeerId peer, const pb::ToEntry::Frames& frames) const;
  void take_verdict(std::uint64_t id, bool accepted);
  void make_current(std::uint64_t id);
  void closed(std::uint64_t id, const pb::ToEntry::Closed& how);

  const HallParts& hall_;
  std::map<std::uint64_t, Relay> channels_;
  std::set<std::pair<PeerId, std::uint64_t>> by_peer_;
  std::map<std::string, LastHost> last_hosts_;
};

}  // namespace tenwide::hall
