// When a room's members play, and what everyone is told of it. room.cpp has who they are.
#include <algorithm>

#include "common/wire/ruleset.hpp"
#include "server/hall/room.hpp"

namespace tenwide::hall {
namespace {

constexpr Millis kCountdown = 3 * kSecond;
/// How long those who are ready wait for those who are not.
constexpr Millis kGrace = 30 * kSecond;
constexpr Millis kStateBytesPerSecond = 6 << 10;

bool will_play(const Room::Member& member) {
  return member.ready && !member.away_until;
}

bool is_client(const Room::Member& member) {
  return !member.run_here;
}

}  // namespace

void Room::start(const Peer& host) {
  Member& member = require_host(host);
  if (phase_ != pb::PHASE_WAITING) return;
  if (std::ranges::none_of(members_,
                           [&](const Member& other) { return &other != &member && will_play(other); })) {
    throw Refused(pb::Refusal::NOT_ENOUGH_PLAYERS, "a match needs another player who is ready");
  }
  member.ready = true;
  phase_ends_at_ = context_.now;
  update();
}

bool Room::enough_are_ready() const {
  return std::ranges::count_if(members_, will_play) >= 2 &&
         std::ranges::any_of(members_,
                             [](const Member& member) { return is_client(member) && will_play(member); });
}

/// Follows every change, and may end the room.
void Room::update() {
  if (std::ranges::none_of(members_, is_client)) return close();
  choose_host();
  if (phase_ != pb::PHASE_PLAYING) move_toward_start();
  std::optional<Millis> due = phase_ends_at_;
  for (const Member& member : members_) due = earlier(due, member.away_until);
  timer_.set(due);
  announce_timer_.set(std::max(context_.now, announce_from_));
  services_.on_change(*this);
}

void Room::move_toward_start() {
  if (!enough_are_ready()) {
    phase_ = pb::PHASE_WAITING;
    phase_ends_at_.reset();
    return;
  }
  if (phase_ != pb::PHASE_WAITING) return;
  if (!phase_ends_at_) phase_ends_at_ = context_.now + kGrace;
  const bool nobody_to_wait_for =
      std::ranges::all_of(members_, [](const Member& member) { return member.ready || member.away_until; });
  if (nobody_to_wait_for || *phase_ends_at_ <= context_.now) {
    phase_ = pb::PHASE_COUNTDOWN;
    phase_ends_at_ = context_.now + kCountdown;
  }
}

void Room::wake() {
  for (auto next = members_.begin(); next != members_.end();) {
    Member& member = *next++;
    if (member.away_until && *member.away_until <= context_.now) erase(member);
  }
  if (phase_ == pb::PHASE_COUNTDOWN && *phase_ends_at_ <= context_.now && enough_are_ready()) {
    if (services_.results.has_capacity()) {
      begin_match();
    } else {
      phase_ends_at_ = context_.now + kCountdown;
    }
  }
  update();
}

void Room::begin_match() {
  std::vector<Seat> seats;
  for (Member& member : members_) {
    if (!will_play(member)) continue;
    member.seat = seats.size();
    member.ready = member.run_here.has_value();
    seats.push_back({.name = member.name, .bot = member.bot});
  }
  phase_ = pb::PHASE_PLAYING;
  phase_ends_at_.reset();
  announce();
  table_ = &services_.tables.open({.ruleset = settings_.ruleset,
                                   .room = settings_.name.shown,
                                   .listed = settings_.code.empty(),
                                   .rated = settings_.rated},
                                  std::move(seats), [this](const Table& table) { match_ended(table); });
  for (const Member& member : members_) {
    if (!member.seat) continue;
    if (member.run_here) {
      bots_.push_back(std::make_unique<BotPlayer>(context_, services_.bot_questions, *table_, *member.seat,
                                                  *member.run_here));
    } else {
      table_->seat(*member.seat).on_change = [this, seat = *member.seat] {
        if (table_->match().board(seat).over()) schedule_bot_resignation();
      };
      table_->sit(*member.peer, *member.seat);
    }
  }
  for (const auto& [id, peer] : present_) {
    if (peer->table == nullptr) table_->watch(*peer);
  }
}

void Room::match_ended(const Table& table) {
  const std::vector<int> places = rules::places_of(table.match().games());
  const bool drawn = std::ranges::count(places, 1) > 1;
  for (Member& member : members_) {
    if (member.seat && places[*member.seat] == 1 && !drawn) ++member.wins;
    member.seat.reset();
  }
  for (auto& bot : bots_) context_.ended.push_back(std::move(bot));
  bots_.clear();
  table_ = nullptr;
  phase_ = pb::PHASE_WAITING;
  ++matches_;
  active_at_ = context_.now;
  // Not reviewed from here: the caller may be half way through removing a member.
  timer_.set(context_.now);
}

pb::ServerMessage Room::description() const {
  pb::ServerMessage message;
  pb::Room& room = *message.mutable_room();
  room.set_name(settings_.name.shown);
  room.set_code(settings_.code);
  wire::write_mode(*settings_.ruleset, room);
  room.set_capacity(settings_.capacity);
  room.set_quick(settings_.quick);
  room.set_rated(settings_.rated);
  room.set_phase(phase_);
  room.set_host(host_);
  room.set_matches(matches_);
  if (phase_ends_at_) room.set_starts_in_ms(std::max<Millis>(1, *phase_ends_at_ - context_.now));
  std::size_t spectators = present_.size();
  for (const Member& member : members_) {
    pb::Room::Member& entry = *room.add_members();
    entry.set_id(member.id);
    entry.set_name(member.name.shown);
    entry.set_bot(member.bot);
    entry.set_ready(member.ready);
    entry.set_away(member.away_until.has_value());
    entry.set_wins(member.wins);
    if (member.peer != nullptr) --spectators;
  }
  room.set_spectators(spectators);
  return message;
}

void Room::announce() {
  const Frames frames = frames_of(description());
  announce_from_ = context_.now + static_cast<Millis>(frames->size()) * kSecond / kStateBytesPerSecond;
  broadcast(frames, Slot::Room);
}

}  // namespace tenwide::hall
