// What the address after the # asks for. docs/web.md lists the forms.

import {MODES, VIEWS} from './schema.js';

/**
 * @typedef {object} Route
 * @property {number} mode
 * @property {number} view
 * @property {string} player Whose own best to list.
 * @property {string} watch A player to follow; with `room`, whose field is large.
 * @property {string} game
 * @property {string} room
 */

/** Longer than any name or id, and short enough for a request's frame. */
const LONGEST_VALUE = 400;

/** @returns {Route} */
export function currentRoute() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const text = (/** @type {string} */ key) => (fields.get(key) || '').trim().slice(0, LONGEST_VALUE);
  /** @type {(key: string, words: readonly string[]) => number} */
  const choice = (key, words) => Math.max(0, words.indexOf(text(key).toLowerCase()));
  return {
    mode: choice('mode', MODES),
    view: choice('view', VIEWS),
    player: text('player'),
    watch: text('watch'),
    game: text('game').toLowerCase(),
    room: text('room'),
  };
}

/** @param {Partial<Route>} route */
export function linkTo({mode, view, ...texts}) {
  const fields = {mode: mode ? MODES[mode] : '', view: view ? VIEWS[view] : '', ...texts};
  return `#${new URLSearchParams(Object.entries(fields).filter(([, value]) => value))}`;
}

/** @param {Route} route */
export function isHome(route) {
  return !route.watch && !route.game && !route.room;
}
