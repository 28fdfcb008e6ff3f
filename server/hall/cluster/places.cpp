#include "server/hall/cluster/places.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "common/wire/frame.hpp"
#include "common/wire/ruleset.hpp"

namespace tenwide::hall {

store::Epoch Places::epoch_of(const std::string& key) const {
  const auto found = epochs_.find(key);
  return found == epochs_.end() ? 0 : found->second;
}

void Places::take(const text::Name& name, bool resuming, std::function<void(const store::PlaceTaken&)> done) {
  taking_.insert(name.key);
  takings_[++hall_.context.last_request_id] = {name.key, std::move(done)};
  hall_.context.host.ask_store(store::TakePlace{hall_.context.last_request_id, name, resuming});
}

void Places::answered(const store::PlaceTaken& taken) {
  const auto entry = takings_.extract(taken.request_id);
  if (entry.empty()) return;
  const auto& [key, done] = entry.mapped();
  taking_.erase(key);
  if (taken.epoch != 0) epochs_[key] = taken.epoch;
  for (const store::Progress& game : taken.games) {
    if (!hall_.solo_games.restore(game)) drop_damaged(game);
  }
  done(taken);
}

void Places::find(store::FindNode request, std::function<void(const store::NodeFound&)> done) {
  request.request_id = ++hall_.context.last_request_id;
  findings_[request.request_id] = {request.key, std::move(done)};
  hall_.context.host.ask_store(std::move(request));
}

void Places::answered(const store::NodeFound& found) {
  const auto entry = findings_.extract(found.request_id);
  if (entry.empty()) return;
  if (found.taken) rooms_.insert(entry.mapped().key);
  if (!found.parked_room.empty()) open_parked(found);
  entry.mapped().done(found);
}

void Places::open_parked(const store::NodeFound& found) try {
  for (const auto& [key, epoch] : found.places) epochs_[key] = epoch;
  pb::ParkedRoom parked;
  if (!wire::parse(parked, found.parked_room)) parked.Clear();
  const pb::Room& room = parked.room();
  RoomSettings settings{
      .name = checked_name(room.name()), .code = room.code(), .quick = room.quick(), .rated = room.rated()};
  settings.take_rules(hall_.context, wire::read_mode(room), room.rules(), room.capacity());
  if (hall_.lobby.find({.key = settings.key()}) != nullptr) return;
  hall_.lobby.open(std::move(settings)).take_up(parked, [&](const std::string& key) {
    return found.places.contains(key) && !hall_.activities.resumable(key);
  });
} catch (const Refused& refused) {
  hall_.context.host.log(std::string("dropping a room that another node left: ") + refused.what());
}

void Places::answered(const store::Abandoned& abandoned) {
  for (const store::Progress& game : abandoned.games) {
    if (hall_.tables.find_game(game.game_id) == nullptr && !hall_.solo_games.end_abandoned(game))
      drop_damaged(game);
  }
}

void Places::drop_damaged(const store::Progress& game) const {
  hall_.context.host.log("dropping the unfinished game " + game.game_id +
                         ": it is damaged, or this node lacks its mode");
  hall_.context.host.ask_store(store::Forget{game.game_id});
}

pb::ToEntry::PlaceAnswer Places::answer(const pb::ToHost::PlaceRequest& request) {
  pb::ToEntry::PlaceAnswer answer;
  try {
    const Peer asker{.name = checked_name(request.name()), .takes_rulesets = request.takes_rulesets()};
    const std::string& key = asker.name->key;
    if (epoch_of(key) == 0) {
      // The asker looks again soon. The row is on its way out, or else should be, unless it is on its way in,
      // alone or with a room.
      if (!is_taking(key) && findings_.empty()) free(key);
    } else if (request.purpose() == pb::ToHost::PlaceRequest::DESCRIBE) {
      keep(key, answer);
    } else if (request.purpose() == pb::ToHost::PlaceRequest::HAND_OVER) {
      hand_over(asker, request.game_id(), answer);
    } else {
      give_up(asker, request);
    }
  } catch (const Refused& refused) {
    answer.mutable_refusal()->set_code(refused.code());
    answer.mutable_refusal()->set_text(refused.what());
  }
  return answer;
}

void Places::keep(const std::string& key, pb::ToEntry::PlaceAnswer& answer) const {
  answer.set_kept(true);
  if (const auto resumable = hall_.activities.resumable(key)) *answer.mutable_resumable() = *resumable;
}

void Places::check_displaced() {
  for (auto next = displaced_.begin(); next != displaced_.end();) {
    next->second.storage_failed |= hall_.context.metrics.storage_failing;
    const auto [id, displaced] = *next++;
    Peer* const peer = hall_.context.find_peer(id);
    const bool idle = peer != nullptr && peer->is<state::Idle>();
    if (idle && hall_.context.now < displaced.until) continue;
    displaced_.erase(id);
    if (idle) tell_displaced(*peer, displaced.storage_failed);
  }
}

void Places::tell_displaced(Peer& peer, bool storage_failed) const {
  // A client that connects again asks anew for what it wanted. Without the database it might not get back in.
  if (!storage_failed) return hall_.activities.kick(peer, node_unreachable());
  hall_.context.send(peer.id, left_message(false));
  hall_.context.refuse({.peer = peer.id}, pb::Refusal::STORAGE_UNAVAILABLE,
                       "the server could not reach its database, so you have left the room or the queue");
}

void Places::give_up(const Peer& asker, const pb::ToHost::PlaceRequest& request) {
  Peer* own_connection = hall_.activities.holder_of(asker.name->key);
  if (own_connection != nullptr) {
    const pb::ConnectionId holder = hall_.guest_host.connection_of(own_connection->id);
    if (holder.node() != request.connection().node() || holder.peer() != request.connection().peer())
      own_connection = nullptr;
  }
  if (request.purpose() == pb::ToHost::PlaceRequest::STOP_WAITING &&
      (own_connection == nullptr || own_connection->set_aside || !Lobby::is_waiting(*own_connection))) {
    throw Refused(pb::Refusal::ALREADY_PLAYING, "an opponent has been found already");
  }
  hall_.activities.free_place(asker, own_connection);
  if (own_connection != nullptr)
    displaced_[own_connection->id] = {.until = hall_.context.now + kLongestPostponement + kSecond};
  free(asker.name->key);
}

void Places::hand_over(const Peer& asker, const std::string& game_id, pb::ToEntry::PlaceAnswer& answer) {
  const std::string& key = asker.name->key;
  const Table* const game = hall_.solo_games.find(key);
  if (game == nullptr || (!game_id.empty() && game_id != game->setup().game_id)) return keep(key, answer);
  require_can_show(asker, *game->setup().ruleset);
  if (Peer* const holder = game->seats().front().peer) hall_.activities.kick(*holder, game_taken_over());
  // Pausing it may have ended it.
  Table* const table = hall_.solo_games.find(key);
  if (table == nullptr) return free(key);

  hand_over(*table);
}

void Places::hand_over(Table& table) {
  store::Progress progress = table.progress();
  if (!table.pausable()) progress.clock = table.elapsed();
  change(store::holding::HandOver{table.setup().game_id, std::move(progress)});
  hall_.solo_games.drop(table);
  free(table.seats().front().name.key);
}

void Places::free(const std::string& key) {
  change(store::holding::FreePlace{key});
  epochs_.erase(key);
}

void Places::lose(store::Epoch epoch) {
  const auto held = std::ranges::find(epochs_, epoch, [](const auto& entry) { return entry.second; });
  if (held == epochs_.end()) return;
  const std::string key = held->first;
  hall_.context.host.log("another node has taken over the place of " + key);
  if (Peer* const holder = hall_.activities.holder_of(key)) hall_.activities.kick(*holder, game_taken_over());
  std::vector<Table*> lost;
  for (const auto& [serial, table] : hall_.tables.by_serial()) {
    if (std::ranges::count(table->seats(), epoch, &Seat::epoch) > 0) lost.push_back(table.get());
  }
  for (Table* const table : lost) {
    if (table->solo()) hall_.context.host.ask_store(store::Forget{table->setup().game_id});
    table->solo() ? hall_.solo_games.drop(*table) : table->stop();
  }
  // While the epoch is still known, so that the store refuses any forfeit that this brings about.
  hall_.activities.give_up(key);
  epochs_.erase(key);
}

void Places::room_opened(const std::string& key) {
  rooms_.insert(key);
  change(store::holding::OpenRoom{key});
}

void Places::room_closed(const std::string& key) {
  change(store::holding::CloseRoom{key});
  rooms_.erase(key);
}

void Places::sweep() {
  // Nothing that is freed now could be taken again.
  if (hall_.context.metrics.storage_failing) return;
  std::unordered_set<std::string_view> connected;
  for (const auto& [id, peer] : hall_.context.peers) {
    if (peer.name) connected.insert(peer.name->key);
  }
  for (auto next = epochs_.begin(); next != epochs_.end();) {
    const std::string key = (next++)->first;
    if (!connected.contains(key) && !hall_.activities.resumable(key)) free(key);
  }
  for (auto next = rooms_.begin(); next != rooms_.end();) {
    const std::string key = *next++;
    if (hall_.lobby.find({.key = key}) == nullptr) room_closed(key);
  }
}

void Places::change(decltype(store::HoldingChange::change) change) const {
  hall_.context.host.ask_store(store::HoldingChange{std::move(change)});
}

}  // namespace tenwide::hall
