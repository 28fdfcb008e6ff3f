#pragma once

#include <array>

namespace tenwide::store {

/// Entry n takes a database from version n to n + 1. A released entry never changes: add another.
/// schema.cpp moves the data that SQL alone cannot. docs/storage.md describes the tables.
inline constexpr std::array kMigrations{R"sql(
CREATE TABLE players (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  key TEXT NOT NULL UNIQUE,
  name TEXT NOT NULL,
  secret_sha256 BLOB,
  claimed_at_ms INTEGER,
  banned INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE games (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  game_id TEXT NOT NULL UNIQUE,
  mode TEXT NOT NULL,
  revision INTEGER NOT NULL,
  finished_at_ms INTEGER NOT NULL,
  practice INTEGER NOT NULL
);

CREATE TABLE seats (
  game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
  seat INTEGER NOT NULL,
  player INTEGER,
  name TEXT NOT NULL,
  bot INTEGER NOT NULL,
  place INTEGER NOT NULL,
  ending INTEGER NOT NULL,
  lines INTEGER NOT NULL,
  score INTEGER NOT NULL,
  attack INTEGER NOT NULL,
  pieces INTEGER NOT NULL,
  time_ms INTEGER NOT NULL,
  rating_before REAL,
  rating_after REAL,
  PRIMARY KEY (game, seat)
) WITHOUT ROWID;
CREATE INDEX rated_seats ON seats (player, game) WHERE rating_after IS NOT NULL;

CREATE TABLE replays (
  game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
  file BLOB NOT NULL
);

CREATE TABLE scores (
  game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
  mode TEXT NOT NULL,
  revision INTEGER NOT NULL,
  bot INTEGER NOT NULL,
  player INTEGER NOT NULL,
  penalty INTEGER NOT NULL,
  finished_at_ms INTEGER NOT NULL,
  banned INTEGER NOT NULL,
  replayable INTEGER NOT NULL DEFAULT 1,
  best INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX top_games ON scores (mode, revision, bot, penalty, finished_at_ms)
  WHERE replayable AND NOT banned;
CREATE INDEX top_players ON scores (mode, revision, bot, penalty, finished_at_ms) WHERE best AND NOT banned;
CREATE INDEX own_games ON scores (player, mode, revision, bot, replayable, penalty, finished_at_ms);

CREATE TABLE first_ranks (
  game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
  rank INTEGER NOT NULL
);

CREATE TABLE tallies (
  mode TEXT NOT NULL,
  revision INTEGER NOT NULL,
  bot INTEGER NOT NULL,
  shift INTEGER NOT NULL,
  bucket INTEGER NOT NULL,
  games INTEGER NOT NULL,
  PRIMARY KEY (mode, revision, bot, shift, bucket)
) WITHOUT ROWID;
CREATE VIEW tally (mode, revision, bot, penalty, change) AS SELECT 0, 0, 0, 0, 0 WHERE 0;
CREATE TRIGGER tally_change INSTEAD OF INSERT ON tally BEGIN
  INSERT INTO tallies VALUES
    (NEW.mode, NEW.revision, NEW.bot, 0, NEW.penalty, NEW.change),
    (NEW.mode, NEW.revision, NEW.bot, 9, NEW.penalty >> 9, NEW.change),
    (NEW.mode, NEW.revision, NEW.bot, 18, NEW.penalty >> 18, NEW.change)
  ON CONFLICT DO UPDATE SET games = games + excluded.games;
END;
CREATE TRIGGER tally_emptied AFTER UPDATE ON tallies WHEN NEW.games = 0 BEGIN
  DELETE FROM tallies
  WHERE (mode, revision, bot, shift, bucket) = (NEW.mode, NEW.revision, NEW.bot, NEW.shift, NEW.bucket);
END;
CREATE TRIGGER score_added AFTER INSERT ON scores WHEN NOT NEW.banned BEGIN
  INSERT INTO tally VALUES (NEW.mode, NEW.revision, NEW.bot, NEW.penalty, 1);
END;
CREATE TRIGGER score_removed AFTER DELETE ON scores WHEN NOT OLD.banned BEGIN
  INSERT INTO tally VALUES (OLD.mode, OLD.revision, OLD.bot, OLD.penalty, -1);
END;
CREATE TRIGGER score_banned AFTER UPDATE OF banned ON scores WHEN OLD.banned != NEW.banned BEGIN
  INSERT INTO tally VALUES (OLD.mode, OLD.revision, OLD.bot, OLD.penalty, OLD.banned - NEW.banned);
END;

CREATE TABLE ratings (
  player INTEGER NOT NULL,
  mode TEXT NOT NULL,
  revision INTEGER NOT NULL,
  rating REAL NOT NULL,
  deviation REAL NOT NULL,
  volatility REAL NOT NULL,
  game INTEGER,
  PRIMARY KEY (player, mode, revision)
) WITHOUT ROWID;
CREATE INDEX top_ratings ON ratings (mode, revision, rating DESC, game) WHERE game IS NOT NULL;

CREATE TABLE spare_replays (
  game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
  bytes INTEGER NOT NULL
);
CREATE TABLE old_results (
  game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE
);
CREATE TABLE totals (spare_bytes INTEGER NOT NULL, old_results INTEGER NOT NULL);
INSERT INTO totals VALUES (0, 0);
CREATE TRIGGER spare_added AFTER INSERT ON spare_replays BEGIN
  UPDATE totals SET spare_bytes = spare_bytes + NEW.bytes;
END;
CREATE TRIGGER spare_removed AFTER DELETE ON spare_replays BEGIN
  UPDATE totals SET spare_bytes = spare_bytes - OLD.bytes;
END;
CREATE TRIGGER old_result_added AFTER INSERT ON old_results BEGIN
  UPDATE totals SET old_results = old_results + 1;
END;
CREATE TRIGGER old_result_removed AFTER DELETE ON old_results BEGIN
  UPDATE totals SET old_results = old_results - 1;
END;

CREATE TABLE journal (
  id INTEGER PRIMARY KEY,
  entries BLOB NOT NULL
);
CREATE TABLE event_chunks (
  id INTEGER PRIMARY KEY,
  game_id TEXT NOT NULL,
  start INTEGER NOT NULL,
  events BLOB NOT NULL,
  UNIQUE (game_id, start)
);

CREATE TABLE amendments (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  at_ms INTEGER NOT NULL,
  command TEXT NOT NULL,
  subject TEXT NOT NULL
);
)sql",
                                        R"sql(
CREATE TABLE replay_parts (
  game INTEGER NOT NULL REFERENCES replays ON DELETE CASCADE,
  start INTEGER NOT NULL,
  bytes BLOB NOT NULL,
  PRIMARY KEY (game, start)
);

CREATE TABLE flags (
  game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
  seat INTEGER NOT NULL,
  player INTEGER,
  reason INTEGER NOT NULL,
  approved INTEGER NOT NULL,
  PRIMARY KEY (game, seat)
) WITHOUT ROWID;
CREATE INDEX own_flags ON flags (player, game) WHERE NOT approved;
CREATE TABLE unjudged (last_game INTEGER);
INSERT INTO unjudged SELECT max(id) FROM games;

CREATE TABLE ratings_1 AS SELECT * FROM ratings;
DROP TABLE ratings;
CREATE TABLE ratings (
  player INTEGER NOT NULL,
  mode TEXT NOT NULL,
  revision INTEGER NOT NULL,
  rating REAL NOT NULL,
  deviation REAL NOT NULL,
  volatility REAL NOT NULL,
  game INTEGER,
  provisional INTEGER NOT NULL,
  PRIMARY KEY (player, mode, revision)
) WITHOUT ROWID;
INSERT INTO ratings SELECT *, 1 FROM ratings_1;
DROP TABLE ratings_1;
CREATE INDEX top_ratings ON ratings (mode, revision, provisional, rating DESC, game) WHERE game IS NOT NULL;

CREATE TABLE rating_terms (
  game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
  seat INTEGER NOT NULL,
  gave_up INTEGER NOT NULL,
  provisional INTEGER NOT NULL,
  PRIMARY KEY (game, seat)
) WITHOUT ROWID;
CREATE TABLE opponents (
  player INTEGER NOT NULL,
  mode TEXT NOT NULL,
  revision INTEGER NOT NULL,
  opponent INTEGER NOT NULL,
  matches INTEGER NOT NULL,
  PRIMARY KEY (player, mode, revision, opponent)
) WITHOUT ROWID;
CREATE TABLE meetings (
  low_player INTEGER NOT NULL,
  high_player INTEGER NOT NULL,
  at_ms INTEGER NOT NULL,
  game INTEGER NOT NULL,
  PRIMARY KEY (low_player, high_player, at_ms, game)
) WITHOUT ROWID;
CREATE INDEX old_meetings ON meetings (at_ms);

CREATE TABLE released_names (
  key TEXT NOT NULL,
  player INTEGER NOT NULL,
  PRIMARY KEY (key, player)
) WITHOUT ROWID;

CREATE TABLE probe (id INTEGER PRIMARY KEY, filler BLOB NOT NULL);
)sql",
                                        R"sql(
DROP VIEW tally;
CREATE VIEW tally (mode, revision, bot, sort_key, change) AS SELECT 0, 0, 0, 0, 0 WHERE 0;
CREATE TRIGGER tally_change INSTEAD OF INSERT ON tally BEGIN
  INSERT INTO tallies VALUES
    (NEW.mode, NEW.revision, NEW.bot, 0, NEW.sort_key, NEW.change),
    (NEW.mode, NEW.revision, NEW.bot, 9, NEW.sort_key >> 9, NEW.change),
    (NEW.mode, NEW.revision, NEW.bot, 18, NEW.sort_key >> 18, NEW.change)
  ON CONFLICT DO UPDATE SET games = games + excluded.games;
END;
ALTER TABLE scores RENAME COLUMN penalty TO sort_key;
)sql",
                                        R"sql(
CREATE TABLE devices (
  id INTEGER PRIMARY KEY,
  player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
  secret_sha256 BLOB NOT NULL,
  UNIQUE (player, secret_sha256)
);

CREATE TABLE codes (
  id INTEGER PRIMARY KEY,
  code_sha256 BLOB NOT NULL UNIQUE,
  kind TEXT NOT NULL,
  player INTEGER REFERENCES players ON DELETE CASCADE,
  expires_at_ms INTEGER
);
CREATE INDEX own_codes ON codes (player, kind);
CREATE INDEX expiring_codes ON codes (expires_at_ms);
)sql",
                                        R"sql(
