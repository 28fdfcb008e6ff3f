#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "server/store/database.hpp"
#include "server/store/requests.hpp"

namespace tenwide::store {

/// The checkpoints of the games under way. It may run ahead of the transaction, so after a rollback open
/// another.
class Journal {
 public:
  struct Entry {
    std::optional<RowId> player;  ///< Who had the name when the game began.
    std::string events;
    bool taken_over = false;  ///< By another node, so that this one may not store its result.
  };

  virtual ~Journal() = default;

  /// False only if it is sure that there is nothing to drop.
  [[nodiscard]] virtual bool may_hold(const std::string& game_id) const = 0;
  /// `epochs` are those of the places under which the game was played.
  [[nodiscard]] virtual Later<Entry> look_up(const std::string& game_id,
                                             std::span<const Epoch> epochs) const = 0;
  /// In the order that they began, each with its state or else all its events.
  [[nodiscard]] virtual std::vector<Progress> resumable() const = 0;
  /// Without their events.
  [[nodiscard]] virtual std::vector<Progress> games_of(RowId player) const = 0;

  /// Does nothing for a game that has a result, or if events before the offset are missing.
  virtual void advance(const Progress& progress) = 0;
  virtual void drop(const std::string& game_id) = 0;
  virtual void erase_games_of(RowId player) = 0;
  /// Call it before each commit.
  virtual void flush() {}
};

/// Of rows of start and events, in order. A chunk replaces whatever the one before holds from its start on.
inline std::string joined_chunks(Rows chunks) {
  std::string events;
  while (chunks.next() && static_cast<std::size_t>(chunks.integer(0)) <= events.size()) {
    events.resize(chunks.integer(0));
    events += chunks.bytes(1);
  }
  return events;
}

}  // namespace tenwide::store
