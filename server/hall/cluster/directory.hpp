#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "proto/cluster.pb.h"
#include "server/hall/context.hpp"

namespace tenwide::hall {

/// The live nodes, and the games and rooms of all of them, as they last said. Listings are read only when
/// someone asks.
class Directory {
 public:
  struct LiveNode {
    store::NodeAddress node;
    pb::NodeStatus status;
  };
  struct Changes {
    bool results = false;  ///< Another node has stored a ranked result.
    bool node_gone = false;
  };

  Directory(const Context& context, store::NodeId own) : context_(context), own_(own) {}

  Changes update(const store::NodesSeen& seen);
  void set_listing(store::NodeId node, std::string listing);

  [[nodiscard]] const std::map<store::NodeId, LiveNode>& others() const { return others_; }
  [[nodiscard]] std::size_t online_elsewhere() const { return online_elsewhere_; }

  [[nodiscard]] pb::Games games(std::size_t offset, std::size_t most, bool every_mode) const;
  [[nodiscard]] pb::Rooms rooms(std::size_t offset, std::size_t most, bool every_mode) const;
  /// These three leave out this node's own, which the hall knows better.
  [[nodiscard]] std::optional<store::GameSummary> game(const std::string& game_id) const;
  [[nodiscard]] bool has_game_for(const Peer& watcher, const std::string& key_or_game_id) const;
  [[nodiscard]] std::set<std::string> codes_of_rooms_called(const text::Name& name) const;

 private:
  struct NodeListing {
    std::string unread;
    std::shared_ptr<pb::Listing> read;
  };
  struct ListedSeat {
    const pb::Listing::Game* game = nullptr;
    int seat = 0;
  };
  /// In the order of the lists.
  struct Lists {
    std::vector<ListedSeat> games;
    std::vector<const pb::Rooms::Entry*> rooms;
  };
  struct Index {
    std::map<store::NodeId, std::shared_ptr<const pb::Listing>> listings;  ///< Which the rest points into.
    Lists every_mode;
    Lists numbered;  ///< What release 1.0 can show.
    std::unordered_map<std::string_view, const pb::Listing::Game*>
        elsewhere;  ///< By id, and by players' keys.
  };

  const Index& index() const;
  void add_to_index(store::NodeId node, const pb::Listing& listing) const;

  const Context& context_;
  store::NodeId own_;
  std::map<store::NodeId, LiveNode> others_;
  std::size_t online_elsewhere_ = 0;
  mutable std::map<store::NodeId, NodeListing> listings_;
  mutable Index index_;
  mutable bool index_is_stale_ = false;
  mutable Millis next_indexing_ = 0;
};

}  // namespace tenwide::hall
