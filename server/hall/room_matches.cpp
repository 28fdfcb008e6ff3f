// A room's matches and sets, from their start to what their end changes.
#include <algorithm>
#include <utility>

#include "common/wire/result.hpp"
#include "server/hall/room.hpp"
#include "server/hall/set_score.hpp"

namespace tenwide::hall {
namespace {

/// Time to read the results, where the next match follows by itself.
constexpr Millis kInterval = 7 * kSecond;

}  // namespace

void Room::end_match(const Peer& host) {
  require_host(host);
  stop_match();
}

void Room::stop_match() {
  if (table_ != nullptr) table_->stop();
}

bool Room::rated_set_under_way() const {
  return settings_.rated && set_ && !set_->has_winner();
}

void Room::begin_match(const std::vector<const Member*>& players) {
  const pb::RoomRules& room_rules = settings_.room_rules;
  const bool in_sets = room_rules.first_to() > 1;
  std::vector<Seat> seats;
  for (Member& member : members_) {
    if (std::ranges::count(players, &member) == 0) continue;
    member.seat = seats.size();
    member.ready = member.run_here || in_sets || room_rules.winner_stays();
    seats.push_back({.name = member.name, .bot = member.bot, .member = member.id, .entrant = member.entrant});
  }
  if (in_sets) {
    forget_sides_that_left();
    set_ = set_before(set_, room_rules.first_to(), seats);
  }
  if (!set_ || set_->matches() == 0) games_of_set_.clear();
  stop_countdown();
  phase_ = pb::PHASE_PLAYING;
  bots_alone_since_.reset();
  announce();
  table_ = &services_.tables.open(
      {.ruleset = settings_.ruleset,
       .room = settings_.name.shown,
       .listed = settings_.code.empty(),
       .rated = settings_.rated,
       .room_rules = room_rules,
       .set = set_,
       .earlier_games = games_of_set_},
      std::move(seats), [this](const Table& table) { match_ended(table); }, seed_);
  seat_everyone();
}

void Room::seat_everyone() {
  for (const Member& member : members_) {
    if (!member.seat) continue;
    if (member.run_here) {
      bots_.push_back(std::make_unique<BotPlayer>(context_, services_.bot_questions, *table_, *member.seat,
                                                  *member.run_here));
      continue;
    }
    table_->seat(*member.seat).on_change = [this, seat = *member.seat] {
      if (table_->match().board(seat).over()) schedule_bot_resignation();
    };
    if (member.peer != nullptr) table_->sit(*member.peer, *member.seat);
  }
  for (const auto& [id, peer] : present_) {
    if (peer->table == nullptr) table_->watch(*peer);
  }
}

void Room::forget_sides_that_left() {
  if (!set_ || set_->has_winner()) return;
  auto& sides = *set_->mutable_sides();
  const auto has_left = [&](const pb::Set::Side& side) {
    return side.team() == 0 && std::ranges::count(members_, side.member(), &Member::id) == 0;
  };
  sides.erase(std::remove_if(sides.begin(), sides.end(), has_left), sides.end());
}

/// A rating belongs to a stored match, so a set that is left between two gets one more, lost at its start.
void Room::give_up_seat(const Member& member) {
  if (member.seat && !rated_set_under_way()) return table_->resign(*member.seat);
  if (member.seat) table_->forfeit(*member.seat);
  if (!rated_set_under_way()) return;
  seed_ = services_.tables.new_seed();
  begin_match({&members_.front(), &members_.back()});
  table_->forfeit(*member.seat);
}

void Room::match_ended(const Table& table) {
  const pb::Result result = table.result();
  const bool stopped = result.stopped();
  if (set_) set_ = result.set();
  if (settings_.rated) games_of_set_.push_back(table.setup().game_id);
  const bool set_goes_on = set_ && !set_->has_winner();
  const bool next_follows = !stopped && (set_goes_on || settings_.room_rules.winner_stays());

  const auto winner = wire::winning_seat(result);
  std::list<Member> losers;
  for (auto next = members_.begin(); next != members_.end();) {
    const auto member = next++;
    const auto seat = std::exchange(member->seat, std::nullopt);
    if (!seat) continue;
    const bool won = winner && wire::same_side(result, *winner, *seat);
    if (won) ++member->wins;
    // Somebody who has walked away must not keep a room playing for ever.
    const bool absent = !table.seats()[*seat].acted && !settings_.rated;
    if (member->is_client() && (next_follows ? absent : set_ || stopped)) member->ready = false;
    if (winner && !won && !set_goes_on && settings_.room_rules.winner_stays())
      losers.splice(losers.end(), members_, member);
  }
  members_.splice(members_.end(), losers);

  for (auto& bot : bots_) context_.ended.push_back(std::move(bot));
  bots_.clear();
  table_ = nullptr;
  phase_ = pb::PHASE_WAITING;
  if (next_follows) interval_ends_at_ = context_.now + kInterval;
  if (!stopped) ++matches_;
  active_at_ = context_.now;
  // Not reviewed from here: the caller may be half way through removing a member.
  timer_.set(context_.now);
}

}  // namespace tenwide::hall
