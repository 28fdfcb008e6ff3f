#pragma once

#include <map>
#include <unordered_map>
#include <utility>

#include "proto/cluster.pb.h"
#include "server/hall/host.hpp"
#include "server/hall/node_host.hpp"

namespace tenwide::hall {

/// A node's Host. What the hall sends to a guest goes to the guest's entry node, and all else to the real
/// one.
class GuestHost final : public Host {
 public:
  /// A link, and the entry node's number for one client on it.
  using Channel = std::pair<LinkId, std::uint64_t>;
  struct Guest {
    Channel channel;
    pb::ConnectionId connection;
    pb::ToHost::Condition condition;
  };

  GuestHost(Host& host, NodeHost& node) : host_(host), node_(node) {}

  /// Returns its id, which is none that the real Host gives.
  PeerId add(Guest guest);
  void remove(PeerId peer);
  [[nodiscard]] Guest* find(PeerId peer);
  [[nodiscard]] const std::map<Channel, PeerId>& by_channel() const { return by_channel_; }
  /// Does nothing unless the peer is a guest.
  void tell_entry(PeerId peer, pb::ToEntry message);
  /// Every node gives the same for one client.
  [[nodiscard]] pb::ConnectionId connection_of(PeerId peer);

  void send(PeerId peer, const Frames& frames, Slot slot) override;
  void close(PeerId peer, std::string_view reason) override;
  Millis silent_for(PeerId peer) override;
  bool is_behind(PeerId peer) override;
  void ask_store(store::Request request) override { host_.ask_store(std::move(request)); }
  void ask_bot(BotQuestion question) override { host_.ask_bot(std::move(question)); }
  std::string random_bytes(std::size_t count) override { return host_.random_bytes(count); }
  std::int64_t unix_time() override { return host_.unix_time(); }
  std::string share_url() override { return host_.share_url(); }
  void log(std::string_view line) override { host_.log(line); }
  void drained() override { host_.drained(); }

 private:
  static constexpr PeerId kFirstGuest = PeerId{1} << 63U;

  Host& host_;
  NodeHost& node_;
  PeerId next_id_ = kFirstGuest;
  std::unordered_map<PeerId, Guest> guests_;
  std::map<Channel, PeerId> by_channel_;
};

}  // namespace tenwide::hall
