#include "client/session/checks.hpp"

#include <algorithm>
#include <utility>

#include "common/rules/match.hpp"
#include "common/text/name.hpp"
#include "common/text/unicode.hpp"
#include "common/wire/frame.hpp"
#include "common/wire/room_rules.hpp"
#include "common/wire/ruleset.hpp"
#include "common/wire/seasons.hpp"
#include "common/wire/values.hpp"

namespace tenwide::client {
namespace {

constexpr int kLongestTop = 8;
constexpr int kLongestPage = 200;
constexpr int kMostChartSteps = 200;
constexpr std::size_t kMostFirstPieces = 7;
constexpr std::size_t kLongestSaying = 200;
constexpr std::int64_t kEndOfYear9999 = 253'402'300'800'000;

void clean_text(std::string* untrusted, std::size_t most) {
  *untrusted = text::printable(*untrusted, most);
}

/// A released name has a suffix, so a name from a server need not be one that could be claimed.
bool clean_name(std::string* name) {
  const auto parsed = text::parse_name(*name);
  *name = parsed ? parsed->shown : text::printable(*name, text::kMaxNameLength + 10);
  return !name->empty();
}

bool well_formed(const pb::ModeId& id) {
  return wire::from_wire(id).has_value();
}

bool is_date(std::int64_t ms) {
  return ms >= 0 && ms < kEndOfYear9999;
}

/// A score, a time or a rating, small enough that sums and differences cannot overflow.
bool is_value(std::int64_t value) {
  constexpr std::int64_t kLargest = std::int64_t{1} << 53;
  return value > -kLargest && value < kLargest;
}

/// All that matters of an ending that this client does not know is that the game is over.
template <typename Message>
void clean_ending(Message& message) {
  if (!pb::Ending_IsValid(message.ending())) message.set_ending(pb::ENDING_RESIGNED);
}

template <typename Entries, typename Check>
bool clean_all(Entries* entries, std::size_t most, Check check) {
  return static_cast<std::size_t>(entries->size()) <= most &&
         std::all_of(entries->begin(), entries->end(), check);
}

/// A later server may have wider limits. The snapshots are right whatever this client makes of these.
template <typename Message>
void clean_team_and_handicap(Message& player) {
  if (player.team() > wire::kMostTeams) player.clear_team();
  if (wire::fault_in(player.handicap())) player.clear_handicap();
}

template <typename Message>
bool clean_set(Message& holder) {
  if (!holder.has_set()) return true;
  pb::Set& set = *holder.mutable_set();
  set.set_first_to(std::min(set.first_to(), wire::kLongestSet));
  return std::cmp_less(set.winner(), set.sides_size()) &&
         clean_all(set.mutable_sides(), rules::kMaxSeats, [&](pb::Set::Side& side) {
           side.set_wins(std::min(side.wins(), set.first_to()));
           if (side.team() > wire::kMostTeams) side.clear_team();
           clean_name(side.mutable_name());
           return true;
         });
}

bool clean(pb::Refusal& refusal) {
  if (!pb::Refusal::Code_IsValid(refusal.code())) refusal.set_code(pb::Refusal::UNKNOWN);
  if (refusal.text().empty()) refusal.set_text("the server refused, and gave no reason");
  clean_text(refusal.mutable_text(), 400);
  clean_text(refusal.mutable_reason(), kLongestSaying);
  if (!is_date(refusal.until_ms())) refusal.clear_until_ms();
  return true;
}

bool clean(pb::Season& season) {
  return clean_name(season.mutable_name()) && is_date(season.started_at_ms()) &&
         is_date(season.ended_at_ms());
}

bool clean(pb::Welcome& welcome) {
  if (!clean_all(welcome.mutable_seasons(), wire::kMostSeasons, [](pb::Season& one) { return clean(one); }))
    welcome.clear_seasons();
  clean_text(welcome.mutable_server_name(), 80);
  clean_text(welcome.mutable_server_version(), 40);
  clean_text(welcome.mutable_share_url(), 300);
  clean_text(welcome.mutable_motd(), kLongestSaying);
  clean_name(welcome.mutable_name());
  clean_name(welcome.mutable_code_owner());
  if (!welcome.has_resumable()) return true;
  pb::Resumable& game = *welcome.mutable_resumable();
  const bool in_room = clean_name(game.mutable_room());
  return well_formed(game.mode_id()) &&
         (wire::is_game_id(game.game_id()) || (in_room && game.game_id().empty()));
}

bool clean(pb::Table& table) {
  const auto seats = static_cast<std::uint32_t>(table.seats_size());
  if (wire::fault_in(table.room_rules())) table.clear_room_rules();
  return clean_set(table) && wire::from_wire(table.ruleset()) && wire::is_game_id(table.game_id()) &&
         table.own_seat() < seats && table.followed_seat() < seats &&
         clean_all(
             table.mutable_seats(), rules::kMaxSeats,
             [](pb::Table::Seat& seat) {
               clean_team_and_handicap(seat);
               return clean_name(seat.mutable_name());
             });
}

bool clean(pb::Result& result) {
  const auto seats = static_cast<std::uint32_t>(result.standings_size());
  if (result.tallies_size() != result.standings_size()) result.clear_tallies();
  return wire::is_game_id(result.game_id()) && clean_set(result) &&
         clean_all(result.mutable_tallies(), seats,
                   [](const pb::Result::Tally& tally) { return tally.attack_size() <= kMostChartSteps; }) &&
         clean_all(result.mutable_standings(), rules::kMaxSeats, [&](pb::Standing& standing) {
           clean_ending(standing);
           if (standing.team() > wire::kMostTeams) standing.clear_team();
           return clean_name(standing.mutable_name()) && standing.place() >= 1 && standing.place() <= seats;
         });
}

bool clean(pb::Top& top) {
  const int most = top.limit() > 0 ? kLongestPage : kLongestTop;
  if (top.entries_size() > most) top.mutable_entries()->DeleteSubrange(most, top.entries_size() - most);
  clean_name(top.mutable_player());
  clean_name(top.mutable_season());
  return well_formed(top.mode_id()) && clean_all(top.mutable_entries(), most, [&](pb::Top::Entry& entry) {
           return clean_name(entry.mutable_name()) &&
                  (entry.game_id().empty() || wire::is_game_id(entry.game_id())) &&
                  is_date(entry.finished_at_ms());
         });
}

bool well_formed(const pb::Best& best) {
  return (best.game_id().empty() || wire::is_game_id(best.game_id())) && is_date(best.finished_at_ms()) &&
         is_value(best.value());
}

bool clean(pb::Profile::Game& game) {
  if (!pb::Profile::Outcome_IsValid(game.outcome())) game.set_outcome(pb::Profile::OUTCOME_DRAWN);
  clean_ending(*game.mutable_standing());
  clean_name(game.mutable_standing()->mutable_name());
  clean_name(game.mutable_opponent());
  return wire::is_game_id(game.game_id()) && well_formed(game.mode_id()) && is_date(game.finished_at_ms()) &&
         game.seat() < game.seats() && game.seats() <= rules::kMaxSeats;
}

bool clean(pb::Profile& profile) {
  return clean_name(profile.mutable_name()) &&
         clean_all(profile.mutable_games(), kLongestPage,
                   [](pb::Profile::Game& game) { return clean(game); }) &&
         clean_all(profile.mutable_summaries(), kLongestPage, [](pb::Profile::Summary& summary) {
           return well_formed(summary.mode_id()) && well_formed(summary.best()) &&
                  clean_all(summary.mutable_chart(), wire::kMostChartPoints, is_value);
         });
}

bool clean(pb::Games& games) {
  return clean_all(games.mutable_entries(), kLongestPage, [](pb::Games::Entry& entry) {
    clean_name(entry.mutable_room());
    return clean_name(entry.mutable_name()) && well_formed(entry.mode_id()) &&
           wire::is_game_id(entry.game_id());
  });
}

bool clean(pb::Rooms& rooms) {
  return clean_all(rooms.mutable_entries(), kLongestPage, [](pb::Rooms::Entry& entry) {
    if (!pb::Phase_IsValid(entry.phase())) entry.set_phase(pb::PHASE_WAITING);
    return clean_name(entry.mutable_name()) && well_formed(entry.mode_id()) &&
           entry.players() <= entry.capacity() && entry.capacity() <= rules::kMaxSeats;
  });
}

bool clean(pb::Room& room) {
  clean_name(room.mutable_name());
  clean_text(room.mutable_code(), text::kMaxNameLength);
  if (!pb::Phase_IsValid(room.phase())) room.set_phase(pb::PHASE_WAITING);
  if (wire::fault_in(room.rules())) room.clear_rules();
  const auto is_piece = [](char number) {
    return wire::from_wire(static_cast<pb::Piece>(number)).has_value();
  };
  if (room.first_pieces().size() > kMostFirstPieces || !std::ranges::all_of(room.first_pieces(), is_piece))
    room.clear_first_pieces();
  return clean_set(room) && well_formed(room.mode_id()) && room.capacity() <= rules::kMaxSeats &&
         clean_all(room.mutable_members(), room.capacity(), [](pb::Room::Member& member) {
           clean_team_and_handicap(member);
           return member.id() != 0 && clean_name(member.mutable_name());
         });
}

bool clean(pb::Chat& chat) {
  clean_text(chat.mutable_text(), kLongestSaying);
  return clean_name(chat.mutable_name());
}

bool clean(pb::Notice& notice) {
  if (!pb::Notice::Kind_IsValid(notice.kind())) notice.set_kind(pb::Notice::SAID);
  clean_text(notice.mutable_text(), kLongestSaying);
  clean_name(notice.mutable_name());
  return true;
}

bool clean(pb::Moderated& list) {
  return clean_all(list.mutable_rows(), kLongestPage, [](pb::Moderated::Row& row) {
    if (!pb::Moderate::Act_IsValid(row.act())) row.clear_act();
    if (!pb::Flag_IsValid(row.flag())) row.clear_flag();
    for (std::string* words : {row.mutable_name(), row.mutable_address(), row.mutable_activity(),
                               row.mutable_room(), row.mutable_reason(), row.mutable_by()}) {
      clean_text(words, kLongestSaying);
    }
    return (row.game_id().empty() || wire::is_game_id(row.game_id())) && is_date(row.at_ms()) &&
           is_date(row.until_ms());
  });
}

bool clean(pb::Saving& saving) {
  if (!pb::Flag_IsValid(saving.flag())) saving.clear_flag();
  if (!saving.has_rating()) saving.clear_provisional();
  return wire::is_game_id(saving.game_id()) && well_formed(saving.previous_best()) &&
         is_value(saving.eighth_value());
}

bool in_bounds(const pb::ReplayPart& part) {
  return wire::is_game_id(part.game_id()) && part.total() <= kLargestDownload && !part.data().empty() &&
         part.offset() + part.data().size() <= part.total();
}

}  // namespace

bool check_and_clean(pb::ServerMessage& message) {
  using Kind = pb::ServerMessage;
  // These two mean nothing without the value that is unknown.
  if (!pb::View_IsValid(message.top().view()) || !pb::Saving::State_IsValid(message.saving().state()))
    message.clear_kind();
  switch (message.kind_case()) {
    case Kind::kRefusal: return clean(*message.mutable_refusal());
    case Kind::kWelcome: return clean(*message.mutable_welcome());
    case Kind::kTable: return clean(*message.mutable_table());
    case Kind::kSnapshot: clean_ending(*message.mutable_snapshot()); return true;
    case Kind::kResult: return clean(*message.mutable_result());
    case Kind::kTop: return clean(*message.mutable_top());
    case Kind::kGames: return clean(*message.mutable_games());
    case Kind::kRooms: return clean(*message.mutable_rooms());
    case Kind::kRoom: return clean(*message.mutable_room());
    case Kind::kAttack: return message.attack().rows() <= rules::kMostGarbageRows;
    case Kind::kChat: return clean(*message.mutable_chat());
    case Kind::kNotice: return clean(*message.mutable_notice());
    case Kind::kModerated: return clean(*message.mutable_moderated());
    case Kind::kReplay: return in_bounds(message.replay());
    case Kind::kSaving: return clean(*message.mutable_saving());
    case Kind::kProfile: return clean(*message.mutable_profile());
    case Kind::kBest: return well_formed(message.best().mode_id()) && well_formed(message.best());
    default: return true;
  }
}

}  // namespace tenwide::client
