#include "server/hall/cluster/directory.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "common/wire/frame.hpp"

namespace tenwide::hall {
namespace {

/// The index of a large service takes long to make, and so is made less often.
constexpr std::size_t kGamesIndexedEachMillisecond = 25;

template <typename Entry, typename List>
std::span<const Entry> page_of(const std::vector<Entry>& entries, std::size_t offset, std::size_t most,
                               List& list) {
  list.set_offset(std::min(offset, entries.size()));
  list.set_total(entries.size());
  const auto rest = std::span(entries).subspan(list.offset());
  return rest.first(std::min(most, rest.size()));
}

}  // namespace

Directory::Changes Directory::update(const store::NodesSeen& seen) {
  std::map<store::NodeId, LiveNode> before = std::exchange(others_, {});
  bool results = false;
  online_elsewhere_ = 0;
  for (const store::NodesSeen::Other& one : seen.others) {
    LiveNode& other = others_[one.node.id] = {one.node};
    if (!wire::parse(other.status, one.heartbeat.status)) other.status.Clear();
    online_elsewhere_ += other.status.online();
    results = results || other.status.ranked_results() != before[one.node.id].status.ranked_results();
    before.erase(one.node.id);
    if (one.heartbeat.listing) set_listing(one.node.id, *one.heartbeat.listing);
  }
  for (const auto& [gone, other] : before) listings_.erase(gone);
  index_is_stale_ = index_is_stale_ || !before.empty();
  return {.results = results, .node_gone = !before.empty()};
}

void Directory::set_listing(store::NodeId node, std::string listing) {
  listings_[node] = {std::move(listing)};
  index_is_stale_ = true;
}

const Directory::Index& Directory::index() const {
  if (!index_is_stale_ || context_.now < next_indexing_) return index_;
  index_ = {};
  for (auto& [node, listing] : listings_) {
    if (!listing.read) {
      listing.read = std::make_shared<pb::Listing>();
      if (!wire::parse(*listing.read, std::exchange(listing.unread, {}))) listing.read->Clear();
    }
    index_.listings[node] = listing.read;
    add_to_index(node, *listing.read);
  }
  for (Lists* const lists : {&index_.every_mode, &index_.numbered}) {
    std::ranges::stable_sort(lists->games, std::greater(), [](const ListedSeat& one) {
      return one.game->result().standings(one.seat).lines();
    });
    std::ranges::stable_sort(lists->rooms, std::greater(), &pb::Rooms::Entry::players);
  }
  index_is_stale_ = false;
  next_indexing_ =
      context_.now + static_cast<Millis>(index_.every_mode.games.size() / kGamesIndexedEachMillisecond);
  return index_;
}

void Directory::add_to_index(store::NodeId node, const pb::Listing& listing) const {
  for (const pb::Listing::Game& game : listing.games()) {
    if (node != own_) {
      index_.elsewhere[game.result().game_id()] = &game;
      for (const std::string& key : game.keys()) index_.elsewhere[key] = &game;
    }
    for (int seat = 0; game.listed() && seat < game.result().standings_size(); ++seat) {
      if (game.result().standings(seat).ending() != pb::ENDING_NONE) continue;
      index_.every_mode.games.push_back({&game, seat});
      if (game.mode_number() != pb::MODE_OTHER) index_.numbered.games.push_back({&game, seat});
    }
  }
  for (const pb::Rooms::Entry& room : listing.rooms()) {
    index_.every_mode.rooms.push_back(&room);
    if (room.mode() != pb::MODE_OTHER) index_.numbered.rooms.push_back(&room);
  }
}

pb::Games Directory::games(std::size_t offset, std::size_t most, bool every_mode) const {
  pb::Games list;
  for (const auto& [game, seat] :
       page_of((every_mode ? index().every_mode : index().numbered).games, offset, most, list)) {
    const pb::Standing& standing = game->result().standings(seat);
    pb::Games::Entry& entry = *list.add_entries();
    entry.set_game_id(game->result().game_id());
    entry.set_name(standing.name());
    entry.set_bot(standing.bot());
    entry.set_mode(game->mode_number());
    *entry.mutable_mode_id() = game->mode();
    entry.set_lines(standing.lines());
    entry.set_paused(game->paused());
    entry.set_watchers(game->watchers());
    entry.set_room(game->room());
  }
  return list;
}

pb::Rooms Directory::rooms(std::size_t offset, std::size_t most, bool every_mode) const {
  pb::Rooms list;
  for (const auto* const room :
       page_of((every_mode ? index().every_mode : index().numbered).rooms, offset, most, list))
    *list.add_entries() = *room;
  return list;
}

std::optional<store::GameSummary> Directory::game(const std::string& game_id) const {
  if (!index().elsewhere.contains(game_id)) return std::nullopt;
  const pb::Listing::Game& game = *index_.elsewhere.at(game_id);
  return store::GameSummary{.mode = {game.mode().key(), game.mode().revision()},
                            .result = game.result(),
                            .practice = game.practice(),
                            .room = game.room(),
                            .paused = game.paused(),
                            .watchers = game.watchers()};
}

bool Directory::has_game_for(const Peer& watcher, const std::string& key_or_game_id) const {
  const auto found = index().elsewhere.find(key_or_game_id);
  return found != index_.elsewhere.end() &&
         (watcher.takes_rulesets || found->second->mode_number() != pb::MODE_OTHER);
}

std::set<std::string> Directory::codes_of_rooms_called(const text::Name& name) const {
  std::set<std::string> codes;
  for (const auto& [node, listing] : index().listings) {
    if (node == own_) continue;
    for (const pb::Listing::PrivateRoom& room : listing->private_rooms()) {
      if (room.name() == name.key) codes.insert(room.code());
    }
    for (const pb::Rooms::Entry& room : listing->rooms()) {
      if (text::parse_name(room.name()).value_or(text::Name{}).key == name.key) codes.insert(name.key);
    }
  }
  return codes;
}

}  // namespace tenwide::hall
