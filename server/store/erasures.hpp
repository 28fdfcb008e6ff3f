#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "server/store/database.hpp"
#include "server/store/journal.hpp"
#include "server/store/requests.hpp"

namespace tenwide::store {

/// The row of `amendments` that tells of an erasure. Its subject is the player's id, since the name must be
/// gone.
inline constexpr std::string_view kEraseCommand = "erase";

/// A running server's knowledge of erased names, which is only in memory. It keeps games that were on their
/// way to the store from bringing a name back, or from going to its next owner.
class Erasures {
 public:
  explicit Erasures(Database& database) : database_(database) {}

  /// What is in the database by now is not news.
  void start();
  /// Call it for each name that the hall may get to know, since an erasure gives only the player's id.
  void note_name(RowId player, const std::string& key) { key_of_.try_emplace(player, key); }
  /// Call it before each write, under the lock. It resets a journal that an erasure has changed on disk.
  void catch_up(std::unique_ptr<Journal>& journal);
  /// For AdminChanges.
  [[nodiscard]] std::vector<std::string> take_keys() { return std::exchange(untold_, {}); }

  [[nodiscard]] bool covers(const Progress& game) const;
  /// Nothing if it names no erased player.
  [[nodiscard]] std::optional<Record> without_erased_names(const Record& record) const;

 private:
  void note_erasure(RowId player, const std::string& key);
  [[nodiscard]] bool covers(const std::string& game_id, const std::string& key, std::int64_t start) const;

  Database& database_;
  RowId last_amendment_ = 0;
  std::unordered_map<RowId, std::string> key_of_;
  std::set<std::string> erased_keys_;
  std::set<std::string> erased_games_;
  std::vector<std::string> untold_;
};

/// Whether erasures have left it with no player's seat.
bool is_wholly_erased(const Record& record);

}  // namespace tenwide::store
