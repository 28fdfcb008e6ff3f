// What the address after the # asks for. docs/web.md lists the forms.

import {VIEWS} from './schema.js';

/**
 * @typedef {object} Route
 * @property {string} mode A mode's key, or empty for the default.
 * @property {number} revision Of the mode, or 0 for the newest.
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
  const [mode, revision] = text('mode').toLowerCase().split('@');
  return {
    mode,
    revision: Number(revision) || 0,
    view: Math.max(0, VIEWS.findIndex((view) => view === text('view').toLowerCase())),
    player: text('player'),
    watch: text('watch'),
    game: text('game').toLowerCase(),
    room: text('room'),
  };
}

/** @param {Partial<Route>} route */
export function linkTo({mode = '', revision, view, ...texts}) {
  const fields = {mode: revision ? `${mode}@${revision}` : mode, view: view ? VIEWS[view] : '', ...texts};
  return `#${new URLSearchParams(Object.entries(fields).filter(([, value]) => value))}`;
}

/** @param {Route} route */
export function isHome(route) {
  return !route.watch && !route.game && !route.room;
}
