#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <unordered_map>

#include "server/hall/list_by_release.hpp"
#include "server/hall/results.hpp"
#include "server/hall/table.hpp"

namespace tenwide::hall {

/// Every match under way, and who follows which player from one to the next.
class Tables {
 public:
  using OnEnd = std::function<void(Table&)>;

  Tables(Context& context, ResultSaver& results) : context_(context), results_(results) {}

  [[nodiscard]] rules::Seed new_seed() const;
  /// Starts a match with a new id, and a new seed unless one is given. When it ends it is saved, and then
  /// goes to `on_end`.
  Table& open(Setup setup, std::vector<Seat> seats, OnEnd on_end, std::optional<rules::Seed> seed = {});
  /// The same for a match that has begun already.
  Table& reopen(Setup setup, std::vector<Seat> seats, rules::Match match, OnEnd on_end);
  /// Lets go of a solo game that goes on on another node. Its watchers follow it there.
  void drop(Table& table);
  /// So that a client which moves between nodes does not get one serial twice in a row.
  void number_from(std::uint32_t serial) { serials_ = serial; }

  [[nodiscard]] const std::map<std::uint32_t, std::unique_ptr<Table>>& by_serial() const { return tables_; }
  /// An unlisted table too: only those in its room are told its id, which cannot be guessed.
  [[nodiscard]] Table* find_game(const std::string& game_id) const;
  /// Nothing for an unlisted table.
  [[nodiscard]] Table* find_player(const std::string& key) const;
  [[nodiscard]] pb::Games list(std::size_t offset, std::size_t most, bool every_mode) const;

  void follow(PeerId peer, const std::string& key);
  void unfollow(PeerId peer, const std::string& key);
  [[nodiscard]] const std::unordered_map<std::string, std::set<PeerId>>& followers() const {
    return followers_;
  }

 private:
  struct ListedGame {
    int lines = 0;
    std::uint32_t serial = 0;
    std::uint32_t seat = 0;

    bool operator<(const ListedGame& other) const {
      return std::tuple(other.lines, serial, seat) < std::tuple(lines, other.serial, other.seat);
    }
  };

  void update_list(Table& table, std::size_t seat);
  void remove(Table& table);
  void bring_followers(const std::string& key, Table& table);

  Context& context_;
  ResultSaver& results_;
  std::uint32_t serials_ = 0;
  std::map<std::uint32_t, std::unique_ptr<Table>> tables_;
  std::unordered_map<std::string, Table*> by_game_;
  std::unordered_map<std::string, Table*> by_player_;
  std::unordered_map<std::string, std::set<PeerId>> followers_;
  ListByRelease<ListedGame> live_;
};

}  // namespace tenwide::hall
