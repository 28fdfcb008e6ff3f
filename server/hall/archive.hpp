#pragma once

#include <deque>
#include <string>
#include <unordered_map>
#include <vector>

#include "server/hall/leaderboards.hpp"
#include "server/hall/table.hpp"

namespace tenwide::hall {

/// Takes finished matches to the store, however long that takes, and tells their players how it went.
class Archive {
 public:
  Archive(Context& context, Leaderboards& leaderboards);

  /// Throws Refused while too many results wait for the store: a new game would only add to them.
  void require_room() const;
  [[nodiscard]] bool has_room() const;
  [[nodiscard]] std::size_t unsaved() const { return unsaved_.size(); }

  void keep(const Table& table);
  /// For a player who was away when the game ended.
  void tell_of(const Peer& peer, const std::string& game_id);
  void answered(const store::Recorded& recorded);
  void answered(const store::ResultFound& found);
  /// Asks again for up to `most` of the results that the store has refused.
  void retry(std::size_t most);

 private:
  struct Listener {
    PeerId peer = 0;
    std::optional<std::size_t> seat;
  };
  struct Unsaved {
    store::Record record;
    std::vector<Listener> listeners;
    bool refused = false;
  };

  void tell(const Listener& listener, const store::Recorded& recorded, pb::Saving::State state) const;

  Context& context_;
  Leaderboards& leaderboards_;
  std::unordered_map<std::string, Unsaved> unsaved_;
  std::deque<std::string> refused_;
  std::unordered_map<store::Ticket, PeerId> enquiries_;
  Alarm retry_alarm_;
};

}  // namespace tenwide::hall
