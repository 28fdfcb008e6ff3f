// The watched game or room: a page of its own, or the featured game on the home page.

import {element, show} from './dom.js';
import {clock, count, say} from './language.js';
import {emptyState, medal, modeName, nameTag, phaseName, replayAddress, roomName, tableOf} from './parts.js';
import {linkTo} from './route.js';
import {largeSeat, paintSeats, seatGrid} from './seats.js';

/** @typedef {import('./watcher.js').Watcher} Watcher */

/** @param {Watcher} watcher */
export function titleOf({target, room, table}) {
  if (room) return roomName(room);
  if (table && table.seats.length === 1) return table.seats[0].name;
  return target.room || target.watch || say('game');
}

/** @param {Watcher} watcher */
function whyEmpty({state, target}) {
  if (state === 'loading' || state === 'badName') return say(state);
  if (state === 'present') return say('roomWaiting');
  if (target.room) return say('roomAbsent');
  return target.game ? say('gameAbsent') : say('playerAbsent', {name: target.watch});
}

/** @param {Watcher} watcher */
function facts({table, room, boards, standings}) {
  const mode = table || room;
  const seats = table && !standings ? table.seats.length : 0;
  const out = boards.filter((board) => board.ending).length;
  return [
    mode && modeName(mode.mode),
    table && table.practice && say('practice'),
    room && phaseName(room, room.members.length),
    seats > 2 && say('standing', {count: seats - out, total: seats}),
  ].filter(Boolean).join(' · ');
}

/** @param {Watcher} watcher */
function pageHeading(watcher) {
  const {table, replay, target, standings} = watcher;
  const bot = table !== null && table.seats.length === 1 && table.seats[0].bot;
  return element('div.heading', {},
    element('a.button.quiet.back', {href: '#'}, say('back')),
    element('div.title', {}, element('h1', {id: 'stage-title', tabindex: -1}, nameTag({name: titleOf(watcher), bot})),
      element('small', {}, facts(watcher))),
    table && !standings && !target.game &&
      element('a.permalink', {href: linkTo({game: table.game_id})}, say('gameLink')),
    replay.found && element('a.button.get', {href: replayAddress(replay.gameId), download: ''}, say('download')));
}

/** @param {import('./schema.js').Standing[]} standings */
function results(standings) {
  /** @type {[string, string][]} */
  const columns = [
    ['rank', say('rank')], ['name', say('name')], ['figure', say('lines')], ['figure', say('attack')],
    ['date', say('time')]];
  const rows = [...standings].sort((a, b) => a.place - b.place).map(
    (one) => [medal(one.place), nameTag(one), count(one.lines), count(one.attack), clock(one.time_ms)]);
  return element('div.results', {}, element('h2', {}, say('results')), tableOf(say('results'), columns, rows));
}

/** @param {import('./schema.js').Room} room */
function members(room) {
  return element('div.members', {},
    element('h2', {}, `${say('players')} ${room.members.length}/${room.capacity}`),
    element('ul', {}, ...room.members.map((member) => element('li', {}, nameTag(member),
      member.wins > 0 && element('small', {}, say('winCount', {count: member.wins})),
      member.away && element('span.tag.away', {}, say('away')),
      member.ready && !member.away && element('span.tag.ready', {}, say('ready'))))));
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
 */
export function renderStage(region, watcher) {
  const {table, room, standings} = watcher;
  show(region,
    pageHeading(watcher),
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
    element('div.heading', {}, element('h2', {id: 'stage-title'}, say('featured')),
      table && element('small', {}, modeName(table.mode)),
      table && element('a.button', {href: link}, say('watch'))),
    table ? element('div.arena.preview', {}, largeSeat(table, focus, boards[focus])) : emptyState(say('noFeatured')));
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
