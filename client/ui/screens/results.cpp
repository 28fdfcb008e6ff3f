#include "client/ui/screens/results.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

#include "client/ui/paint/statistics.hpp"
#include "client/ui/paint/words.hpp"
#include "client/ui/screens/explain.hpp"
#include "common/replay/performance.hpp"
#include "common/wire/result.hpp"

namespace tenwide::ui {

bool viewer_won(const client::Table& table) {
  const auto winner = wire::winning_seat(*table.result);
  return winner && table.own_seat && wire::same_side(*table.result, *winner, *table.own_seat);
}

std::string winner_text(const client::Table& table) {
  const auto seat = wire::winning_seat(*table.result);
  if (!seat) return table.result->stopped() ? tr("The match was stopped") : tr("A draw");
  const pb::Standing& winner = table.result->standings(static_cast<int>(*seat));
  const bool whole_set = table.result->set().has_winner();
  if (viewer_won(table) && winner.team() == 0) return whole_set ? tr("You win the set!") : tr("You win!");
  if (viewer_won(table)) return whole_set ? tr("Your team wins the set!") : tr("Your team wins!");
  const std::string name = winner.team() != 0 ? team_name(winner.team()) : isolated(winner.name());
  return whole_set ? tr("{} wins the set", name) : tr("{} wins", name);
}

std::string result_note(const client::Table& table, const pb::Room* room) {
  constexpr std::size_t kMostNamed = 3;
  const pb::Result& result = *table.result;
  if (result.stopped()) return tr("It counts for nobody.");
  if (table.saving && table.saving->state() != pb::Saving::SAVED) return explain(table.saving);
  if (result.set().forfeited())
    return viewer_won(table) ? tr("Your opponent left the set.") : tr("The loser left the set.");
  std::vector<std::string> notes;
  if (const auto winner = wire::winning_seat(*table.result);
      winner && result.standings(static_cast<int>(*winner)).team() != 0) {
    std::vector<std::string> names;
    for (const pb::Standing& standing : result.standings()) {
      if (standing.place() == 1) names.push_back(isolated(standing.name()));
    }
    if (names.size() <= kMostNamed) notes.push_back(fmt::format("{}", fmt::join(names, " + ")));
  } else if (table.own_seat && table.seats.size() > 2) {
    notes.push_back(tr("Place {}", result.standings(static_cast<int>(*table.own_seat)).place()));
  }
  if (room != nullptr && room->rated()) notes.push_back(tr("Rated"));
  if (result.has_set()) {
    notes.push_back(tr("Match {}", result.set().matches()));
    notes.push_back(tr("First to {}", result.set().first_to()));
  } else if (room != nullptr) {
    notes.push_back(tr("Match {}", room->matches()));
  }
  return fmt::format("{}", fmt::join(notes, "  ·  "));
}

std::string own_keys_note(const client::Table& table) {
  if (!table.own_seat) return {};
  const client::Seat& seat = table.seats[*table.own_seat];
  if (!seat.keys || !seat.board) return {};
  const replay::Performance played{.pieces = seat.board->locks, .keys = seat.keys};
  return tr("Your KPP: {}  ·  Finesse faults: {}", value_of(rules::Statistic::KeysPerPiece, played),
            seat.keys->faults);
}

std::string rating_notes(const client::Table& table, const pb::Room& room) {
  if (!table.own_seat || !table.saving) return {};
  const pb::Saving& saving = *table.saving;
  const bool won = table.result->standings(static_cast<int>(*table.own_seat)).place() == 1;
  std::vector<std::string> notes;
  if (saving.flag() != pb::FLAG_NONE) {
    notes.push_back(explain(saving.flag()));
    if (room.quick()) notes.push_back(tr("The match was not rated."));
  } else if (saving.opponent_flagged()) {
    notes.push_back(tr("The match was not rated: your opponent's play was flagged as a program's."));
  } else if (room.quick() && std::ranges::any_of(table.seats, &client::Seat::bot)) {
    notes.push_back(tr("A match with a bot is not rated."));
  } else if (saving.early_forfeit()) {
    notes.push_back(won ? tr("You gain nothing, since your opponent gave up before their tenth piece.")
                        : tr("Giving up before your tenth piece is a loss, and gains the winner nothing."));
  } else if (won && saving.has_rating() && saving.rating_change() == 0) {
    notes.push_back(
        tr("You gain nothing. Repeated matches, and wins over far weaker players, count for little."));
  }
  if (saving.provisional())
    notes.push_back(tr("Your rating is provisional until you have met more opponents."));
  return fmt::format("{}", fmt::join(notes, "\n"));
}

std::string side_text(const pb::Set::Side& side) {
  return side.team() != 0 ? team_name(side.team()) : isolated(side.name());
}

std::string set_text(const pb::Set& set) {
  if (set.sides_size() == 2) {
    return fmt::format("{} {} – {} {}", side_text(set.sides(0)), set.sides(0).wins(), set.sides(1).wins(),
                       side_text(set.sides(1)));
  }
  constexpr std::size_t kMostNamed = 4;
  std::vector<std::string> leaders;
  for (std::uint32_t wins = set.first_to(); wins > 0; --wins) {
    for (const pb::Set::Side& side : set.sides()) {
      if (side.wins() == wins && leaders.size() < kMostNamed)
        leaders.push_back(fmt::format("{} {}", side_text(side), wins));
    }
  }
  return leaders.empty() ? tr("First to {}", set.first_to()) : fmt::format("{}", fmt::join(leaders, "  ·  "));
}

}  // namespace tenwide::ui
