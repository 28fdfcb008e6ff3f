#pragma once

#include <set>
#include <string>
#include <unordered_map>

#include "server/hall/checkpoints.hpp"
#include "server/hall/tables.hpp"

namespace tenwide::hall {

/// Each name's solo game, and the wait for a player whose link has dropped.
class SoloGames {
 public:
  SoloGames(Context& context, Tables& tables, Checkpoints& checkpoints);

  [[nodiscard]] Table* find(const std::string& key) const;
  [[nodiscard]] std::size_t waiting() const { return waiting_.size(); }

  void start(Peer& peer, const rules::SharedRuleset& ruleset, bool countdown);
  /// These two return false if the events are damaged, or the mode is unknown.
  bool restore(const store::Progress& progress);
  /// Saves it as it stands, whatever its player is doing now.
  bool end_abandoned(const store::Progress& progress);
  /// It goes on on another node, and has no player here.
  void drop(Table& table);
  /// The table has lost its player: it is paused if it can be, and counts as it stands if they stay away.
  void wait_for_player(Table& table);
  void resume(Peer& peer);

 private:
  struct Entry {
    Table* table = nullptr;
    Millis given_up_at = 0;
  };

  Table* reopen(const store::Progress& progress, Setup setup, Tables::OnEnd on_end);
  void ended(const Table& table);
  void give_up_overdue();

  Context& context_;
  Tables& tables_;
  Checkpoints& checkpoints_;
  std::unordered_map<std::string, Entry> games_;
  std::set<std::pair<Millis, std::string>> waiting_;
  Timer timer_;
};

}  // namespace tenwide::hall
