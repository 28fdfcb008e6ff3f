#include "server/store/profile.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <ranges>
#include <utility>
#include <vector>

#include "common/wire/erased_name.hpp"
#include "common/wire/frame.hpp"
#include "common/wire/ruleset.hpp"
#include "server/store/bests.hpp"
#include "server/store/players.hpp"
#include "server/store/rating_lists.hpp"
#include "server/store/summary.hpp"

namespace tenwide::store {
namespace {

/// A row of `careers`. Each has a run of its own in the index of `history`.
struct Career {
  RowId player = 0;
  rules::ModeId mode;
  bool unlisted = false;
  pb::Profile::Summary counts;
};

/// Games with one number each, the latest first.
using Latest = std::vector<std::pair<RowId, std::int64_t>>;

void keep_latest(Latest& games, std::size_t most) {
  std::ranges::sort(games, std::greater{});
  games.resize(std::min(games.size(), most));
}

std::vector<Career> careers_of(Database& database, std::span<const RowId> players, bool with_unlisted) {
  std::vector<Career> careers;
  for (const RowId player : players) {
    Rows rows = database.query(
        "SELECT mode, revision, unlisted, solo_games, matches, matches_won, wins, losses, draws FROM careers"
        " WHERE player = ? AND unlisted <= ? AND solo_games + matches > 0",
        player, with_unlisted);
    const auto count = [&](int column) { return static_cast<std::uint32_t>(rows.integer(column)); };
    while (rows.next()) {
      careers.push_back({player, {rows.bytes(0), count(1)}, count(2) != 0});
      pb::Profile::Summary& counts = careers.back().counts;
      counts.set_solo_games(count(3));
      counts.set_matches(count(4));
      counts.set_matches_won(count(5));
      counts.set_wins(count(6));
      counts.set_losses(count(7));
      counts.set_draws(count(8));
    }
  }
  return careers;
}

void add_counts(pb::Profile::Summary& sum, const pb::Profile::Summary& counts) {
  sum.set_solo_games(sum.solo_games() + counts.solo_games());
  sum.set_matches(sum.matches() + counts.matches());
  sum.set_matches_won(sum.matches_won() + counts.matches_won());
  sum.set_wins(sum.wins() + counts.wins());
  sum.set_losses(sum.losses() + counts.losses());
  sum.set_draws(sum.draws() + counts.draws());
}

/// Returns false if the players have no game in the ranking.
bool add_scores(Database& database, std::span<const RowId> players, const GameRanking& ranking,
                pb::Profile::Summary& summary) {
  const auto best = best_game_of(database, players, ranking);
  if (!best) return false;
  *summary.mutable_best() = describe_best(database, ranking, best)();
  summary.set_rank(rank_of_game(database, ranking, *best));
  Latest points;
  for (const RowId player : players) {
    Rows rows = database.query(
        "SELECT game, sort_key FROM scores WHERE player = ? AND mode = ? AND revision = ? AND bot = ?"
        " ORDER BY game DESC LIMIT ?",
        player, ranking.mode, ranking.revision, ranking.bot, wire::kMostChartPoints);
    while (rows.next()) points.emplace_back(rows.integer(0), value_of_sort_key(rows.integer(1)));
  }
  keep_latest(points, wire::kMostChartPoints);
  for (const auto& [game, value] : points | std::views::reverse) summary.add_chart(value);
  return true;
}

void add_rating(Database& database, const Player& player, const rules::ModeId& mode,
                pb::Profile::Summary& summary) {
  const auto rating = ranked_rating(database, player.name.key, mode);
  if (!rating) return;
  summary.set_rating(static_cast<int>(rating->rating));
  summary.set_provisional(rating->provisional);
  summary.set_rank(rating->rank);
  Rows rows = database.query(
      "SELECT rating_after FROM seats CROSS JOIN games WHERE id = game AND player = ?"
      " AND rating_after IS NOT NULL AND mode = ? AND revision = ? ORDER BY game DESC LIMIT ?",
      player.id, mode.key, mode.revision, wire::kMostChartPoints);
  while (rows.next()) summary.add_chart(std::lround(rows.real(0)));
  std::ranges::reverse(*summary.mutable_chart());
}

void add_summaries(Database& database, const Player& player, std::span<const RowId> players,
                   std::span<const Career> careers, pb::Profile& profile) {
  std::map<rules::ModeId, pb::Profile::Summary> by_mode;
  for (const Career& career : careers) add_counts(by_mode[career.mode], career.counts);
  for (auto& [mode, summary] : by_mode) {
    *summary.mutable_mode_id() = wire::to_wire(mode);
    if (!add_scores(database, players, {mode.key, mode.revision, false}, summary) &&
        !add_scores(database, players, {mode.key, mode.revision, true}, summary)) {
      add_rating(database, player, mode, summary);
    }
    *profile.add_summaries() = std::move(summary);
  }
}

void add_opponent_of(Rows& row, pb::Profile::Game& game) {
  if (!row.next() || row.integer(2) != 0 || (row.null(2) && row.bytes(0) == wire::kErasedName)) return;
  game.set_opponent(row.bytes(0));
  game.set_opponent_bot(row.integer(1) != 0);
}

struct PastGame {
  std::int64_t seat = 0;
  Rows row;
  Rows opponent;
};

PastGame ask_past_game(Database& database, RowId id, std::int64_t seat) {
  const Rows row = database.query(
      "SELECT game_id, games.mode, games.revision, finished_at_ms, practice, unlisted, outcome,"
      " name, bot, place, ending, lines, score, attack, pieces, time_ms, rating_before, rating_after,"
      " (SELECT max(seat) + 1 FROM seats every WHERE every.game = ?1),"
      " EXISTS (SELECT 1 FROM replays WHERE replays.game = ?1),"
      " EXISTS (SELECT 1 FROM flags WHERE flags.game = ?1 AND flags.seat = ?2 AND NOT approved)"
      " FROM history JOIN seats USING (game, seat) JOIN games ON id = game WHERE game = ?1 AND seat = ?2",
      id, seat);
  return {seat, row,
          database.query("SELECT coalesce(players.name, seats.name), bot, banned FROM seats"
                         " LEFT JOIN players ON players.id = player WHERE game = ? AND seat = ?",
                         id, 1 - seat)};
}

void add_past_game(PastGame& past, pb::Profile& profile) {
  auto& [seat, row, opponent] = past;
  if (!row.next()) return;
  pb::Profile::Game& game = *profile.add_games();
  game.set_game_id(row.bytes(0));
  game.mutable_mode_id()->set_key(row.bytes(1));
  game.mutable_mode_id()->set_revision(row.integer(2));
  game.set_finished_at_ms(row.integer(3));
  game.set_practice(row.integer(4) != 0);
  game.set_unlisted(row.integer(5) != 0);
  game.set_outcome(static_cast<pb::Profile::Outcome>(row.integer(6)));
  *game.mutable_standing() = standing_in(row, 7);
  if (!row.null(17))
    game.set_rating_change(static_cast<int>(std::lround(row.real(17)) - std::lround(row.real(16))));
  game.set_seat(seat);
  game.set_seats(row.integer(18));
  game.set_replay_gone(row.integer(19) == 0);
  game.set_flagged(row.integer(20) != 0);
  if (game.seats() == 2) add_opponent_of(opponent, game);
}

/// Reads a page from each career and keeps the latest, so that no query skips games that are not wanted.
void add_past_games(Database& database, std::span<const Career> careers, const FindProfile& request,
                    pb::Profile& profile) {
  const rules::ModeId& wanted = request.mode;
  const RowId before = request.before == 0 || std::cmp_greater(request.before, kAfterAllGames)
                           ? kAfterAllGames
                           : static_cast<RowId>(request.before);
  Latest seats;
  for (const Career& career : careers) {
    if (!wanted.key.empty() && wanted.key != career.mode.key) continue;
    if (wanted.revision != 0 && wanted.revision != career.mode.revision) continue;
    Rows rows = database.query(
        "SELECT game, seat FROM history WHERE player = ? AND mode = ? AND revision = ? AND unlisted = ?"
        " AND game < ? ORDER BY game DESC LIMIT ?",
        career.player, career.mode.key, career.mode.revision, career.unlisted, before, request.limit + 1);
    while (rows.next()) seats.emplace_back(rows.integer(0), rows.integer(1));
  }
  const bool more = seats.size() > request.limit;
  keep_latest(seats, request.limit);
  std::vector<PastGame> games;
  for (const auto& [game, seat] : seats) games.push_back(ask_past_game(database, game, seat));
  for (PastGame& game : games) add_past_game(game, profile);
  if (more && !seats.empty()) profile.set_older(seats.back().first);
}

}  // namespace

std::optional<pb::Profile> profile_of(Database& database, const FindProfile& request) {
  const auto player = player_by_key(database, request.player.at(0));
  if (!player || !player->claimed || player->banned) return std::nullopt;
  const std::vector<RowId> players = players_in_good_standing(database, request.player);
  const std::vector<Career> careers = careers_of(database, players, request.with_unlisted);
  pb::Profile profile;
  profile.set_name(player->name.shown);
  if (request.before == 0) add_summaries(database, *player, players, careers, profile);
  add_past_games(database, careers, request, profile);
  return profile;
}

}  // namespace tenwide::store
