// The server's JSON routes, which docs/web.md describes.

import {storedProofs} from './proof.js';

/**
 * @typedef {{name: string, browser_game: boolean, motd: string, announcement: string | null,
 *   draining: boolean}} ServerInfo
 * @typedef {{name: string, bot: boolean}} Named
 * @typedef {{name: string, started_at: string, ended_at: string | null}} Season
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
 * @typedef {{status: number, body: Body | null, total: number, fault: {takes_names?: boolean}}} Answer
 *   The status is 0 if there was no answer, and the body is null unless it is 200.
 */

const PATIENCE_MS = 15000;

/** @type {{Authorization?: string}} Empty until a private server has asked for a name. */
let proof = {};

/**
 * @param {string} route Under `api/`.
 * @param {Record<string, string>} query
 * @returns {Promise<Answer<any>>}
 */
export async function get(route, query = {}, headers = proof) {
  const search = String(new URLSearchParams(query));
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), PATIENCE_MS);
  try {
    const response = await fetch(`api/${route}${search && '?'}${search}`, {signal: stop.signal, headers});
    const body = response.ok ? await response.json() : null;
    const fault = response.ok ? {} : await response.json().catch(() => ({}));
    return {status: response.status, body, total: Number(response.headers.get('X-Total-Count')), fault};
  } catch (error) {
    return {status: 0, body: null, total: 0, fault: {}};
  } finally {
    clearTimeout(timer);
  }
}

/**
 * If the server asks for a name, it is shown the game's, and so is every later request.
 * @returns {Promise<Answer<ServerInfo>>}
 */
export async function getServer() {
  let answer = await get('server');
  if (answer.status !== 401) return answer;
  proof = {};
  for (const Authorization of answer.fault.takes_names ? storedProofs() : []) {
    answer = await get('server', {}, {Authorization});
    if (answer.body) proof = {Authorization};
    if (answer.status !== 401) break;
  }
  return answer;
}

/**
 * A link cannot carry a name, so on a private server the page fetches its file.
 * @param {MouseEvent} click
 * @param {() => void} failed
 */
export async function downloadWithProof(click, failed) {
  const link = click.target instanceof Element && click.target.closest('a[download]');
  if (!(link instanceof HTMLAnchorElement) || !proof.Authorization) return;
  click.preventDefault();
  const response = await fetch(link.href, {headers: proof}).catch(() => null);
  const file = response && response.ok && await response.blob().catch(() => null);
  if (!file) return failed();
  const [, download] = /filename="(.+)"/.exec(response.headers.get('Content-Disposition') || '') || [];
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), {href, download}).click();
  setTimeout(() => URL.revokeObjectURL(href), PATIENCE_MS);
}

/** @param {string} gameId */
export function replayAddress(gameId) {
  return `api/replays/${encodeURIComponent(gameId)}`;
}
