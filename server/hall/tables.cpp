#include "server/hall/tables.hpp"

#include <algorithm>
#include <utility>

#include "common/text/format.hpp"
#include "common/wire/room_rules.hpp"
#include "common/wire/values.hpp"

namespace tenwide::hall {
namespace {

Table* table_at(const std::unordered_map<std::string, Table*>& index, const std::string& key) {
  const auto found = index.find(key);
  return found == index.end() ? nullptr : found->second;
}

}  // namespace

rules::Seed Tables::new_seed() const {
  return wire::seed_from_bytes(context_.host.random_bytes(wire::kSeedBytes)).value();
}

Table& Tables::open(Setup setup, std::vector<Seat> seats, OnEnd on_end, std::optional<rules::Seed> seed) {
  ++context_.metrics.games_started;
  ++context_.metrics.games_started_by_mode[setup.ruleset->id.key];
  setup.game_id = text::to_hex(context_.host.random_bytes(wire::kGameIdBytes));
  setup.seed = seed ? *seed : new_seed();
  std::vector<rules::Entrant> entrants(seats.size());
  std::ranges::transform(seats, entrants.begin(), &Seat::entrant);
  rules::Match match(setup.ruleset, setup.seed, std::move(entrants), wire::garbage_rules(setup.room_rules));
  Table& table = reopen(std::move(setup), std::move(seats), std::move(match), std::move(on_end));
  context_.cluster->table_opened(table);
  return table;
}

Table& Tables::reopen(Setup setup, std::vector<Seat> seats, rules::Match match, OnEnd on_end) {
  if (++serials_ == 0) ++serials_;
  setup.serial = serials_;
  for (Seat& seat : seats) seat.epoch = context_.cluster->epoch_of(seat.name.key);
  auto& table = tables_[serials_] = std::make_unique<Table>(
      context_, std::move(setup), std::move(seats), std::move(match),
      [this](Table& changed, std::size_t seat) { update_list(changed, seat); },
      [this, on_end = std::move(on_end)](Table& ended) {
        results_.keep(ended);
        remove(ended);
        on_end(ended);
      });
  ++context_.metrics.tables_by_mode[table->setup().ruleset->id.key];
  results_.expect(table->setup().game_id);
  by_game_[table->setup().game_id] = table.get();
  if (!table->setup().listed || table->setup().abandoned) return *table;
  bring_followers(table->setup().game_id, *table);
  for (std::size_t seat = 0; seat < table->seats().size(); ++seat) update_list(*table, seat);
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

pb::Games Tables::list(std::size_t offset, std::size_t most, bool every_mode) const {
  const SortedList<ListedGame>& games = live_.list(every_mode);
  pb::Games list;
  list.set_offset(std::min(offset, games.size()));
  list.set_total(games.size());
  for (const ListedGame& game : games.page(offset, most)) {
    const Table& table = *tables_.at(game.serial);
    pb::Games::Entry& entry = *list.add_entries();
    entry.set_game_id(table.setup().game_id);
    entry.set_name(table.seats()[game.seat].name.shown);
    entry.set_bot(table.seats()[game.seat].bot);
    wire::write_mode(*table.setup().ruleset, entry);
    entry.set_lines(game.lines);
    entry.set_paused(table.paused());
    entry.set_watchers(table.watchers());
    entry.set_room(table.setup().room);
  }
  return list;
}

void Tables::follow(PeerId peer, const std::string& key) {
  followers_[key].insert(peer);
}

void Tables::unfollow(PeerId peer, const std::string& key) {
  const auto found = followers_.find(key);
  if (found == followers_.end()) return;
  found->second.erase(peer);
  if (found->second.empty()) followers_.erase(found);
}

void Tables::update_list(Table& table, std::size_t seat) {
  const rules::Board& board = table.match().board(seat);
  const auto lines = table.setup().listed && !table.setup().abandoned && !table.over() && !board.over()
                         ? std::optional(board.lines)
                         : std::nullopt;
  const auto before = std::exchange(table.seat(seat).listed_lines, lines);
  if (before == lines) return;
  const auto entry = [&](int count) {
    return ListedGame{count, table.setup().serial, static_cast<std::uint32_t>(seat)};
  };
  live_.change(*table.setup().ruleset, [&](SortedList<ListedGame>& games) {
    if (!lines) return games.erase(entry(*before));
    if (!before) return games.insert(entry(*lines));
    games.replace(entry(*before), entry(*lines));
  });
}

void Tables::drop(Table& table) {
  const std::string& game_id = table.setup().game_id;
  for (Peer* const peer : table.audience()) {
    auto* const watching = std::get_if<state::Watching>(&peer->state);
    if (watching != nullptr && watching->followed.empty()) follow(peer->id, watching->followed = game_id);
  }
  results_.let_go_of(game_id);
  remove(table);
  update_list(table, 0);
}

void Tables::remove(Table& table) {
  table.close();
  --context_.metrics.tables_by_mode[table.setup().ruleset->id.key];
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
    if (!peer.can_show(*table.setup().ruleset)) continue;
    if (peer.table != nullptr) peer.table->dismiss(peer);
    table.watch(peer);
  }
}

}  // namespace tenwide::hall
