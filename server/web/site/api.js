// The server's JSON routes, which docs/web.md describes.

/**
 * @typedef {{name: string, browser_game: boolean}} ServerInfo
 * @typedef {{name: string, bot: boolean}} Named
 * @typedef {{mode: string, revision: number, current: boolean, title: string, summary: string,
 *   titles: Record<string, string>, summaries: Record<string, string>, ranked_by: string, columns: string[]}} Mode
 * @typedef {Named & {rank: number, score: number, lines: number, time_ms: number, game_id: string,
 *   finished_at: string, flagged: boolean, provisional: boolean, replay: boolean}} TopEntry
 * @typedef {Named & {game_id: string, mode: string, lines: number, paused: boolean, watchers: number,
 *   room: string | null}} LiveGame
 * @typedef {{name: string, mode: string, players: number, capacity: number, phase: string, quick: boolean}} LiveRoom
 * @typedef {{value: number, game_id: string, finished_at: string, bot: boolean, replay: boolean}} Best
 * @typedef {{mode: string, revision: number, solo_games: number, matches: number, matches_won: number,
 *   best: Best | null, rating: number | null, provisional: boolean, rank: number | null, wins: number, losses: number,
 *   draws: number, chart: number[]}} ModeSummary
 * @typedef {{game_id: string, mode: string, revision: number, score: number, lines: number, time_ms: number,
 *   finished_at: string, ending: string, place: number, players: number, outcome: string | null,
 *   opponent: string | null, opponent_bot: boolean, rating_change: number | null, practice: boolean,
 *   flagged: boolean, replay: boolean}} PastGame
 * @typedef {{name: string, modes: ModeSummary[], games: PastGame[], older: number | null}} Profile
 */

/**
 * @template Body
 * @typedef {{status: number, body: Body | null, total: number}} Answer The status is 0 if there was no answer, and
 *   the body is null unless it is 200.
 */

const PATIENCE_MS = 15000;

/**
 * @param {string} route Under `api/`.
 * @param {Record<string, string>} query
 * @returns {Promise<Answer<any>>}
 */
export async function get(route, query = {}) {
  const search = String(new URLSearchParams(query));
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), PATIENCE_MS);
  try {
    const response = await fetch(`api/${route}${search && '?'}${search}`, {signal: stop.signal});
    const body = response.ok ? await response.json() : null;
    return {status: response.status, body, total: Number(response.headers.get('X-Total-Count'))};
  } catch (error) {
    return {status: 0, body: null, total: 0};
  } finally {
    clearTimeout(timer);
  }
}

/** @param {string} gameId */
export function replayAddress(gameId) {
  return `api/replays/${encodeURIComponent(gameId)}`;
}
