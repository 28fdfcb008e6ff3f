// Small pieces that several parts of the page share.

import {element} from './dom.js';
import {tr} from './language.js';
import {MESSAGES, PHASES} from './schema.js';

/**
 * A player's name, kept apart from the text around it whatever its direction, with a bot's label.
 * @param {import('./schema.js').Seat} seat
 * @param {...import('./dom.js').Child} labels Any others.
 */
export function nameTag(seat, ...labels) {
  return element('span.who', {},
    element('bdi', {}, seat.name), seat.bot && element('span.tag.bot', {}, tr('Bot')), ...labels);
}

/**
 * A quick room's own name is only a code.
 * @param {{name: string, quick: boolean}} room
 */
export function roomName({name, quick}) {
  return quick ? tr('Quick match') : name;
}

/**
 * @param {{phase: number, quick: boolean}} room
 * @param {number} players
 */
export function phaseName({phase, quick}, players) {
  if (quick && players < 2) return tr('Waiting for an opponent');
  return {waiting: tr('Waiting'), countdown: tr('Starting'), playing: tr('Playing')}[PHASES[phase]] || '';
}

/**
 * @param {string} text
 * @param {...import('./dom.js').Child} more
 */
export function emptyState(text, ...more) {
  return element('div.empty', {}, element('p', {}, text), ...more);
}

/** @param {string} gameId */
export function replayAddress(gameId) {
  return `api/replays/${encodeURIComponent(gameId)}`;
}

/**
 * Whether a refusal is of one of these kinds of ClientMessage.
 * @param {import('./schema.js').Refusal} refusal
 * @param {...string} kinds
 */
export function refuses(refusal, ...kinds) {
  return kinds.some((kind) => MESSAGES.ClientMessage[kind][0] === refusal.request);
}

/**
 * @param {string} caption
 * @param {[string, string][]} columns Each one's class and heading.
 * @param {import('./dom.js').Child[][]} rows
 */
export function tableOf(caption, columns, rows) {
  const headings = columns.map(([kind, heading]) => element(`th.${kind}`, {scope: 'col'}, heading));
  const body = rows.map(
    (cells) => element('tr', {}, ...cells.map((cell, at) => element(`td.${columns[at][0]}`, {}, cell))));
  return element('table', {'aria-label': caption}, element('thead', {}, element('tr', {}, ...headings)),
    element('tbody', {}, ...body));
}

/** @param {number} place */
export function medal(place) {
  return element('span.medal', {'data-place': place}, String(place));
}
