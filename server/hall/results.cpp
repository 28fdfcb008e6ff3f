#include "server/hall/results.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "common/replay/playback.hpp"
#include "common/wire/erased_name.hpp"
#include "common/wire/room_rules.hpp"
#include "common/wire/values.hpp"

namespace tenwide::hall {
namespace {

constexpr Millis kRetryInterval = 1000;
constexpr std::size_t kMostRetriesAtOnce = 1000;
/// After an outage, for other nodes to write the games that began during it.
constexpr Millis kTimeToCatchUp = 10 * kSecond;
/// For one peer. A game on another node is asked about each second until it ends.
constexpr std::size_t kMostQueriesRepeated = 4;

bool worth_keeping(const Table& table) {
  if (table.stopped()) return false;
  const rules::Board& board = table.match().board(0);
  return !table.solo() || board.ending != rules::Ending::Resigned || board.lines > 0;
}

bool enters_leaderboards(const Table& table) {
  if (!table.solo() || table.practice()) return false;
  switch (table.setup().ruleset->ranking) {
    case rules::Ranking::HighestScore: return true;
    case rules::Ranking::ShortestTime: return table.match().board(0).ending == rules::Ending::Goal;
    case rules::Ranking::Rating: return false;
  }
  return false;
}

store::Record record_of(const Table& table, std::int64_t unix_time) {
  const pb::Result result = table.result();
  store::Record record{.events_offset = table.seats().front().log.unstored().offset,
                       .ranked = enters_leaderboards(table),
                       .rated = table.setup().rated && (!result.has_set() || result.set().has_winner())};
  record.unlisted = !table.setup().listed;
  if (const Peer* const player = table.seats().front().peer) record.other_keys = player->other_keys;
  if (record.rated) record.earlier_games = table.setup().earlier_games;
  pb::Replay& replay = record.replay;
  replay::set_ruleset(replay, *table.setup().ruleset);
  replay.set_seed(wire::seed_to_bytes(table.setup().seed));
  replay.set_game_id(table.setup().game_id);
  replay.set_finished_at_ms(unix_time);
  replay.set_practice(table.practice());
  if (table.setup().room_rules.ByteSizeLong() > 0) *replay.mutable_room_rules() = table.setup().room_rules;
  for (const Seat& seat : table.seats()) {
    const pb::Standing& standing = result.standings(replay.seats_size());
    if (seat.name.key.empty()) record.server_bots.push_back(replay.seats_size());
    if (seat.epoch != 0) record.epochs.push_back(seat.epoch);
    pb::ReplaySeat& entry = *replay.add_seats();
    *entry.mutable_standing() = standing;
    entry.set_events(seat.log.unstored().bytes);
    if (record.events_offset == 0) replay::move_notes_to_repeats(entry);
    if (seat.entrant.handicap != rules::Handicap{})
      *entry.mutable_handicap() = wire::to_wire(seat.entrant.handicap);
  }
  return record;
}

void leave_out_names(store::Record& record, const std::vector<std::string>& keys) {
  for (int seat = 0; !keys.empty() && seat < record.replay.seats_size(); ++seat) {
    pb::Standing& standing = *record.replay.mutable_seats(seat)->mutable_standing();
    const auto name = text::parse_name(standing.name());
    if (!name || std::ranges::count(keys, name->key) == 0 || std::ranges::count(record.server_bots, seat) > 0)
      continue;
    standing.set_name(std::string(wire::kErasedName));
    record.server_bots.push_back(seat);
  }
}

void describe_seat(const store::Recorded& recorded, std::size_t seat, pb::Saving& saving) {
  if (seat < recorded.flags.size()) saving.set_flag(recorded.flags[seat]);
  saving.set_opponent_flagged(recorded.rating_withheld && saving.flag() == pb::FLAG_NONE);
  saving.set_early_forfeit(recorded.early_forfeit);
  if (recorded.previous_best) *saving.mutable_previous_best() = *recorded.previous_best;
  if (recorded.eighth_value) saving.set_eighth_value(*recorded.eighth_value);
  if (seat >= recorded.ratings.size()) return;
  const store::RatingChange& rating = recorded.ratings[seat];
  saving.set_rating(rating.after);
  saving.set_rating_change(rating.after - rating.before);
  saving.set_provisional(rating.provisional);
}

}  // namespace

ResultSaver::ResultSaver(Context& context, Leaderboards& leaderboards)
    : context_(context), leaderboards_(leaderboards), retry_timer_(context.timers, [this] { retry(); }) {}

bool ResultSaver::has_capacity() const {
  return std::cmp_less(unsaved_.size(), context_.limits.unsaved_results);
}

void ResultSaver::require_capacity() const {
  if (has_capacity()) return;
  throw Refused(pb::Refusal::STORAGE_UNAVAILABLE, "the server cannot save games just now; try again later");
}

void ResultSaver::keep(const Table& table) {
  const std::string& game_id = table.setup().game_id;
  auto [listeners, erased_keys] = std::move(under_way_.extract(game_id).mapped());
  for (const Seat& seat : table.seats()) {
    if (seat.peer != nullptr) listen(listeners, seat.peer->id);
  }
  if (!worth_keeping(table)) {
    context_.host.ask_store(store::Forget{game_id});
    for (const PeerId listener : listeners) tell(listener, {.game_id = game_id}, pb::Saving::NOT_KEPT);
    return;
  }
  Unsaved& unsaved = unsaved_[game_id] = {record_of(table, context_.host.unix_time()), std::move(listeners)};
  leave_out_names(unsaved.record, erased_keys);
  leave_out_names(unsaved.record, being_erased_);
  context_.host.ask_store(unsaved.record);
}

void ResultSaver::erase_names(const std::vector<std::string>& keys, const std::function<void()>& expel) {
  being_erased_ = keys;
  expel();
  being_erased_.clear();
  if (keys.empty()) return;
  for (auto& [game_id, unsaved] : unsaved_) leave_out_names(unsaved.record, keys);
  for (auto& [game_id, game] : under_way_)
    game.erased_keys.insert(game.erased_keys.end(), keys.begin(), keys.end());
}

void ResultSaver::tell_of(const Peer& peer, const std::string& game_id) {
  if (!wire::is_game_id(game_id)) return;
  if (const auto found = under_way_.find(game_id); found != under_way_.end())
    return listen(found->second.listeners, peer.id);
  if (const auto found = unsaved_.find(game_id); found != unsaved_.end()) {
    listen(found->second.listeners, peer.id);
    return tell(peer.id, {.game_id = game_id}, pb::Saving::NOT_YET);
  }
  if (queries_.size() + unanswered_.size() >= kMostOpenReads) return;
  queries_[++context_.last_request_id] = {peer.id, game_id};
  context_.host.ask_store(store::FindResult{
      .request_id = context_.last_request_id, .game_id = game_id, .other_keys = peer.other_keys});
}

void ResultSaver::answered(const store::Recorded& recorded) {
  const auto found = unsaved_.find(recorded.game_id);
  if (found == unsaved_.end()) return;
  Unsaved& unsaved = found->second;
  if (recorded.taken_over) {
    context_.host.log("not storing the game " + recorded.game_id + ": another node has taken over from it");
    const Listeners listeners = std::move(unsaved.listeners);
    unsaved_.erase(found);
    return ask_store_for(listeners, recorded.game_id);
  }
  if (recorded.stored || !std::exchange(unsaved.refused, true)) {
    for (const PeerId listener : unsaved.listeners) {
      tell(listener, recorded, recorded.stored ? pb::Saving::SAVED : pb::Saving::NOT_YET);
    }
  }
  if (!recorded.stored) {
    refused_.push_back(recorded.game_id);
    retry_timer_.set_if_idle(context_.now + kRetryInterval);
    return;
  }
  ++context_.metrics.games_saved;
  if (unsaved.record.ranked || unsaved.record.rated) leaderboards_.result_stored(unsaved.record.replay);
  unsaved_.erase(found);
}

void ResultSaver::answered(const store::ResultFound& found) {
  auto query = queries_.extract(found.request_id);
  if (query.empty()) return;
  if (found.unavailable && context_.cluster->has_nodes()) doubts_until_ = context_.now + kTimeToCatchUp;
  if (found.unavailable || found.under_way || (!found.result.stored && context_.now < doubts_until_)) {
    unanswered_.push_back(std::move(query.mapped()));
    return retry_timer_.set_if_idle(context_.now + kRetryInterval);
  }
  tell(query.mapped().peer, found.result, found.result.stored ? pb::Saving::SAVED : pb::Saving::NOT_KEPT);
}

void ResultSaver::let_go_of(const std::string& game_id) {
  ask_store_for(under_way_.extract(game_id).mapped().listeners, game_id);
}

void ResultSaver::ask_store_for(const Listeners& listeners, const std::string& game_id) {
  for (const PeerId listener : listeners) {
    if (const Peer* const peer = context_.find_peer(listener)) tell_of(*peer, game_id);
  }
}

std::vector<std::string> ResultSaver::awaited_by(PeerId peer) const {
  std::vector<std::string> game_ids;
  const auto add_from = [&](const auto& games) {
    for (const auto& [game_id, game] : games) {
      if (std::ranges::count(game.listeners, peer) > 0) game_ids.push_back(game_id);
    }
  };
  add_from(under_way_);
  add_from(unsaved_);
  for (const auto& [request_id, query] : queries_) {
    if (query.peer == peer) game_ids.push_back(query.game_id);
  }
  for (const ResultQuery& query : unanswered_) {
    if (query.peer == peer) game_ids.push_back(query.game_id);
  }
  return game_ids;
}

std::set<PeerId> ResultSaver::awaiting_saving() const {
  std::set<PeerId> peers;
  for (const auto& [game_id, unsaved] : unsaved_)
    peers.insert(unsaved.listeners.begin(), unsaved.listeners.end());
  return peers;
}

void ResultSaver::store_all() {
  for (const auto& [game_id, unsaved] : unsaved_) context_.host.ask_store(unsaved.record);
}

void ResultSaver::listen(Listeners& listeners, PeerId peer) const {
  std::erase_if(listeners, [&](PeerId other) { return other == peer || !context_.peers.contains(other); });
  listeners.push_back(peer);
}

void ResultSaver::retry() {
  for (std::size_t asked = 0; asked < kMostRetriesAtOnce && !refused_.empty(); ++asked) {
    const auto found = unsaved_.find(refused_.front());
    if (found != unsaved_.end()) context_.host.ask_store(found->second.record);
    refused_.pop_front();
  }
  if (!refused_.empty()) retry_timer_.set(context_.now + kRetryInterval);
  std::unordered_map<PeerId, std::size_t> asked;
  const std::vector<ResultQuery> queries = std::exchange(unanswered_, {});
  for (const ResultQuery& query : queries | std::views::reverse) {
    if (++asked[query.peer] <= kMostQueriesRepeated) ask_store_for({query.peer}, query.game_id);
  }
}

void ResultSaver::tell(PeerId listener, const store::Recorded& recorded, pb::Saving::State state) const {
  Peer* const peer = context_.find_peer(listener);
  if (peer == nullptr) return;
  pb::ServerMessage message;
  pb::Saving& saving = *message.mutable_saving();
  saving.set_game_id(recorded.game_id);
  saving.set_state(state);
  saving.set_rank(recorded.rank);
  const auto own = std::ranges::find(recorded.keys, peer->name->key);
  if (own != recorded.keys.end()) describe_seat(recorded, own - recorded.keys.begin(), saving);
  if (saving.has_rating()) peer->rating = saving.rating();
  context_.send(listener, message);
}

}  // namespace tenwide::hall
