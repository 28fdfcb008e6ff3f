// When a room's next match starts, and who plays in it.
#include <algorithm>
#include <utility>

#include "server/hall/room.hpp"

namespace tenwide::hall {
namespace {

constexpr Millis kCountdown = 3 * kSecond;
/// How long those who are ready wait for those who are not.
constexpr Millis kGrace = 30 * kSecond;

}  // namespace

void Room::set_ready(const Peer& peer, const pb::Ready& request) {
  Member* const member = member_of(peer);
  if (member == nullptr) throw Refused(pb::Refusal::NOT_IN_ROOM, "you are only watching this room");
  if (rated_set_under_way()) return;
  member->ready = request.ready();
  member->sitting_out = !request.ready() && request.sit_out();
  update();
}

void Room::start(const Peer& host) {
  Member& member = require_host(host);
  if (phase_ != pb::PHASE_WAITING) return;
  context_.require_not_draining();
  const bool was_ready = std::exchange(member.ready, !member.sitting_out);
  if (!enough_are_ready()) {
    member.ready = was_ready;
    throw Refused(pb::Refusal::NOT_ENOUGH_PLAYERS, settings_.room_rules.teams() > 0
                                                       ? "a match needs two teams with a player who is ready"
                                                       : "a match needs another player who is ready");
  }
  begin_countdown();
  update();
}

void Room::hold_start(const Peer& host, bool held) {
  require_host(host);
  start_held_ = held;
  if (held && table_ == nullptr) stop_countdown();
  update();
}

std::vector<const Room::Member*> Room::next_players() const {
  std::vector<const Member*> players;
  for (const Member& member : members_) {
    if (!member.will_play()) continue;
    if (settings_.room_rules.winner_stays() && !players.empty()) {
      // Two of the server's bots would only keep the people waiting.
      if (players.size() == 2 || (players.front()->run_here && member.run_here)) continue;
    }
    players.push_back(&member);
  }
  return players;
}

bool Room::enough_are_ready() const {
  const std::vector<const Member*> players = next_players();
  const auto opposes_first = [&](const Member* member) {
    return member != players.front() &&
           (member->entrant.team == 0 || member->entrant.team != players.front()->entrant.team);
  };
  return std::ranges::any_of(players, opposes_first) &&
         std::ranges::any_of(players, [](const Member* member) { return member->is_client(); });
}

void Room::move_toward_start() {
  if (interval_ends_at_ && *interval_ends_at_ < context_.now && !phase_ends_at_) interval_ends_at_.reset();
  // A rated set goes on through a drain, since its matches count only together.
  if (!enough_are_ready() || (context_.drain_ends_at && !rated_set_under_way())) {
    phase_ = pb::PHASE_WAITING;
    phase_ends_at_.reset();
    return;
  }
  if (phase_ != pb::PHASE_WAITING || start_held_) return;
  if (!phase_ends_at_) phase_ends_at_ = interval_ends_at_.value_or(context_.now + kGrace);
  const bool nobody_to_wait_for = std::ranges::all_of(
      members_, [](const Member& member) { return member.ready || member.away_until || member.sitting_out; });
  if ((nobody_to_wait_for && !interval_ends_at_) || *phase_ends_at_ <= context_.now) begin_countdown();
}

void Room::begin_countdown() {
  phase_ = pb::PHASE_COUNTDOWN;
  phase_ends_at_ = context_.now + kCountdown;
  interval_ends_at_.reset();
  seed_ = services_.tables.new_seed();
  if (set_ && set_->has_winner()) set_.reset();
}

void Room::stop_countdown() {
  phase_ = pb::PHASE_WAITING;
  phase_ends_at_.reset();
  interval_ends_at_.reset();
}

void Room::wake() {
  for (auto next = members_.begin(); next != members_.end();) {
    Member& member = *next++;
    if (member.away_until && *member.away_until <= context_.now) erase(member);
  }
  if (phase_ == pb::PHASE_COUNTDOWN && *phase_ends_at_ <= context_.now && enough_are_ready()) {
    if (services_.results.has_capacity()) {
      begin_match(next_players());
    } else {
      phase_ends_at_ = context_.now + kCountdown;
    }
  }
  update();
}

}  // namespace tenwide::hall
