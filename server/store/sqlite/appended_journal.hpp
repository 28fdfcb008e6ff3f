#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "proto/journal.pb.h"
#include "server/store/journal.hpp"

namespace tenwide::store {

/// The journal of a database that has one server. A whole transaction's changes are appended as one row, so a
/// batch of thousands costs a few dozen pages. Memory holds each game's latest events, its tail; a full tail
/// is moved into an indexed chunk. Once the rows are mostly stale, they are replaced with the tails.
class AppendedJournal final : public Journal {
 public:
  /// Throws DatabaseError if the rows cannot be understood.
  explicit AppendedJournal(Database& database);

  [[nodiscard]] bool may_hold(const std::string& game_id) const override { return games_.contains(game_id); }
  [[nodiscard]] Later<Entry> look_up(const std::string& game_id,
                                     std::span<const Epoch> epochs) const override;
  [[nodiscard]] std::vector<Progress> resumable() const override;
  [[nodiscard]] std::vector<Progress> games_of(RowId player) const override;

  void advance(const Progress& progress) override;
  void drop(const std::string& game_id) override;
  /// Rewrites the rows at once, since they also name the players of games that have ended.
  void erase_games_of(RowId player) override;
  void flush() override;

 private:
  struct LiveGame {
    std::uint64_t order = 0;  ///< The rows keep it as the order of their Begin entries.
    RowId player = 0;
    std::string name;
    rules::ModeId mode;
    rules::Seed seed;
    bool bot = false;
    bool practice = false;
    std::uint32_t ack = 0;
    Millis time = 0;
    std::size_t bytes_in_chunks = 0;
    std::string tail;
    std::string state;
  };

  using Games = std::unordered_map<std::string, LiveGame>;

  [[nodiscard]] std::string events_of(const std::string& game_id) const;
  [[nodiscard]] std::vector<const Games::value_type*> oldest_first() const;
  LiveGame* begin_game(const Progress& progress);
  void move_tail_to_chunk(const std::string& game_id, LiveGame& game, std::size_t start);
  void note_beginning(const std::string& game_id, const LiveGame& game);
  void note_advance(const std::string& game_id, const LiveGame& game, std::size_t kept);
  void read_row(std::string_view bytes);
  [[nodiscard]] bool apply(const pb::JournalEntry& entry);
  void append(const std::string& game_id, pb::JournalEntry entry);
  void write_row();
  void compact();

  Database& database_;
  Games games_;
  std::uint64_t games_begun_ = 0;
  std::string unwritten_;
  std::size_t written_bytes_ = 0;
};

}  // namespace tenwide::store