CREATE TABLE history (
  game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
  seat INTEGER NOT NULL,
  player INTEGER NOT NULL,
  mode TEXT NOT NULL,
  revision INTEGER NOT NULL,
  unlisted INTEGER NOT NULL,
  outcome INTEGER NOT NULL,
  PRIMARY KEY (game, seat)
) WITHOUT ROWID;
-- Earlier schemas do not say which rooms had a code, so of their matches only rated ones are listed.
INSERT INTO history SELECT game, seat, player, mode, revision,
  seat_count > 1 AND NOT EXISTS (SELECT 1 FROM rating_terms WHERE rating_terms.game = id),
  CASE WHEN seat_count = 1 THEN 0 WHEN last_place = 1 THEN 3 WHEN place = 1 THEN 1 ELSE 2 END
FROM (SELECT game, count(*) AS seat_count, max(place) AS last_place FROM seats GROUP BY game)
JOIN seats USING (game) JOIN games ON id = game WHERE player IS NOT NULL;
CREATE INDEX own_history ON history (player, mode, revision, unlisted, game);

CREATE TABLE careers (
  player INTEGER NOT NULL,
  mode TEXT NOT NULL,
  revision INTEGER NOT NULL,
  unlisted INTEGER NOT NULL,
  solo_games INTEGER NOT NULL DEFAULT 0,
  matches INTEGER NOT NULL DEFAULT 0,
  matches_won INTEGER NOT NULL DEFAULT 0,
  wins INTEGER NOT NULL DEFAULT 0,
  losses INTEGER NOT NULL DEFAULT 0,
  draws INTEGER NOT NULL DEFAULT 0,
  PRIMARY KEY (player, mode, revision, unlisted)
) WITHOUT ROWID;
INSERT INTO careers SELECT history.player, mode, revision, unlisted, sum(outcome = 0), sum(outcome != 0),
  sum(outcome = 1), total(NOT gave_up AND outcome = 1), total(gave_up OR NOT gave_up AND outcome = 2),
  total(NOT gave_up AND outcome = 3)
