#include "server/store/erasures.hpp"

#include <algorithm>
#include <cstdlib>

#include "common/wire/erased_name.hpp"
#include "server/store/players.hpp"
#include "server/store/results.hpp"

namespace tenwide::store {

void Erasures::start() {
  last_amendment_ = database_.number("SELECT max(id) FROM amendments").value_or(0);
}

void Erasures::catch_up(std::unique_ptr<Journal>& journal) {
  bool journal_is_stale = false;
  Rows rows = database_.query("SELECT id, command, subject FROM amendments WHERE id > ? ORDER BY id",
                              last_amendment_);
  for (; rows.next(); last_amendment_ = rows.integer(0)) {
    if (rows.bytes(1) != kEraseCommand) continue;
    const RowId player = std::strtoll(rows.bytes(2).c_str(), nullptr, 10);
    // A game that a restart brought back may be all that this server has seen of the name.
    for (const Progress& game : journal ? journal->games_of(player) : std::vector<Progress>()) {
      erased_games_.insert(game.game_id);
      if (!game.name.key.empty()) key_of_.try_emplace(player, game.name.key);
    }
    if (const auto known = key_of_.extract(player)) note_erasure(player, known.mapped());
    journal_is_stale = true;
  }
  if (journal_is_stale) journal.reset();
}

void Erasures::note_erasure(RowId player, const std::string& key) {
  erased_keys_.insert(key);
  // The name may have been released before, and be someone else's by now.
  const auto is_later_holder = [&](const auto& other) { return other.first > player && other.second == key; };
  if (std::ranges::none_of(key_of_, is_later_holder)) untold_.push_back(key);
}

bool Erasures::covers(const std::string& game_id, const std::string& key, std::int64_t start) const {
  if (!erased_keys_.contains(key)) return false;
  const auto holder = holder_at(database_, key, start);
  return erased_games_.contains(game_id) || !holder ||
         database_.number("SELECT claimed_at_ms FROM players WHERE id = ?", holder->id) > start;
}

bool Erasures::covers(const Progress& game) const {
  // Later checkpoints are of a game that the journal has taken, or else has nothing to add them to.
  return game.events.offset == 0 &&
         covers(game.game_id, game.name.key, present_time() - game.time + kClockLeadMs);
}

std::optional<Record> Erasures::without_erased_names(const Record& record) const {
  std::optional<Record> changed;
  for (int seat = 0; !erased_keys_.empty() && seat < record.replay.seats_size(); ++seat) {
    const auto name = text::parse_name(record.replay.seats(seat).standing().name());
    if (!name || std::ranges::count(record.server_bots, seat) > 0 ||
        !covers(record.replay.game_id(), name->key, start_of(record.replay))) {
      continue;
    }
    if (!changed) changed = record;
    changed->replay.mutable_seats(seat)->mutable_standing()->set_name(std::string(wire::kErasedName));
    changed->server_bots.push_back(seat);
  }
  return changed;
}

bool is_wholly_erased(const Record& record) {
  const auto& seats = record.replay.seats();
  return std::ssize(record.server_bots) == seats.size() && std::ranges::any_of(seats, [](const auto& seat) {
           return seat.standing().name() == wire::kErasedName;
         });
}

}  // namespace tenwide::store
