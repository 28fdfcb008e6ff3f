// What the address after the # asks for, and links to this page and to the game. docs/web.md lists the forms.

import {language} from './language.js';

/**
 * @typedef {object} Route
 * @property {string} mode A mode's key, perhaps with @ and a revision, or empty for the default.
 * @property {string} view One of VIEWS.
 * @property {string} player Whose own best to list.
 * @property {string} season A season's name or "current", or empty for all time.
 * @property {string} from The first rank to list, or empty for the top 8.
 * @property {string} profile Whose to show.
 * @property {string} watch A player to follow; with `room` or `game`, whose field is large.
 * @property {string} game
 * @property {string} room
 */

export const VIEWS = ['games', 'players', 'bots'];
/** Longer than any name or id. */
const LONGEST_VALUE = 400;

/**
 * @param {string} fragment Without its #.
 * @returns {Route}
 */
export function parseRoute(fragment) {
  const fields = new URLSearchParams(fragment);
  const text = (/** @type {string} */ key) => (fields.get(key) || '').trim().slice(0, LONGEST_VALUE);
  return {
    mode: text('mode').toLowerCase(),
    view: VIEWS.find((view) => view === text('view').toLowerCase()) || VIEWS[0],
    player: text('player'),
    season: text('season').toLowerCase() === 'all' ? '' : text('season'),
    from: /^[1-9]\d{0,8}$/.test(text('from')) && text('from') !== '1' ? text('from') : '',
    profile: text('profile'),
    watch: text('watch'),
    game: text('room') ? '' : text('game').toLowerCase(),
    room: text('room'),
  };
}

/** @param {Record<string, string | undefined>} fields Empty ones are left out. */
function fragmentOf(fields) {
  const given = /** @type {[string, string][]} */ (Object.entries(fields).filter(([, value]) => value));
  return `#${new URLSearchParams(given)}`.replace(/^(#mode=[\w-]+)%40/, '$1@');
}

/** @param {Partial<Route>} route */
export function linkTo({mode, view, player, season, from, profile, room, game, watch}) {
  return fragmentOf({mode, view: view === VIEWS[0] ? '' : view, player, season, from, profile, room, game, watch});
}

/** @param {Record<string, string | undefined>} fields What the game's own link is to hold, beside the language. */
export function linkToPlay(fields = {}) {
  return `play${fragmentOf({...fields, lang: language})}`;
}

/** @param {Route} route */
export function pageOf(route) {
  if (route.watch || route.game || route.room) return 'watch';
  return route.profile ? 'profile' : 'home';
}

/** @param {Route} route */
export function isHome(route) {
  return pageOf(route) === 'home';
}