FROM history JOIN seats USING (game, seat)
LEFT JOIN rating_terms terms
  ON (terms.game, terms.seat) = (seats.game, seats.seat) AND rating_after IS NOT NULL
GROUP BY 1, 2, 3, 4;

CREATE INDEX older_games ON scores (mode, revision, bot, sort_key, finished_at_ms)
  WHERE NOT replayable AND NOT banned;
CREATE INDEX recent_scores ON scores (player, mode, revision, bot, game, sort_key);
)sql",
                                        R"sql(
ALTER TABLE amendments ADD COLUMN shown TEXT NOT NULL DEFAULT '';
ALTER TABLE amendments ADD COLUMN actor TEXT NOT NULL DEFAULT '';
ALTER TABLE amendments ADD COLUMN reason TEXT NOT NULL DEFAULT '';
ALTER TABLE amendments ADD COLUMN until_ms INTEGER NOT NULL DEFAULT 0;
CREATE INDEX old_amendments ON amendments (at_ms);

-- The kind is 'ban' or 'mute', of a player, or 'ban-address'. An until_ms of 0 is no end.
CREATE TABLE sanctions (
  id INTEGER PRIMARY KEY,
  kind TEXT NOT NULL,
  player INTEGER REFERENCES players ON DELETE CASCADE,
  address TEXT UNIQUE,
  reason TEXT NOT NULL,
  actor TEXT NOT NULL,
  at_ms INTEGER NOT NULL,
  until_ms INTEGER NOT NULL,
  UNIQUE (player, kind)
);
CREATE INDEX ending_sanctions ON sanctions (until_ms) WHERE until_ms > 0;
INSERT INTO sanctions (kind, player, reason, actor, at_ms, until_ms)
SELECT 'ban', id, '', '', coalesce(at_ms, 0), 0 FROM players
LEFT JOIN (SELECT subject, max(at_ms) AS at_ms FROM amendments WHERE command = 'ban' GROUP BY subject) latest
  ON subject = key
