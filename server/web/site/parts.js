// Small pieces that several parts of the page share.

import {element} from './dom.js';
import {tr} from './language.js';

/**
 * A player's name, kept apart from the text around it whatever its direction, with a bot's label.
 * @param {import('./api.js').Named} named
 * @param {...import('./dom.js').Child} labels Any others.
 */
export function nameTag({name, bot}, ...labels) {
  return element('span.who', {}, element('bdi', {}, name), bot && element('span.tag.bot', {}, tr('Bot')), ...labels);
}

/**
 * A quick room's own name is only a code.
 * @param {import('./api.js').LiveRoom} room
 */
export function roomName({name, quick}) {
  return quick ? tr('Quick match') : name;
}

/**
 * @param {string} text
 * @param {...import('./dom.js').Child} more
 */
export function emptyState(text, ...more) {
  return element('div.empty', {}, element('p', {}, text), ...more);
}

export function whyNoBoard() {
  return tr('This server was built without the browser game, so it cannot show a board here.');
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
