#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "server/store/database.hpp"
#include "server/store/journal.hpp"

namespace tenwide::store {

/// Which node holds each place, room and game, as one node reads and changes it. What it changes needs a
/// transaction with the locks that `add_locks` names.
class Holdings {
 public:
  Holdings(Database& database, NodeId node) : database_(database), node_(node) {}

  static void add_locks(const Request& request, Locks& locks);

  Later<PlaceElsewhere> place_of(const std::string& key);
  bool is_under_way(const std::string& game_id);
  /// Takes nothing. Gives nothing if there is something to take.
  std::optional<NodeFound> look_for(const FindNode& request);

  PlaceTaken take(const TakePlace& request);
  NodeFound find(const FindNode& request);
  void apply(const HoldingChange& request, Journal& journal);
  Abandoned find(const FindAbandoned& request);

  /// What gives back all that has been taken since the last call. A commit whose answer is lost may have
  /// worked.
  std::vector<HoldingChange> take_undoing() { return std::exchange(undoing_, {}); }

 private:
  /// Its live owner's id and address; its parked room's resumable and key; and its node, live or not.
  Rows place_row(const std::string& key);
  std::vector<Progress> took(Rows games);
  void clear_after(NodeId node);

  Database& database_;
  NodeId node_;
  std::vector<HoldingChange> undoing_;
};

}  // namespace tenwide::store
