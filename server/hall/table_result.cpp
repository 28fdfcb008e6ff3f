// How a table's match came out.
#include <algorithm>

#include "common/wire/result.hpp"
#include "common/wire/values.hpp"
#include "server/hall/set_score.hpp"
#include "server/hall/table.hpp"

namespace tenwide::hall {
namespace {

constexpr Millis kChartSteps = 32;

void add_tallies(const rules::Match& match, pb::Result& result) {
  Millis longest = 0;
  for (const rules::Game& game : match.games()) longest = std::max(longest, game.board().time);
  const Millis step = longest / kChartSteps + 1;
  result.set_step_ms(step);
  for (std::size_t seat = 0; seat < match.tallies().size(); ++seat) {
    const rules::Tally& tally = match.tallies()[seat];
    pb::Result::Tally& entry = *result.add_tallies();
    entry.set_garbage_cleared(tally.garbage_cleared());
    for (Millis from = 0; from < match.board(seat).time; from += step)
      entry.add_attack(tally.attack_at(from + step));
  }
  for (std::size_t seat = 0; seat < match.tallies().size(); ++seat) {
    if (const auto by = match.knocked_out_by(seat)) {
      pb::Result::Tally& entry = *result.mutable_tallies(static_cast<int>(*by));
      entry.set_knockouts(entry.knockouts() + 1);
    }
  }
}

}  // namespace

pb::Result Table::result() const {
  pb::Result result;
  result.set_game_id(setup_.game_id);
  const std::vector<int> places = match_.places();
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
    pb::Standing& standing = *result.add_standings() = wire::standing_of(match_.board(seat));
    standing.set_name(seats_[seat].name.shown);
    standing.set_bot(seats_[seat].bot);
    standing.set_place(places[seat]);
    standing.set_team(seats_[seat].entrant.team);
  }
  if (over_ && !solo()) add_tallies(match_, result);
  result.set_stopped(stopped_);
  if (setup_.set) {
    *result.mutable_set() = over_ && !stopped_
                                ? set_after(*setup_.set, seats_, wire::winning_seat(result), leaver_)
                                : *setup_.set;
  }
  return result;
}

}  // namespace tenwide::hall
