// Small pieces that several parts of the page share.

import {replayAddress} from './api.js';
import {element} from './dom.js';
import {tr} from './language.js';
import {linkTo} from './route.js';

/**
 * A player's name, kept apart from the text around it whatever its direction, with a bot's label.
 * @param {import('./api.js').Named} named
 * @param {...import('./dom.js').Child} labels Any others.
 */
export function nameTag({name, bot}, ...labels) {
  return element('span.who', {}, element('bdi', {}, name), bot && element('span.tag.bot', {}, tr('Bot')), ...labels);
}

/**
 * @param {string} name
 * @param {Node} shown
 * @param {string} place Tells it from the name's other links, so that the focus can follow it.
 */
export function profileLink(name, shown, place) {
  return element('a.person', {href: linkTo({profile: name}), 'data-key': place + name}, shown);
}

/**
 * @param {string} name Whose field to make the large one.
 * @param {{game_id: string, replay: boolean}} game
 */
export function replayLinks(name, {game_id: game, replay}) {
  /** @type {(kind: string, label: string, link: Record<string, string>) => Node} */
  const icon = (kind, label, link) =>
    element(`a.${kind}`, {...link, title: label, 'aria-label': label, 'data-key': `${kind} ${game}${name}`});
  if (!replay) return element('small.gone', {}, tr('Replay gone'));
  return element('span.icons', {},
    icon('view', tr('Watch the replay of {}', name), {href: linkTo({game, watch: name})}),
    icon('download', tr('Download the replay of {}', name), {href: replayAddress(game), download: ''}));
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
