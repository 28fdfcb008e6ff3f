// The watched game or room: a page of its own, or the featured game on the home page.

import {element, show} from './dom.js';
import {clock, count, tr, trContext, trPlural} from './language.js';
import {modeTitle} from './modes.js';
import {emptyState, medal, nameTag, phaseName, replayAddress, roomName, tableOf} from './parts.js';
import {linkTo} from './route.js';
import {largeSeat, paintSeats, seatGrid} from './seats.js';

/** @typedef {import('./watcher.js').Watcher} Watcher */
/** @typedef {import('./modes.js').ModeList} ModeList */

/** @param {Watcher} watcher */
export function titleOf({target, room, table}) {
  if (room) return roomName(room);
  if (table && table.seats.length === 1) return table.seats[0].name;
  return target.room || target.watch || tr('Game');
}

/** @param {Watcher} watcher */
function whyEmpty({state, target}) {
  if (state === 'loading') return tr('Loading…');
  if (state === 'badName') return tr('That is not a valid name.');
  if (state === 'present') return tr('The match will appear here when it starts.');
  if (target.room) return tr('This room is not open. It will appear here if it opens.');
  if (target.game) return tr('This game is not being played now.');
  return tr('{} is not playing just now. Their next game will appear here.', target.watch);
}

/**
 * @param {Watcher} watcher
 * @param {ModeList} modes
 */
function facts({table, room, boards, standings}, modes) {
  const seats = table && !standings ? table.seats.length : 0;
  const out = boards.filter((board) => board.ending).length;
  return [
    table ? modeTitle(table.ruleset) : room && modeTitle(modes.find(room.mode_id)),
    table && table.practice && tr('Practice'),
    room && phaseName(room, room.members.length),
    seats > 2 && tr('{} of {} still in', seats - out, seats),
  ].filter(Boolean).join(' · ');
}

/**
 * @param {Watcher} watcher
 * @param {ModeList} modes
 */
function pageHeading(watcher, modes) {
  const {table, replay, target, standings} = watcher;
  const bot = table !== null && table.seats.length === 1 && table.seats[0].bot;
  return element('div.heading', {},
    element('a.button.quiet.back', {href: '#'}, tr('Back')),
    element('div.title', {}, element('h1', {id: 'stage-title', tabindex: -1}, nameTag({name: titleOf(watcher), bot})),
      element('small', {}, facts(watcher, modes))),
    table && !standings && !target.game &&
      element('a.permalink', {href: linkTo({game: table.game_id})}, tr('Link to this game')),
    replay.found &&
      element('a.button.get', {href: replayAddress(replay.gameId), download: ''}, tr('Download the replay')));
}

/** @param {import('./schema.js').Standing[]} standings */
function results(standings) {
  /** @type {[string, string][]} */
  const columns = [
    ['rank', tr('Rank')], ['name', tr('Name')], ['figure', tr('Lines')], ['figure', tr('Attack')],
    ['date', tr('Time')]];
  const rows = [...standings].sort((a, b) => a.place - b.place).map(
    (one) => [medal(one.place), nameTag(one), count(one.lines), count(one.attack), clock(one.time_ms)]);
  return element('div.results', {}, element('h2', {}, tr('Results')), tableOf(tr('Results'), columns, rows));
}

/** @param {import('./schema.js').Room} room */
function members(room) {
  return element('div.members', {},
    element('h2', {}, `${tr('Players')} ${room.members.length}/${room.capacity}`),
    element('ul', {}, ...room.members.map((member) => element('li', {}, nameTag(member),
      member.wins > 0 && element('small', {}, trPlural('{} win', '{} wins', member.wins)),
      member.away && element('span.tag.away', {}, trContext('player', 'Away')),
      member.ready && !member.away && element('span.tag.ready', {}, trContext('player', 'Ready'))))));
}

/**
 * @param {import('./schema.js').Table} table
 * @param {Watcher} watcher
 */
function arena(table, {boards, focus}) {
  /** @param {number} seat */
  const large = (seat) => largeSeat(table, seat, boards[seat]);
  if (table.seats.length === 1) return element('div.arena.solo', {}, large(0));
  if (table.seats.length === 2) return element('div.arena.duel', {}, large(0), large(1));
  return element('div.arena.crowd', {}, large(focus), seatGrid(table, boards, focus));
}

/**
 * @param {HTMLElement} region
 * @param {Watcher} watcher
 * @param {ModeList} modes
 */
export function renderStage(region, watcher, modes) {
  const {table, room, standings} = watcher;
  show(region,
    pageHeading(watcher, modes),
    table ? arena(table, watcher) : emptyState(whyEmpty(watcher)),
    standings && standings.length > 1 && results(standings),
    room && (!table || standings) && members(room));
  if (table) paintSeats(region, table, watcher.boards);
}

/**
 * @param {HTMLElement} region
 * @param {Watcher} watcher
 * @param {string} link To the featured game's own page.
 */
export function renderFeatured(region, {table, boards, focus}, link) {
  show(region,
    element('div.heading', {}, element('h2', {id: 'stage-title'}, tr('On air')),
      table && element('small', {}, modeTitle(table.ruleset)),
      table && element('a.button', {href: link}, tr('Watch'))),
    table ? element('div.arena.preview', {}, largeSeat(table, focus, boards[focus])) :
      emptyState(tr('The next game will appear here, live.')));
  if (table) paintSeats(region, table, boards);
}

/**
 * The small field that an arrow, Home or End key leads to.
 * @param {HTMLElement} from
 * @param {string} key
 */
export function neighbourOf(from, key) {
  const all = /** @type {HTMLElement[]} */ ([.../** @type {HTMLElement} */ (from.parentElement).children]);
  const columns = all.filter((mini) => mini.offsetTop === all[0].offsetTop).length;
  const at = all.indexOf(from);
  /** @type {Record<string, number>} */
  const places = {
    ArrowLeft: at - 1, ArrowRight: at + 1, ArrowUp: at - columns, ArrowDown: at + columns, Home: 0, End: all.length - 1,
  };
  return key in places ? all[places[key]] || from : null;
}
