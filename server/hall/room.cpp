// Who is in a room. The other room_*.cpp files have the rest of the class.
#include "server/hall/room.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "common/wire/ruleset.hpp"

namespace tenwide::hall {

pb::ServerMessage left_message(bool removed) {
  pb::ServerMessage message;
  message.mutable_left()->set_removed(removed);
  return message;
}

Room::Room(RoomServices& services, RoomSettings settings)
    : services_(services),
      context_(services.context),
      settings_(std::move(settings)),
      active_at_(context_.now),
      announce_from_(context_.now),
      timer_(context_.timers, [this] { wake(); }),
      announce_timer_(context_.timers, [this] { announce(); }),
      bot_resignation_timer_(context_.timers, [this] { resign_a_bot(); }) {}

pb::Rooms::Entry Room::entry() const {
  pb::Rooms::Entry entry;
  entry.set_name(settings_.name.shown);
  wire::write_mode(*settings_.ruleset, entry);
  entry.set_players(members_.size());
  entry.set_capacity(settings_.capacity);
  entry.set_phase(phase_);
  entry.set_quick(settings_.quick);
  return entry;
}

pb::Resumable Room::resumable(const std::string& key) {
  const Member& member = member_named(key);
  pb::Resumable resumable;
  resumable.set_room(settings_.name.shown);
  wire::write_mode(*settings_.ruleset, resumable);
  resumable.set_connected(member.peer != nullptr);
  if (member.seat) {
    resumable.set_game_id(table_->setup().game_id);
    resumable.set_lines(table_->match().board(*member.seat).lines);
  }
  return resumable;
}

rules::SharedRuleset Room::ruleset_of(const std::string& key) {
  return rules::with_handicap(settings_.ruleset, member_named(key).entrant.handicap);
}

Peer* Room::waiting_player() const {
  const bool alone = settings_.quick && members_.size() == 1 && table_ == nullptr;
  return alone && members_.front().ready ? members_.front().peer : nullptr;
}

bool Room::closes_without(const Peer& peer) const {
  return std::ranges::all_of(members_,
                             [&](const Member& member) { return member.run_here || member.peer == &peer; });
}

void Room::require_entry(const Peer& peer, bool to_watch) const {
  if (peer.name && removed_.contains(peer.name->key)) {
    throw Refused(pb::Refusal::REMOVED_FROM_ROOM, "the host has removed you from that room");
  }
  if (!to_watch) return require_space();
  if (closes_without(peer)) {
    throw Refused(pb::Refusal::NO_SUCH_ROOM, "you are that room's only player, so it would close");
  }
}

void Room::join(Peer& peer, bool ready) {
  services_.room_of_name[peer.name->key] = this;
  members_.push_back({.id = ++member_ids_,
                      .name = *peer.name,
                      .bot = peer.bot,
                      .peer = &peer,
                      .ready = ready,
                      .entrant = {.team = smallest_team()}});
  attach(peer, &members_.back());
}

void Room::watch(Peer& peer) {
  attach(peer, nullptr);
}

void Room::resume(Peer& peer) {
  Member& member = member_named(peer.name->key);
  member.peer = &peer;
  member.away_until.reset();
  attach(peer, &member);
  for (const pb::ServerMessage& said : std::exchange(member.missed_chat, {})) context_.send(peer.id, said);
}

void Room::link_dropped(Peer& peer) {
  if (Member* const member = member_of(peer)) {
    member->peer = nullptr;
    member->away_until = context_.now + context_.limits.room_seat_seconds * kSecond;
  }
  detach(peer);
  update();
}

void Room::leave(Peer& peer) {
  if (Member* const member = member_of(peer)) {
    erase(*member);
  } else {
    detach(peer);
  }
  update();
}

void Room::give_up(const std::string& key) {
  erase(member_named(key));
  update();
}

std::size_t Room::close_down() {
  stop_match();
  set_.reset();
  pb::ServerMessage left = left_message(true);
  left.mutable_left()->set_closed(true);
  broadcast(frames_of(left), Slot::MustArrive);
  const std::size_t present = present_.size();
  while (!present_.empty()) detach(*present_.begin()->second);
  close();
  return present;
}

void Room::remove(const Peer& host, std::uint32_t member) {
  if (require_host(host).id == member) return;
  const auto found = std::ranges::find(members_, member, &Member::id);
  if (found == members_.end()) return;
  if (still_playing(*found)) {
    throw Refused(
        pb::Refusal::MATCH_UNDER_WAY,
        fmt::format("{} is playing, and can be removed once their game is over", found->name.shown));
  }
  if (!found->run_here) removed_.insert(found->name.key);
  const Peer* const peer = found->peer;
  erase(*found);
  if (peer != nullptr) context_.send(peer->id, left_message(true));
  update();
}

void Room::say(Peer& peer, const pb::Say& say) {
  constexpr std::size_t kMostMissedChat = 10;
  const pb::ServerMessage message = chat_.take(context_, peer, say);
  broadcast(frames_of(message), Slot::MustArrive);
  for (Member& member : members_) {
    if (!member.away_until) continue;
    if (member.missed_chat.size() == kMostMissedChat) member.missed_chat.erase(member.missed_chat.begin());
    member.missed_chat.push_back(message);
  }
}

Room::Member& Room::member_named(const std::string& key) {
  return *std::ranges::find_if(members_, [&](const Member& member) { return member.name.key == key; });
}

Room::Member& Room::member_with(std::uint32_t id) {
  const auto found = std::ranges::find(members_, id, &Member::id);
  if (found == members_.end()) throw Refused(pb::Refusal::NO_SUCH_MEMBER, "that player has left the room");
  return *found;
}

Room::Member* Room::member_of(const Peer& peer) {
  const auto found = std::ranges::find(members_, &peer, &Member::peer);
  return found == members_.end() ? nullptr : &*found;
}

Room::Member& Room::require_host(const Peer& peer) {
  Member* const member = member_of(peer);
  if (member == nullptr || member->id != host_) {
    throw Refused(pb::Refusal::NOT_HOST, "only the room's host can do that");
  }
  return *member;
}

void Room::require_space() const {
  if (settings_.quick || members_.size() >= settings_.capacity) {
    throw Refused(pb::Refusal::ROOM_FULL, "that room has no free place; you can still watch it");
  }
}

void Room::attach(Peer& peer, const Member* member) {
  peer.state = state::InRoom{this};
  present_[peer.id] = &peer;
  update();
  pb::ServerMessage joined;
  joined.mutable_joined()->set_member(member != nullptr ? member->id : 0);
  context_.answer(peer.id, joined);
  context_.send(peer.id, description());
  chat_motd(context_, peer);
  if (table_ == nullptr) return;
  if (member != nullptr && member->seat) {
    table_->sit(peer, *member->seat);
  } else {
    table_->watch(peer);
  }
}

void Room::detach(Peer& peer) {
  if (peer.table != nullptr) peer.table->dismiss(peer);
  peer.state = state::Idle{};
  present_.erase(peer.id);
}

void Room::erase(Member& member) {
  // The player is still at the table for this, and hears the result if it ends the match.
  give_up_seat(member);
  if (member.peer != nullptr) detach(*member.peer);
  if (member.run_here) {
    --context_.metrics.bots;
    services_.room_of_bot.erase(std::ranges::find(services_.room_of_bot, this));
  }
  services_.room_of_name.erase(member.name.key);
  members_.remove_if([id = member.id](const Member& other) { return other.id == id; });
}

void Room::update() {
  if (std::ranges::none_of(members_, &Member::is_client)) return close();
  const auto is_away = [](const Member& member) { return member.away_until.has_value(); };
  if (settling_until_ <= context_.now || std::ranges::none_of(members_, is_away)) settling_until_.reset();
  if (!settling_until_) choose_host();
  if (!settling_until_ && phase_ != pb::PHASE_PLAYING) move_toward_start();
  std::optional<Millis> due = earlier(phase_ends_at_, settling_until_);
  for (const Member& member : members_) due = earlier(due, member.away_until);
  timer_.set(due);
  announce_timer_.set(std::max(context_.now, announce_from_));
  services_.on_change(*this);
}

void Room::close() {
  while (!members_.empty()) erase(members_.front());
  // With everyone gone, every game has ended, and so has the match.
  broadcast(frames_of(left_message(false)), Slot::MustArrive);
  while (!present_.empty()) detach(*present_.begin()->second);
  timer_.cancel();
  announce_timer_.cancel();
  bot_resignation_timer_.cancel();
  services_.on_empty(*this);
}

void Room::choose_host() {
  const auto here = [](const Member& member) { return member.peer != nullptr; };
  const auto host = std::ranges::find(members_, host_, &Member::id);
  if (settings_.quick || (host != members_.end() && here(*host))) return;
  // A person if there is one, since a program would not know what to do with it.
  auto next_host =
      std::ranges::find_if(members_, [&](const Member& member) { return here(member) && !member.bot; });
  if (next_host == members_.end()) next_host = std::ranges::find_if(members_, here);
  if (next_host != members_.end()) set_host(next_host->id);
}

void Room::set_host(std::uint32_t member) {
  // The new host may be a program, or a client that knows of no hold.
  if (std::exchange(host_, member) != member) start_held_ = false;
}

void Room::broadcast(const Frames& frames, Slot slot) const {
  for (const auto& [id, peer] : present_) context_.host.send(id, frames, slot);
}

}  // namespace tenwide::hall
