#include "server/store/recorded.hpp"

#include <cmath>

#include "server/store/bests.hpp"
#include "server/store/players.hpp"
#include "server/store/rating_lists.hpp"

namespace tenwide::store {
namespace {

/// Each step reads what the one before has asked for.
class ResultReader {
 public:
  ResultReader(Database& database, const WantedResult& wanted)
      : database_(database),
        wanted_(wanted),
        result_{.game_id = wanted.game_id},
        seats_(database.query(
            "SELECT rank, key, reason, gave_up, rating_before, rating_after, provisional, games.id, mode,"
            " revision, bot, seats.player FROM games JOIN seats ON seats.game = games.id"
            " LEFT JOIN first_ranks ON first_ranks.game = games.id"
            " LEFT JOIN players ON players.id = seats.player"
            " LEFT JOIN flags ON (flags.game, flags.seat) = (games.id, seats.seat) AND NOT approved"
            " LEFT JOIN rating_terms terms ON (terms.game, terms.seat) = (games.id, seats.seat)"
            " WHERE game_id = ? ORDER BY seats.seat",
            wanted.game_id)) {}

  void ask_comparisons() {
    while (seats_.next()) add_seat();
    if (!result_.stored) return;
    // The rows are at the last seat, which in a solo game is the only one.
    ranking_ = {seats_.bytes(8), seats_.integer(9), seats_.flag(10)};
    if (!result_.ratings.empty()) eighth_ = eighth_rating(database_, ranking_.mode, ranking_.revision);
    if (result_.keys.size() != 1 || seats_.null(11)) return;
    std::vector<RowId> players = players_in_good_standing(database_, wanted_.other_keys);
    players.push_back(seats_.integer(11));
    bests_ = best_games_of(database_, players, ranking_, 1, seats_.integer(7));
    const bool among_bots = ranking_.bot || result_.flags.front() != pb::FLAG_NONE;
    eighth_ = eighth_value(database_, {ranking_.mode, ranking_.revision, among_bots});
  }

  void ask_previous_best() {
    if (!bests_) return;
    for (const RankedGame& best : bests_()) previous_best_ = describe_best(database_, ranking_, best);
  }

  Recorded take() {
    if (eighth_) result_.eighth_value = eighth_();
    if (previous_best_) result_.previous_best = previous_best_();
    return std::move(result_);
  }

 private:
  void add_seat() {
    result_.stored = true;
    result_.rank = static_cast<std::uint32_t>(seats_.integer(0));
    result_.keys.push_back(seats_.bytes(1));
    result_.flags.push_back(static_cast<pb::Flag>(seats_.integer(2)));
    if (seats_.null(5)) {
      result_.rating_withheld = !seats_.null(3);
      return;
    }
    result_.early_forfeit = result_.early_forfeit || seats_.flag(3);
    result_.ratings.push_back({static_cast<int>(std::lround(seats_.real(4))),
                               static_cast<int>(std::lround(seats_.real(5))), seats_.flag(6)});
  }

  Database& database_;
  const WantedResult& wanted_;
  Recorded result_;
  Rows seats_;
  GameRanking ranking_;
  Later<std::optional<std::int64_t>> eighth_;
  Later<std::vector<RankedGame>> bests_;
  Later<pb::Best> previous_best_;
};

}  // namespace

std::vector<Recorded> results_of(Database& database, std::span<const WantedResult> wanted) {
  std::vector<ResultReader> readers;
  readers.reserve(wanted.size());
  for (const WantedResult& one : wanted) readers.emplace_back(database, one);
  for (ResultReader& reader : readers) reader.ask_comparisons();
  for (ResultReader& reader : readers) reader.ask_previous_best();
  std::vector<Recorded> results;
  results.reserve(wanted.size());
  for (ResultReader& reader : readers) results.push_back(reader.take());
  return results;
}

}  // namespace tenwide::store
