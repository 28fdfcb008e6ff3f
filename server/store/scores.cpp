#include "server/store/scores.hpp"

#include <fmt/format.h>

#include "server/store/bests.hpp"
#include "server/store/retention.hpp"
#include "server/store/season_scores.hpp"
#include "server/store/tallies.hpp"

namespace tenwide::store {
namespace {

/// A player's game that has ?5 better ones before it.
constexpr std::string_view kOwnGameAtSql =
    "SELECT game FROM scores INDEXED BY own_games"
    " WHERE player = ?1 AND mode = ?2 AND revision = ?3 AND bot = ?4 AND replayable = TRUE"
    " ORDER BY sort_key, finished_at_ms, game LIMIT 1 OFFSET ?5";

struct Score {
  RowId game = 0;
  std::int64_t sort_key = 0;
  std::int64_t finished_at = 0;
  bool banned = false;
  bool replayable = true;
};

/// For the game stored last. Ties come before it, but for the few that finished later and were stored sooner.
void note_first_rank(Database& database, const GameRanking& ranking, const Score& score) {
  static const std::string sql = fmt::format(
      "INSERT INTO first_ranks VALUES (?6, ?7 + {} - (SELECT count(*) FROM scores INDEXED BY top_games"
      " WHERE mode = ?1 AND revision = ?2 AND bot = ?3 AND replayable AND NOT banned AND sort_key = ?4"
      " AND finished_at_ms > ?5)) ON CONFLICT (game) DO UPDATE SET rank = excluded.rank",
      kGamesUpToSql);
  database.run(sql.c_str(), ranking.mode, ranking.revision, ranking.bot, score.sort_key, score.finished_at,
               score.game, count_new_score(database, ranking, score.sort_key));
}

void insert_score(Database& database, const PlayerRanking& ranking, const Score& score) {
  database.run(
      "INSERT INTO scores (game, mode, revision, bot, player, sort_key, finished_at_ms, banned, replayable,"
      " season) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
      score.game, ranking.mode, ranking.revision, ranking.bot, ranking.player, score.sort_key,
      score.finished_at, score.banned, score.replayable, ranking.season);
  update_best_games(database, ranking);
  if (!score.banned) note_first_rank(database, {ranking.mode, ranking.revision, ranking.bot}, score);
}

Score score_of(Database& database, RowId game) {
  Rows row =
      database.query("SELECT sort_key, finished_at_ms, banned, replayable FROM scores WHERE game = ?", game);
  row.next();
  return {game, row.integer(0), row.integer(1), row.integer(2) != 0, row.integer(3) != 0};
}

/// One name may have played both as a person and as a bot.
std::vector<RowId> own_top_games(Database& database, const TopQuery& query, int most) {
  std::vector<Rows> lists;
  for (const bool bot : {false, true}) {
    lists.push_back(database.query(
        "SELECT sort_key, finished_at_ms, game FROM scores INDEXED BY own_games"
        " WHERE player = (SELECT id FROM players WHERE key = ? AND NOT banned) AND mode = ? AND revision = ?"
        " AND bot = ? AND replayable = TRUE ORDER BY sort_key, finished_at_ms, game LIMIT ?",
        query.player_key, query.ruleset->id.key, query.ruleset->id.revision, bot, most));
  }
  std::vector<RowId> games;
  for (const RankedGame& one : best_of(lists, most)) games.push_back(one.game);
  return games;
}

Rows top_games(Database& database, const TopQuery& query, int most) {
  const auto& [mode, revision] = query.ruleset->id;
  if (query.view == pb::VIEW_PLAYERS) {
    return database.query(
        "SELECT game FROM scores INDEXED BY top_players WHERE mode = ? AND revision = ? AND bot = FALSE"
        " AND best AND NOT banned ORDER BY sort_key, finished_at_ms, game LIMIT ?",
        mode, revision, most);
  }
  return database.query(
      "SELECT game FROM scores INDEXED BY top_games WHERE mode = ? AND revision = ? AND bot = ?"
      " AND replayable AND NOT banned ORDER BY sort_key, finished_at_ms, game LIMIT ?",
      mode, revision, query.view == pb::VIEW_BOTS, most);
}

}  // namespace

std::optional<std::int64_t> sort_key_of(rules::Ranking ranking, const pb::Standing& standing) {
  if (ranking == rules::Ranking::HighestScore) return -static_cast<std::int64_t>(standing.score());
  if (ranking == rules::Ranking::ShortestTime && standing.ending() == pb::ENDING_GOAL)
    return standing.time_ms();
  return std::nullopt;
}

void enter_score(Database& database, RowId game, const rules::Ruleset& ruleset, const pb::Replay& replay,
                 const Player& player, bool flagged, std::optional<RowId> season, bool replayable) {
  const pb::Standing& standing = replay.seats(0).standing();
  const auto sort_key = sort_key_of(ruleset.ranking, standing);
  if (!sort_key) return;
  const PlayerRanking ranking{player.id, ruleset.id.key, ruleset.id.revision, standing.bot() || flagged,
                              season};
  insert_score(database, ranking, {game, *sort_key, replay.finished_at_ms(), player.banned, replayable});
}

bool move_score(Database& database, RowId game, bool among_bots) {
  const auto from = ranking_of(database, game);
  if (!from || from->bot == among_bots) return from.has_value();
  PlayerRanking to = *from;
  to.bot = among_bots;
  const Score score = score_of(database, game);
  database.run("DELETE FROM scores WHERE game = ?", game);
  update_best_games(database, *from);
  insert_score(database, to, score);
  // It may have been among the best sixteen there, and not be here.
  make_evictable(database, game);
  return true;
}

std::optional<PlayerRanking> ranking_of(Database& database, RowId game) {
  Rows row = database.query("SELECT player, mode, revision, bot, season FROM scores WHERE game = ?", game);
  if (!row.next()) return std::nullopt;
  return PlayerRanking{row.integer(0), row.bytes(1), row.integer(2), row.integer(3) != 0,
                       row.null(4) ? std::nullopt : std::optional(row.integer(4))};
}

void update_best_games(Database& database, const PlayerRanking& ranking) {
  static const std::string mark =
      fmt::format("UPDATE scores SET best = ?6 WHERE best != ?6 AND game = ({})", kOwnGameAtSql);
  static const std::string let_go = sql_to_make_evictable(kOwnGameAtSql);
  const auto& [player, mode, revision, bot, season] = ranking;
  for (const int at : {0, 1}) database.run(mark.c_str(), player, mode, revision, bot, at, at == 0);
  database.run(let_go.c_str(), player, mode, revision, bot, kBestGamesKept);
  update_season_bests(database, ranking);
}

Rows is_among_best(Database& database, RowId game) {
  return database.query(
      "SELECT 1 FROM scores own WHERE game = ? AND game IN (SELECT game FROM scores INDEXED BY own_games"
      " WHERE player = own.player AND mode = own.mode AND revision = own.revision AND bot = own.bot"
      " AND replayable = TRUE ORDER BY sort_key, finished_at_ms, game LIMIT ?)",
      game, kBestGamesKept);
}

std::vector<RowId> top_scores(Database& database, const TopQuery& query, int most) {
  return query.player_key.empty() ? first_column(top_games(database, query, most))
                                  : own_top_games(database, query, most);
}

void add_top_games(Database& database, pb::Top& top, std::span<const RowId> games) {
  std::vector<Rows> rows;
  for (const RowId game : games) {
    rows.push_back(database.query(
        "SELECT players.name, bot, score, lines, time_ms, game_id, finished_at_ms,"
        " EXISTS (SELECT 1 FROM replays WHERE replays.game = games.id),"
        " EXISTS (SELECT 1 FROM flags WHERE flags.game = games.id AND NOT approved) FROM games"
        " JOIN seats ON game = games.id JOIN players ON players.id = player WHERE games.id = ?",
        game));
  }
  for (Rows& row : rows) {
    if (!row.next()) continue;
    pb::Top::Entry& entry = add_top_entry(top, row);
    entry.set_replay_gone(!row.flag(7));
    entry.set_flagged(row.flag(8));
    if (entry.flagged()) entry.set_bot(true);
  }
}

pb::Top::Entry& add_top_entry(pb::Top& top, const Rows& row) {
  pb::Top::Entry& entry = *top.add_entries();
  entry.set_rank(top.offset() + top.entries_size());
  entry.set_name(row.bytes(0));
  entry.set_bot(row.integer(1) != 0);
  entry.set_score(row.integer(2));
  entry.set_lines(row.integer(3));
  entry.set_time_ms(row.integer(4));
  entry.set_game_id(row.bytes(5));
  entry.set_finished_at_ms(row.integer(6));
  return entry;
}

}  // namespace tenwide::store
