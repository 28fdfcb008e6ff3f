// What a room's host can change: its rules, its members' teams and handicaps, and who the host is.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "common/wire/room_rules.hpp"
#include "server/hall/room.hpp"

namespace tenwide::hall {
namespace {

void require_playable(const Room::Member& member, const rules::SharedRuleset& ruleset,
                      const rules::Handicap& handicap) {
  if (member.peer == nullptr || member.peer->can_show(*rules::with_handicap(ruleset, handicap))) return;
  throw Refused(
      pb::Refusal::MEMBER_TOO_OLD,
      fmt::format("{} has a version of Tenwide that cannot play by those rules", member.name.shown));
}

}  // namespace

void RoomSettings::take_rules(const Context& context, const std::optional<rules::ModeId>& mode_id,
                              const pb::RoomRules& wanted, std::size_t places) {
  const auto mode = mode_id ? context.modes.find(*mode_id) : std::nullopt;
  if (!mode || !(*mode)->playable_in_rooms())
    throw Refused(pb::Refusal::BAD_ROOM, "a room plays " + modes::keys_of(context.modes.for_rooms(), "or"));
  if (places < 2 || places > rules::kMaxSeats)
    throw Refused(pb::Refusal::BAD_ROOM, "a room is for 2 to 100 players");
  if (const auto fault = wire::fault_in(wanted)) throw Refused(pb::Refusal::BAD_RULES, std::string(*fault));
  room_rules = wire::known_fields(wanted);
  ruleset = wire::with_room_rules(*mode, room_rules);
  capacity = places;
}

void Room::set_rules(const Peer& host, const pb::SetRules& request) {
  require_host(host);
  if (table_ != nullptr)
    throw Refused(pb::Refusal::MATCH_UNDER_WAY, "the rules can be changed once the match is over");
  RoomSettings changed = settings_;
  changed.take_rules(context_,
                     request.has_mode_id() ? wire::from_wire(request.mode_id()) : changed.ruleset->id,
                     request.rules(), request.capacity() != 0 ? request.capacity() : changed.capacity);
  if (changed.capacity < members_.size())
    throw Refused(pb::Refusal::BAD_ROOM, fmt::format("the room has {} players already", members_.size()));
  for (const Member& member : members_) require_playable(member, changed.ruleset, member.entrant.handicap);

  const bool other_teams = changed.room_rules.teams() != settings_.room_rules.teams();
  settings_ = std::move(changed);
  if (other_teams) {
    for (Member& member : members_) member.entrant.team = 0;
    for (Member& member : members_) member.entrant.team = smallest_team();
  }
  set_.reset();
  stop_countdown();
  dismiss_old_spectators();
  update();
}

void Room::set_member(const Peer& peer, const pb::SetMember& request) {
  const Member* const sender = member_of(peer);
  if (sender == nullptr || sender->id != request.member() || request.has_handicap()) require_host(peer);
  Member& member = member_with(request.member());
  if (member.seat) {
    throw Refused(pb::Refusal::MATCH_UNDER_WAY,
                  fmt::format("{} is in the match, so that must wait until it is over", member.name.shown));
  }
  rules::Entrant entrant = member.entrant;
  if (request.has_team()) {
    const std::uint32_t teams = settings_.room_rules.teams();
    if (request.team() == 0 || request.team() > teams)
      throw Refused(pb::Refusal::BAD_RULES, fmt::format("this room has {} teams", teams));
    entrant.team = static_cast<int>(request.team());
  }
  if (request.has_handicap()) {
    if (const auto fault = wire::fault_in(request.handicap()))
      throw Refused(pb::Refusal::BAD_RULES, std::string(*fault));
    entrant.handicap = wire::from_wire(request.handicap());
    require_playable(member, settings_.ruleset, entrant.handicap);
  }
  member.entrant = entrant;
  update();
}

void Room::hand_over(const Peer& host, std::uint32_t member) {
  require_host(host);
  if (member_with(member).peer == nullptr)
    throw Refused(pb::Refusal::NO_SUCH_MEMBER, "only a player who is connected can be the host");
  set_host(member);
  update();
}

int Room::smallest_team() const {
  std::array<int, wire::kMostTeams + 1> sizes{};
  for (const Member& member : members_) ++sizes.at(member.entrant.team);
  const auto teams = std::span(sizes).subspan(1, settings_.room_rules.teams());
  return teams.empty() ? 0 : 1 + static_cast<int>(std::ranges::min_element(teams) - teams.begin());
}

void Room::dismiss_old_spectators() {
  for (auto next = present_.begin(); next != present_.end();) {
    Peer& peer = *(next++)->second;
    if (peer.can_show(*settings_.ruleset)) continue;
    detach(peer);
    context_.refuse({.peer = peer.id}, pb::Refusal::CLIENT_TOO_OLD,
                    "the room's new rules need a newer version of Tenwide");
    context_.send(peer.id, left_message(false));
  }
}

}  // namespace tenwide::hall
