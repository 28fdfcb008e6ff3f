// What everyone in a room is told of it.
#include <algorithm>

#include "common/wire/room_rules.hpp"
#include "common/wire/ruleset.hpp"
#include "common/wire/values.hpp"
#include "server/hall/room.hpp"

namespace tenwide::hall {
namespace {

constexpr Millis kStateBytesPerSecond = 6 << 10;

/// What the first snapshot will show, and no more.
std::string first_pieces(const rules::SharedRuleset& ruleset, rules::Seed seed) {
  rules::Dealer dealer(ruleset->mechanics.dealing, seed);
  std::string pieces;
  for (int count = 0; count <= ruleset->mechanics.previews; ++count)
    pieces += static_cast<char>(wire::to_wire(dealer.deal().value()));
  return pieces;
}

pb::Room::Member member_entry(const Room::Member& member) {
  pb::Room::Member entry;
  entry.set_id(member.id);
  entry.set_name(member.name.shown);
  entry.set_bot(member.bot);
  entry.set_ready(member.ready);
  entry.set_away(member.away_until.has_value());
  entry.set_wins(member.wins);
  entry.set_team(member.entrant.team);
  entry.set_sitting_out(member.sitting_out);
  if (member.entrant.handicap != rules::Handicap{})
    *entry.mutable_handicap() = wire::to_wire(member.entrant.handicap);
  return entry;
}

}  // namespace

pb::ServerMessage Room::description() const {
  pb::ServerMessage message;
  pb::Room& room = *message.mutable_room();
  room.set_name(settings_.name.shown);
  room.set_code(settings_.code);
  wire::write_mode(*settings_.ruleset, room);
  room.set_capacity(settings_.capacity);
  room.set_quick(settings_.quick);
  room.set_rated(settings_.rated);
  *room.mutable_rules() = settings_.room_rules;
  if (set_) *room.mutable_set() = *set_;
  room.set_phase(phase_);
  room.set_host(host_);
  room.set_matches(matches_);
  room.set_start_held(start_held_);
  if (phase_ends_at_) room.set_starts_in_ms(std::max<Millis>(1, *phase_ends_at_ - context_.now));
  if (phase_ == pb::PHASE_COUNTDOWN) room.set_first_pieces(first_pieces(settings_.ruleset, seed_));
  const std::vector<const Member*> players = next_players();
  std::size_t spectators = present_.size();
  for (const Member& member : members_) {
    pb::Room::Member& entry = *room.add_members() = member_entry(member);
    if (settings_.room_rules.winner_stays() && member.will_play())
      entry.set_queued(phase_ == pb::PHASE_PLAYING ? !member.seat
                                                   : std::ranges::count(players, &member) == 0);
    if (member.peer == nullptr) continue;
    --spectators;
    if (settings_.rated && member.peer->rating) entry.set_rating(*member.peer->rating);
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
