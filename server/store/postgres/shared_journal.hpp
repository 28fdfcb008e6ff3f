#pragma once

#include "server/store/journal.hpp"

namespace tenwide::store {

/// The journal of a cluster: a row for each game, which only the node that holds the game can change.
class SharedJournal final : public Journal {
 public:
  SharedJournal(Database& database, NodeId node) : database_(database), node_(node) {}

  [[nodiscard]] bool may_hold(const std::string& /*game_id*/) const override { return true; }
  [[nodiscard]] Later<Entry> look_up(const std::string& game_id,
                                     std::span<const Epoch> epochs) const override;
  /// Only this node's.
  [[nodiscard]] std::vector<Progress> resumable() const override;
  [[nodiscard]] std::vector<Progress> games_of(RowId player) const override;

  void advance(const Progress& progress) override;
  void drop(const std::string& game_id) override;
  void erase_games_of(RowId player) override;

 private:
  Database& database_;
  NodeId node_;
};

/// Takes rows of game_id, checkpoint, events_end, the player's name if it may have changed, and the
/// milliseconds since the game was left. Each game comes with its state, or else all its events.
std::vector<Progress> games_in(Database& database, Rows rows);

}  // namespace tenwide::store
