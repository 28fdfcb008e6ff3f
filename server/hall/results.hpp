#pragma once

#include <deque>
#include <functional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "server/hall/leaderboards.hpp"
#include "server/hall/table.hpp"

namespace tenwide::hall {

/// Takes finished matches to the store, however long that takes, and tells their players how it went.
class ResultSaver {
 public:
  ResultSaver(Context& context, Leaderboards& leaderboards);

  /// Throws Refused while too many results wait for the store: a new game would only add to them.
  void require_capacity() const;
  [[nodiscard]] bool has_capacity() const;
  [[nodiscard]] std::size_t unsaved() const { return unsaved_.size(); }

  /// A match has begun. Whoever asks about it is told once it has ended.
  void expect(const std::string& game_id) { under_way_[game_id]; }
  void keep(const Table& table);
  /// Keeps these names out of every result that is not stored yet: those that wait, those of the games under
  /// way, and those that `expel` brings about. Whoever claims the names next is not affected.
  void erase_names(const std::vector<std::string>& keys, const std::function<void()>& expel);
  /// For a player who was away when the game ended.
  void tell_of(const Peer& peer, const std::string& game_id);
  void answered(const store::Recorded& recorded);
  void answered(const store::ResultFound& found);
  /// A game under way goes on on another node.
  void let_go_of(const std::string& game_id);
  /// The games whose Saving a peer has yet to hear.
  [[nodiscard]] std::vector<std::string> awaited_by(PeerId peer) const;
  /// The peers who wait to hear that a finished game is saved.
  [[nodiscard]] std::set<PeerId> awaiting_saving() const;
  /// Asks again for every result that is not known to be stored, those that the store has yet to answer too.
  void store_all();

 private:
  using Listeners = std::vector<PeerId>;
  struct UnderWay {
    Listeners listeners;
    std::vector<std::string> erased_keys;
  };
  struct Unsaved {
    store::Record record;
    Listeners listeners;
    bool refused = false;
  };
  struct ResultQuery {
    PeerId peer = 0;
    std::string game_id;
  };

  void listen(Listeners& listeners, PeerId peer) const;
  void ask_store_for(const Listeners& listeners, const std::string& game_id);
  void retry();
  void tell(PeerId listener, const store::Recorded& recorded, pb::Saving::State state) const;

  Context& context_;
  Leaderboards& leaderboards_;
  std::unordered_map<std::string, UnderWay> under_way_;
  std::vector<std::string> being_erased_;
  std::unordered_map<std::string, Unsaved> unsaved_;
  std::deque<std::string> refused_;
  std::unordered_map<store::RequestId, ResultQuery> queries_;
  std::vector<ResultQuery> unanswered_;
  Millis doubts_until_ = 0;  ///< That a game which the store does not know is lost.
  Timer retry_timer_;
};

}  // namespace tenwide::hall
