#include "server/store/scores.hpp"

#include <vector>

#include "server/store/flags.hpp"
#include "server/store/retention.hpp"
#include "server/store/season_scores.hpp"
#include "server/store/seasons.hpp"
#include "server/store/tallies.hpp"

namespace tenwide::store {
namespace {

struct Ranked {
  RowId game = 0;
  bool best = false;
};

struct Score {
  RowId game = 0;
  std::int64_t sort_key = 0;
  std::int64_t finished_at = 0;
  bool banned = false;
  bool replayable = true;
};

/// For the game stored last. Ties come before it, but for the few that finished later and were stored sooner.
std::int64_t rank_of_latest(Database& database, const PlayerRanking& ranking, std::int64_t sort_key,
                            std::int64_t finished_at) {
  const auto later_ties = database.number(
      "SELECT count(*) FROM scores INDEXED BY top_games WHERE mode = ? AND revision = ? AND bot = ?"
      " AND replayable AND NOT banned AND sort_key = ? AND finished_at_ms > ?",
      ranking.mode, ranking.revision, ranking.bot, sort_key, finished_at);
  return games_up_to(database, {ranking.mode, ranking.revision, ranking.bot}, sort_key) - *later_ties;
}

void insert_score(Database& database, const PlayerRanking& ranking, const Score& score) {
  database.run(
      "INSERT INTO scores (game, mode, revision, bot, player, sort_key, finished_at_ms, banned, replayable,"
      " season) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
      score.game, ranking.mode, ranking.revision, ranking.bot, ranking.player, score.sort_key,
      score.finished_at, score.banned, score.replayable, ranking.season);
  update_best_games(database, ranking);
  if (score.banned) return;
  database.run("REPLACE INTO first_ranks VALUES (?, ?)", score.game,
               rank_of_latest(database, ranking, score.sort_key, score.finished_at));
}

Score score_of(Database& database, RowId game) {
  Rows row =
      database.query("SELECT sort_key, finished_at_ms, banned, replayable FROM scores WHERE game = ?", game);
  row.next();
  return {game, row.integer(0), row.integer(1), row.integer(2) != 0, row.integer(3) != 0};
}

std::vector<Ranked> best_games(Database& database, const PlayerRanking& ranking, int first, int most) {
  Rows rows = database.query(
      "SELECT game, best FROM scores INDEXED BY own_games WHERE player = ? AND mode = ? AND revision = ?"
      " AND bot = ? AND replayable = 1 ORDER BY sort_key, finished_at_ms, game LIMIT ? OFFSET ?",
      ranking.player, ranking.mode, ranking.revision, ranking.bot, most, first);
  std::vector<Ranked> games;
  while (rows.next()) games.push_back({rows.integer(0), rows.integer(1) != 0});
  return games;
}

Rows top_games(Database& database, const TopQuery& query, int most) {
  const auto& [mode, revision] = query.ruleset->id;
  if (!query.player_key.empty()) {
    // One name may have played both as a person and as a bot.
    return database.query(
        "WITH owner AS (SELECT id FROM players WHERE key = ?4 AND NOT banned)"
        " SELECT game, sort_key, finished_at_ms FROM scores INDEXED BY own_games WHERE mode = ?1"
        "  AND revision = ?2 AND player = (SELECT id FROM owner) AND bot = 0 AND replayable = 1"
        " UNION ALL SELECT game, sort_key, finished_at_ms FROM scores INDEXED BY own_games WHERE mode = ?1"
        "  AND revision = ?2 AND player = (SELECT id FROM owner) AND bot = 1 AND replayable = 1"
        " ORDER BY sort_key, finished_at_ms, game LIMIT ?3",
        mode, revision, most, query.player_key);
  }
  if (query.view == pb::VIEW_PLAYERS) {
    return database.query(
        "SELECT game FROM scores INDEXED BY top_players WHERE mode = ? AND revision = ? AND bot = 0"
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
                 const Player& player, bool flagged, bool replayable) {
  const pb::Standing& standing = replay.seats(0).standing();
  const auto sort_key = sort_key_of(ruleset.ranking, standing);
  if (!sort_key) return;
  const PlayerRanking ranking{player.id, ruleset.id.key, ruleset.id.revision, standing.bot() || flagged,
                              season_at(database, replay.finished_at_ms())};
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
  bool first = true;
  for (const Ranked& ranked : best_games(database, ranking, 0, 2)) {
    if (ranked.best != first) database.run("UPDATE scores SET best = ? WHERE game = ?", first, ranked.game);
    first = false;
  }
  for (const Ranked& fallen : best_games(database, ranking, kBestGamesKept, 1))
    make_evictable(database, fallen.game);
  update_season_bests(database, ranking);
}

bool is_among_best(Database& database, RowId game) {
  const auto ranking = ranking_of(database, game);
  if (ranking && is_among_season_best(database, *ranking, game)) return true;
  return ranking &&
         database.number(
             "SELECT 1 FROM (SELECT game FROM scores INDEXED BY own_games WHERE player = ? AND mode = ?"
             " AND revision = ? AND bot = ? AND replayable = 1 ORDER BY sort_key, finished_at_ms, game"
             " LIMIT ?) WHERE game = ?",
             ranking->player, ranking->mode, ranking->revision, ranking->bot, kBestGamesKept, game);
}

pb::Top top_scores(Database& database, const TopQuery& query, int most) {
  pb::Top top;
  for (Rows games = top_games(database, query, most); games.next();)
    add_top_game(database, top, games.integer(0));
  return top;
}

void add_top_game(Database& database, pb::Top& top, RowId game) {
  Rows row = database.query(
      "SELECT players.name, bot, score, lines, time_ms, game_id, finished_at_ms,"
      " EXISTS (SELECT 1 FROM replays WHERE replays.game = games.id) FROM games"
      " JOIN seats ON game = games.id JOIN players ON players.id = player WHERE games.id = ?",
      game);
  if (!row.next()) return;
  pb::Top::Entry& entry = add_top_entry(top, row);
  entry.set_replay_gone(row.integer(7) == 0);
  entry.set_flagged(is_flagged(database, game));
  if (entry.flagged()) entry.set_bot(true);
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
