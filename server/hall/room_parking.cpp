// A room on its way from one node to another.
#include <utility>

#include "common/wire/room_rules.hpp"
#include "proto/cluster.pb.h"
#include "server/hall/room.hpp"

namespace tenwide::hall {
namespace {

/// Clients take a second or two to come back.
constexpr Millis kSettlingTime = 5 * kSecond;

}  // namespace

pb::ParkedRoom Room::parked() const {
  pb::ParkedRoom parked;
  *parked.mutable_room() = description().room();
  // Its matches so far would have to count with those on the next node.
  if (rated_set_under_way()) parked.mutable_room()->clear_set();
  for (const Member& member : members_) {
    if (!member.run_here) continue;
    pb::ParkedRoom::Bot& bot = (*parked.mutable_bots())[member.id];
    bot.set_level(member.run_here->level);
    bot.set_piece_interval_ms(member.run_here->piece_interval);
  }
  for (const std::string& key : removed_) parked.add_removed(key);
  parked.set_last_member(member_ids_);
  return parked;
}

void Room::take_up(const pb::ParkedRoom& parked,
                   const std::function<bool(const std::string& key)>& has_place) {
  const pb::Room& room = parked.room();
  for (const pb::Room::Member& entry : room.members()) {
    Member member{
        .id = entry.id(),
        .name = {.shown = entry.name()},
        .bot = entry.bot(),
        .ready = entry.ready(),
        .sitting_out = entry.sitting_out(),
        .entrant = {.team = static_cast<int>(entry.team()), .handicap = wire::from_wire(entry.handicap())},
        .wins = entry.wins()};
    if (const auto bot = parked.bots().find(entry.id()); bot != parked.bots().end()) {
      if (std::cmp_greater_equal(context_.metrics.bots, context_.limits.bots)) continue;
      member.run_here = BotSettings{bot->second.level(), bot->second.piece_interval_ms()};
      ++context_.metrics.bots;
      services_.room_of_bot.push_back(this);
    } else {
      member.name = text::parse_name(entry.name()).value_or(text::Name{});
      if (!has_place(member.name.key)) continue;
      member.away_until = context_.now + context_.limits.room_seat_seconds * kSecond;
      services_.room_of_name[member.name.key] = this;
    }
    members_.push_back(std::move(member));
  }
  removed_.insert(parked.removed().begin(), parked.removed().end());
  member_ids_ = parked.last_member();
  host_ = room.host();
  matches_ = room.matches();
  start_held_ = room.start_held();
  if (room.has_set()) set_ = room.set();
  // Whoever is back first must not become the host, nor start a match without the others.
  settling_until_ = context_.now + kSettlingTime;
  update();
}

}  // namespace tenwide::hall
