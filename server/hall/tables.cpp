#include "server/hall/tables.hpp"

#include <algorithm>
#include <tuple>

#include "common/text/format.hpp"
#include "common/wire/values.hpp"

namespace tenwide::hall {
namespace {

Table* table_at(const std::unordered_map<std::string, Table*>& index, const std::string& key) {
  const auto found = index.find(key);
  return found == index.end() ? nullptr : found->second;
}

}  // namespace

Table& Tables::open(Setup setup, std::vector<Seat> seats, OnEnd on_end) {
  ++context_.figures.games_started;
  setup.game_id = text::to_hex(context_.host.random_bytes(wire::kGameIdBytes));
  setup.seed = wire::seed_from_bytes(context_.host.random_bytes(wire::kSeedBytes)).value();
  rules::Match match(setup.mode, setup.seed, seats.size());
  return reopen(std::move(setup), std::move(seats), std::move(match), std::move(on_end));
}

Table& Tables::reopen(Setup setup, std::vector<Seat> seats, rules::Match match, OnEnd on_end) {
  if (++serials_ == 0) ++serials_;
  setup.serial = serials_;
  auto& table = tables_[serials_] =
      std::make_unique<Table>(context_, std::move(setup), std::move(seats), std::move(match),
                              [this, on_end = std::move(on_end)](Table& ended) {
                                end(ended);
                                on_end(ended);
                              });
  if (!table->setup().listed) return *table;
  by_game_[table->setup().game_id] = table.get();
  for (const Seat& seat : table->seats()) {
    if (seat.name.key.empty()) continue;
    by_player_[seat.name.key] = table.get();
    bring_followers(seat.name.key, *table);
  }
  return *table;
}

Table* Tables::find_game(const std::string& game_id) const {
  return table_at(by_game_, game_id);
}

Table* Tables::find_player(const std::string& key) const {
  return table_at(by_player_, key);
}

pb::Games Tables::list(std::size_t offset, std::size_t most) const {
  struct Live {
    int lines;
    std::uint32_t serial;
    std::size_t seat;
    const Table* table;
  };
  std::vector<Live> games;
  for (const auto& [game_id, table] : by_game_) {
    for (std::size_t seat = 0; seat < table->seats().size(); ++seat) {
      const rules::Board& board = table->match().board(seat);
      if (!board.over()) games.push_back({board.lines, table->setup().serial, seat, table});
    }
  }
  const std::size_t first = std::min(offset, games.size());
  const std::size_t last = first + std::min(most, games.size() - first);
  std::ranges::partial_sort(games, games.begin() + static_cast<std::ptrdiff_t>(last), {},
                            [](const Live& game) { return std::tuple(-game.lines, game.serial, game.seat); });

  pb::Games list;
  list.set_offset(first);
  list.set_total(games.size());
  for (const Live& game : std::span(games).subspan(first, last - first)) {
    pb::Games::Entry& entry = *list.add_entries();
    entry.set_game_id(game.table->setup().game_id);
    entry.set_name(game.table->seats()[game.seat].name.shown);
    entry.set_bot(game.table->seats()[game.seat].bot);
    entry.set_mode(wire::to_wire(game.table->setup().mode));
    entry.set_lines(game.lines);
    entry.set_paused(game.table->paused());
    entry.set_watchers(game.table->watchers());
    entry.set_room(game.table->setup().room);
  }
  return list;
}

void Tables::follow(Peer& peer, const std::string& key) {
  peer.following = key;
  followers_[key].insert(peer.id);
}

void Tables::unfollow(Peer& peer) {
  const auto found = followers_.find(peer.following);
  if (found == followers_.end()) return;
  found->second.erase(peer.id);
  if (found->second.empty()) followers_.erase(found);
  peer.following.clear();
}

void Tables::end(Table& table) {
  archive_.keep(table);
  table.close();
  by_game_.erase(table.setup().game_id);
  for (const Seat& seat : table.seats()) {
    // A player who left a room's match may be at another table by now.
    if (find_player(seat.name.key) == &table) by_player_.erase(seat.name.key);
  }
  context_.ended.push_back(std::move(tables_.extract(table.setup().serial).mapped()));
}

void Tables::bring_followers(const std::string& key, Table& table) {
  const auto found = followers_.find(key);
  if (found == followers_.end()) return;
  for (const PeerId id : found->second) {
    Peer& peer = context_.peers.at(id);
    if (peer.table != nullptr) peer.table->dismiss(peer);
    table.watch(peer);
  }
}

}  // namespace tenwide::hall
