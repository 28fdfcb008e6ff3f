// The bots that the server runs for a room.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "server/hall/room.hpp"

namespace tenwide::hall {
namespace {

constexpr std::uint32_t kSlowestBot = 10;
constexpr std::uint32_t kFastestBot = 600;
/// A room that has played no match for this long has no claim to its bots.
constexpr Millis kIdleRoom = 2 * kMinute;
constexpr Millis kBotResignationInterval = 200;
/// For how long a bot may still win the match for a person who is out.
constexpr Millis kTeamBotsPlayOn = 45 * kSecond;

}  // namespace

void Room::add_bot(const Peer& host, const pb::AddBot& request) {
  require_host(host);
  require_space();
  const std::uint32_t speed = request.pieces_per_minute();
  if (!pb::BotLevel_IsValid(request.level()) || speed < kSlowestBot || speed > kFastestBot) {
    throw Refused(pb::Refusal::BAD_BOT, "a bot is novice, expert or master, at 10 to 600 pieces a minute");
  }
  if (Room* const donor = bot_donor(services_, this)) {
    donor->erase(*std::ranges::max_element(donor->members_, {}, [&](const Member& member) {
      return std::tuple(member.run_here.has_value(), !donor->still_playing(member), member.id);
    }));
    donor->update();
  }

  constexpr std::array kTitles{"Novice", "Expert", "Master"};
  std::string name = kTitles.at(request.level());
  for (int n = 2; std::ranges::any_of(members_, [&](const Member& m) { return m.name.shown == name; }); ++n) {
    name = fmt::format("{} {}", kTitles.at(request.level()), n);
  }
  ++context_.metrics.bots;
  services_.room_of_bot.push_back(this);
  active_at_ = context_.now;
  members_.push_back({.id = ++member_ids_,
                      .name = {.shown = name},
                      .bot = true,
                      .run_here = BotSettings{request.level(), kMinute / speed},
                      .ready = true,
                      .entrant = {.team = smallest_team()}});
  update();
}

/// Any room may use all the bots while nobody else wants one. After that they are shared out evenly.
Room* Room::bot_donor(const RoomServices& services, const Room* taker) {
  const Context& context = services.context;
  if (std::cmp_less(context.metrics.bots, context.limits.bots)) return nullptr;
  const auto bots_in = [&](const Room* room) { return std::ranges::count(services.room_of_bot, room); };
  const auto idle = [&](const Room* room) {
    return room->phase_ == pb::PHASE_WAITING && room->active_at_ + kIdleRoom <= context.now;
  };
  const auto surplus = [&](const Room* room) { return std::pair(idle(room), bots_in(room)); };
  Room* donor = nullptr;
  for (Room* const room : services.room_of_bot) {
    if (room == taker || room == donor || (!idle(room) && bots_in(room) < bots_in(taker) + 2)) continue;
    if (donor == nullptr || surplus(room) > surplus(donor)) donor = room;
  }
  if (donor != nullptr) return donor;
  throw Refused(pb::Refusal::TOO_MANY_BOTS,
                fmt::format("this server runs at most {} bots at once", context.limits.bots));
}

bool Room::a_persons_team_plays_on() const {
  return std::ranges::any_of(members_, [&](const Member& person) {
    return !person.bot && person.seat && person.entrant.team != 0 &&
           std::ranges::any_of(members_, [&](const Member& member) {
             return member.entrant.team == person.entrant.team && still_playing(member);
           });
  });
}

/// Programs that connect by themselves are left to play on, unless a person is kept waiting by it.
bool Room::only_bots_play_on() const {
  const auto any = [&](auto chosen) { return std::ranges::any_of(members_, chosen); };
  if (any([&](const Member& member) { return !member.bot && still_playing(member); })) return false;
  return any([](const Member& member) { return !member.bot && member.seat; }) ||
         !any([&](const Member& member) { return !member.run_here && still_playing(member); });
}

/// One at a time and the highest stack first, so that the match still has places and a winner.
void Room::resign_a_bot() {
  if (table_ == nullptr || !only_bots_play_on() || !table_->match().contested_without(std::nullopt)) return;
  schedule_bot_resignation();
  if (!bots_alone_since_) bots_alone_since_ = context_.now;
  if (a_persons_team_plays_on() && context_.now < *bots_alone_since_ + kTeamBotsPlayOn) return;
  std::vector<std::size_t> seats;
  for (const Member& member : members_) {
    if (still_playing(member)) seats.push_back(*member.seat);
  }
  table_->resign(std::ranges::max(
      seats, {}, [&](std::size_t seat) { return table_->match().board(seat).threatened_height(); }));
}

void Room::schedule_bot_resignation() {
  bot_resignation_timer_.set_if_idle(context_.now + kBotResignationInterval);
}

}  // namespace tenwide::hall
