#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/base/millis.hpp"
#include "tests/server/simulation/faulty_database.hpp"

namespace tenwide::test {

/// Throws std::logic_error, which ends the run, unless the promise was kept.
void require(bool kept, std::string_view promise, std::string_view about = {});

/// How often each thing worth checking has happened, so that a run which met none of it can fail.
using Tally = std::map<std::string, int>;

/// Keeps its own account of every game, from what crosses the hall's edge, and holds the server to it.
class Auditor {
 public:
  Auditor(FaultyDatabase& database, Tally& tally) : database_(database), tally_(tally) {}

  void game_began(const std::string& game_id);
  void seed_drawn(const std::string& seed);
  /// The hall's list of live games, after each call to it.
  void observe(const pb::Games& live);
  void time_passed(Millis time);
  void store_asked(const store::Request& request);
  void store_served(std::span<const store::Request> requests, std::span<const store::StoreResponse> answers);

  void check_secrecy(std::string_view frames);
  void note_replay(const pb::ReplayPart& part);
  void check_saving(const pb::Saving& saving);
  void note_result(const pb::Result& result) { games_.at(result.game_id()).result = result; }
  /// A board is brought up to its trail only when there is a reason, such as an input.
  void check_clock(const std::string& game_id, const pb::Snapshot& own, bool brought_up);
  [[nodiscard]] bool running(const std::string& game_id) const;

  /// `whole` if the stop was orderly and the storage sound, so that nothing at all may be lost.
  void check_restart(bool whole, std::span<const store::Progress> unfinished, const pb::Games& offered);
  /// Once everyone has gone and the storage has been sound for a while.
  void check_ending();

 private:
  struct Game {
    std::vector<std::string> seed;  ///< Its spellings, once its result is on its way to the store.
    std::string solo_player;
    Millis unpaused = 0;
    bool paused = false;
    bool result_owed = false;  ///< The hall has undertaken to store it.
    bool told_not_kept = false;
    Millis sound_for = 0;  ///< How long it has run since the last fault of the storage or restart.
    std::optional<Millis> checkpoint;
    std::optional<pb::Result> result;
  };

  void check_offer(const std::string& game_id, const std::map<std::string, std::string>& offers, bool whole);

  FaultyDatabase& database_;
  Tally& tally_;
  std::map<std::string, Game> games_;
  std::set<std::string> live_;
  /// The latest seeds of no finished game. A room draws one before its match has an id, and may never use it.
  std::vector<std::vector<std::string>> secret_seeds_;
  std::set<std::string> may_return_;  // Games that have ended, though the disk does not know it yet.
};

}  // namespace tenwide::test
