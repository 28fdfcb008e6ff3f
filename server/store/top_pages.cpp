#include "server/store/top_pages.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "server/store/bests.hpp"
#include "server/store/players.hpp"
#include "server/store/rating_lists.hpp"
#include "server/store/scores.hpp"
#include "server/store/season_scores.hpp"
#include "server/store/seasons.hpp"

namespace tenwide::store {
namespace {

GameRanking ranking_in_view(const TopQuery& query) {
  return {query.ruleset->id.key, query.ruleset->id.revision, query.view == pb::VIEW_BOTS};
}

/// The tallies skip all games before the page but those that tie with its first.
std::vector<RowId> games_from(Database& database, const GameRanking& ranking, std::int64_t offset,
                              std::int64_t most) {
  const auto place = place_at(database, ranking, offset);
  if (!place) return {};
  // Each engine merges the two indexes only when it is asked in its own way, and otherwise sorts them.
  static const auto sql_with = [](std::string_view part) {
    const auto half = [&](std::string_view replayable) {
      return fmt::format(
          fmt::runtime(part),
          fmt::format("SELECT game, sort_key, finished_at_ms FROM scores WHERE mode = ?1 AND revision = ?2"
                      " AND bot = ?3 AND {} AND NOT banned AND sort_key >= ?4",
                      replayable));
    };
    return half("replayable") + " UNION ALL " + half("NOT replayable") +
           " ORDER BY sort_key, finished_at_ms, game LIMIT ?5 OFFSET ?6";
  };
  static const std::string for_sqlite = sql_with("{}");
  static const std::string for_postgres =
      sql_with("({} ORDER BY sort_key, finished_at_ms, game LIMIT ?5 + ?6)");
  return first_column(database.query((database.shared() ? for_postgres : for_sqlite).c_str(), ranking.mode,
                                     ranking.revision, ranking.bot, place->sort_key, most,
                                     place->ties_before));
}

std::vector<RowId> players_from(Database& database, const GameRanking& ranking, std::int64_t offset,
                                std::int64_t most) {
  return first_column(
      database.query("SELECT game FROM scores WHERE mode = ? AND revision = ? AND bot = FALSE AND best"
                     " AND NOT banned ORDER BY sort_key, finished_at_ms, game LIMIT ? OFFSET ?",
                     ranking.mode, ranking.revision, most, offset));
}

/// One name may have played both as a person and as a bot.
std::vector<RowId> own_games_from(Database& database, GameRanking ranking, std::optional<SeasonList> season,
                                  const PlayerKeys& keys, std::int64_t offset, std::int64_t most) {
  const std::vector<RowId> players = players_in_good_standing(database, keys);
  const std::int64_t end = std::min(offset + most, kMostOwnGames);
  std::vector<RankedGame> both;
  for (const bool bot : {false, true}) {
    ranking.bot = bot;
    if (season) season->ranking = ranking;
    std::ranges::copy(season ? season_bests_of(database, *season, players, end)
                             : best_games_of(database, players, ranking, end)(),
                      std::back_inserter(both));
  }
  std::ranges::sort(both);
  std::vector<RowId> games;
  for (std::int64_t at = offset; at < std::min(end, std::ssize(both)); ++at) games.push_back(both[at].game);
  return games;
}

std::int64_t rank_among_players(Database& database, const GameRanking& ranking, const RankedGame& best) {
  return 1 + *database.number(
                 "SELECT count(*) FROM scores WHERE mode = ? AND revision = ? AND bot = FALSE AND best"
                 " AND NOT banned AND (sort_key, finished_at_ms, game) < (?, ?, ?)",
                 ranking.mode, ranking.revision, best.sort_key, best.finished_at, best.game);
}

/// 0 if the asker has no place in this view.
std::int64_t rank_of_asker(Database& database, const TopQuery& query, const PlayerKeys& asker) {
  if (asker.empty() || !query.player_key.empty()) return 0;
  const auto season = season_of(database, query);
  if (query.ruleset->ranking == rules::Ranking::Rating) {
    const auto rating = ranked_rating(database, asker.front(), query.ruleset->id, season);
    return rating && query.view != pb::VIEW_BOTS ? rating->rank : 0;
  }
  const GameRanking ranking = ranking_in_view(query);
  const std::vector<RowId> players = players_in_good_standing(database, asker);
  if (season) {
    const SeasonList list{*season, ranking};
    const std::vector<RankedGame> best = season_bests_of(database, list, players, 1);
    return best.empty() ? 0 : season_rank(database, list, query.view, best.front());
  }
  const auto best = best_game_of(database, players, ranking);
  if (!best) return 0;
  return query.view == pb::VIEW_PLAYERS ? rank_among_players(database, ranking, *best)
                                        : rank_of_game(database, ranking, *best);
}

std::vector<RowId> games_in_view(Database& database, const TopQuery& query, const PlayerKeys& asker,
                                 std::int64_t offset, std::int64_t most, bool with_replays_only = false) {
  const GameRanking ranking = ranking_in_view(query);
  std::optional<SeasonList> season;
  if (const auto id = season_of(database, query)) season = {*id, ranking, with_replays_only};
  if (!query.player_key.empty()) {
    const bool own = !asker.empty() && asker.front() == query.player_key;
    return own_games_from(database, ranking, season, own ? asker : PlayerKeys{query.player_key}, offset,
                          most);
  }
  if (season) {
    return query.view == pb::VIEW_PLAYERS ? season_players_from(database, *season, offset, most)
                                          : season_games_from(database, *season, offset, most);
  }
  return query.view == pb::VIEW_PLAYERS ? players_from(database, ranking, offset, most)
                                        : games_from(database, ranking, offset, most);
}

/// One row more than is wanted shows whether the ranking goes on.
void cut_to(pb::Top& top, std::int64_t rows) {
  top.set_more(top.entries_size() > rows);
  if (top.more()) top.mutable_entries()->RemoveLast();
}

}  // namespace

pb::Top top_eight(Database& database, const TopQuery& query) {
  pb::Top top;
  if (query.ruleset->ranking == rules::Ranking::Rating) {
    top = top_ratings(database, query, 0, kTopSize + 1);
  } else if (query.season.empty()) {
    add_top_games(database, top, top_scores(database, query, kTopSize + 1));
  } else {
    add_top_games(database, top, games_in_view(database, query, {}, 0, kTopSize + 1, true));
  }
  cut_to(top, kTopSize);
  return top;
}

pb::Top top_page(Database& database, const TopQuery& query, const TopPage& page) {
  const std::int64_t own_rank = page.offset ? 0 : rank_of_asker(database, query, page.asker);
  const std::int64_t offset =
      page.offset.value_or(std::max<std::int64_t>(own_rank - 1, 0) / page.limit * page.limit);
  const std::int64_t most = std::int64_t{page.limit} + 1;
  pb::Top top;
  if (query.ruleset->ranking == rules::Ranking::Rating) {
    top = top_ratings(database, query, offset, most);
  } else {
    top.set_offset(offset);
    add_top_games(database, top, games_in_view(database, query, page.asker, offset, most));
  }
  top.set_limit(page.limit);
  top.set_own_rank(own_rank);
  cut_to(top, page.limit);
  return top;
}

}  // namespace tenwide::store
