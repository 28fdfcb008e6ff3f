// The games and rooms under way, a page at a time.

import {element, show} from './dom.js';
import {count, tr} from './language.js';
import {modeTitle} from './modes.js';
import {emptyState, nameTag, phaseName, roomName} from './parts.js';
import {linkTo} from './route.js';

const PAGE_SIZE = 8;

/**
 * @param {string} href
 * @param {Node} name
 * @param {(string | false)[]} details
 * @param {Node} figure
 */
function row(href, name, details, figure) {
  return element('li', {}, element('a', {href, 'data-key': href},
    element('span.about', {}, name, element('small', {}, details.filter(Boolean).join(' · '))), figure));
}

/** @param {import('./schema.js').LiveGame} game */
export function linkToGame(game) {
  return linkTo({room: game.room, watch: game.name});
}

/**
 * @param {import('./schema.js').LiveGame} game
 * @param {import('./schema.js').LiveRoom[]} rooms Those that are known.
 * @param {import('./modes.js').ModeList} modes
 */
export function gameRow(game, rooms, modes) {
  const room = rooms.find(({name}) => name === game.room);
  const details = [
    modeTitle(modes.find(game.mode_id)), room ? roomName(room) : game.room, game.paused && tr('Paused'),
    game.watchers > 0 && tr('{} watching', game.watchers)];
  return row(linkToGame(game), nameTag(game), details,
    element('span.figure', {}, count(game.lines), element('small', {}, tr('Lines'))));
}

/**
 * @param {import('./schema.js').LiveRoom} room
 * @param {import('./modes.js').ModeList} modes
 */
export function roomRow(room, modes) {
  const details = [modeTitle(modes.find(room.mode_id)), phaseName(room, room.players)];
  return row(linkTo({room: room.name}), nameTag({name: roomName(room), bot: false}), details,
    element('span.figure', {}, `${room.players}/${room.capacity}`, element('small', {}, tr('Players'))));
}

/** @template Entry */
export class LiveList {
  /**
   * @param {import('./link.js').Link} link
   * @param {'games' | 'rooms'} kind
   * @param {(entry: Entry) => Node} rowOf
   */
  constructor(link, kind, rowOf) {
    this.link = link;
    this.kind = kind;
    this.rowOf = rowOf;
    this.offset = 0;
    /** @type {import('./schema.js').Page<Entry> | null} */
    this.page = null;
  }

  poll() {
    this.link.send({[this.kind]: {offset: this.offset}});
  }

  /** @param {number} pages Forwards, or backwards if negative. */
  turn(pages) {
    const offset = this.offset + pages * PAGE_SIZE;
    if (!this.page || offset < 0 || offset >= this.page.total) return;
    this.offset = offset;
    this.poll();
  }

  /** @param {import('./schema.js').Page<Entry>} page */
  take(page) {
    this.page = page;
    if (this.offset === 0 || this.offset < page.total) return;
    this.offset = Math.max(0, Math.ceil(page.total / PAGE_SIZE) - 1) * PAGE_SIZE;
    this.poll();
  }

  /** @param {HTMLElement} region */
  render(region) {
    const {page} = this;
    const games = this.kind === 'games';
    const entries = page ? page.entries.slice(0, PAGE_SIZE) : [];
    const nothing = games ? tr('Nobody is playing just now.') : tr('No rooms are open. Make one in the game.');
    show(region,
      element('div.heading', {},
        element('h2', {id: `${this.kind}-title`}, games ? tr('Playing now') : tr('Rooms')),
        page && page.total > PAGE_SIZE && pager(page.offset, entries.length, page.total)),
      entries.length > 0 ?
        element('ul.rows', {}, ...entries.map(this.rowOf)) : emptyState(page ? nothing : tr('Loading…')));
  }
}

/**
 * @param {number} offset
 * @param {number} shown
 * @param {number} total
 */
function pager(offset, shown, total) {
  // Not `disabled`, which would take the keyboard's focus away at either end.
  return element('div.pager', {}, tr('{}–{} of {}', offset + 1, offset + shown, total),
    element('button', {'data-turn': -1, 'aria-label': tr('Previous page'), 'aria-disabled': offset === 0}, '‹'),
    element('button', {'data-turn': 1, 'aria-label': tr('Next page'), 'aria-disabled': offset + shown >= total}, '›'));
}