WHERE banned != 0;

CREATE TABLE moderators (
  player INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,
  since_ms INTEGER NOT NULL
);

-- Of a player, of a game, or of both. The game may be under way, and its id is empty if there is none.
CREATE TABLE reports (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  at_ms INTEGER NOT NULL,
  reporter INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
  player INTEGER REFERENCES players ON DELETE CASCADE,
  game_id TEXT NOT NULL,
  reason TEXT NOT NULL,
  closed_at_ms INTEGER
);
CREATE INDEX own_reports ON reports (reporter);
CREATE INDEX reported_players ON reports (player);
CREATE INDEX reported_games ON reports (game_id);
CREATE INDEX closed_reports ON reports (closed_at_ms);

CREATE TABLE invitations (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  code_sha256 BLOB NOT NULL UNIQUE,
  made_at_ms INTEGER NOT NULL,
  expires_at_ms INTEGER NOT NULL,
  uses INTEGER NOT NULL,
  used INTEGER NOT NULL
);

-- The id is the one that it had in games, and the file is its whole replay, unless retention had dropped that.
CREATE TABLE removed_games (
  id INTEGER PRIMARY KEY,
  game_id TEXT NOT NULL UNIQUE,
  mode TEXT NOT NULL,
  revision INTEGER NOT NULL,
  finished_at_ms INTEGER NOT NULL,
  practice INTEGER NOT NULL,
  unlisted INTEGER NOT NULL,
  ranked INTEGER NOT NULL,
  removed_at_ms INTEGER NOT NULL,
  file BLOB
);
CREATE INDEX old_removals ON removed_games (removed_at_ms);
-- The columns of seats, then those of flags and of rating_terms, which are NULL if the seat had none.
CREATE TABLE removed_seats (
  game INTEGER NOT NULL REFERENCES removed_games ON DELETE CASCADE,
  seat INTEGER NOT NULL,
  player INTEGER,
  name TEXT NOT NULL,
  bot INTEGER NOT NULL,
  place INTEGER NOT NULL,
  ending INTEGER NOT NULL,
  lines INTEGER NOT NULL,
  score INTEGER NOT NULL,
  attack INTEGER NOT NULL,
  pieces INTEGER NOT NULL,
  time_ms INTEGER NOT NULL,
  rating_before REAL,
  rating_after REAL,
  flag INTEGER,
  approved INTEGER,
  gave_up INTEGER,
  provisional INTEGER,
  PRIMARY KEY (game, seat)
) WITHOUT ROWID;

CREATE TABLE orders (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  at_ms INTEGER NOT NULL,
  act BLOB NOT NULL,
  taken INTEGER NOT NULL,
  answer BLOB
);

CREATE TABLE settings (
  key TEXT PRIMARY KEY,
  value TEXT NOT NULL
) WITHOUT ROWID;
)sql",
                                        R"sql(
-- A season ends when the next starts.
CREATE TABLE seasons (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  key TEXT NOT NULL UNIQUE,
  name TEXT NOT NULL,
  started_at_ms INTEGER NOT NULL
);

ALTER TABLE scores ADD COLUMN season INTEGER;
ALTER TABLE scores ADD COLUMN season_best INTEGER NOT NULL DEFAULT 0;
CREATE INDEX season_games ON scores (season, mode, revision, bot, banned, sort_key, finished_at_ms, game, replayable)
  WHERE season IS NOT NULL;
CREATE INDEX season_players ON scores (season, mode, revision, bot, banned, sort_key, finished_at_ms, game, season_best)
  WHERE season_best = 1;
CREATE INDEX own_season_games ON scores (player, season, mode, revision, bot, replayable, sort_key, finished_at_ms)
  WHERE season IS NOT NULL;

CREATE TABLE season_ratings (
  player INTEGER NOT NULL,
  mode TEXT NOT NULL,
  revision INTEGER NOT NULL,
  season INTEGER NOT NULL,
  rating REAL NOT NULL,
  provisional INTEGER NOT NULL,
  game INTEGER,
  PRIMARY KEY (player, mode, revision, season)
) WITHOUT ROWID;
CREATE INDEX top_season_ratings ON season_ratings (season, mode, revision, provisional, rating DESC, game)
  WHERE game IS NOT NULL;
)sql"};

}  // namespace tenwide::store
