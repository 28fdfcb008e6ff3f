// The games and rooms under way, a page at a time.

import {get} from './api.js';
import {element, show} from './dom.js';
import {count, tr} from './language.js';
import {modeTitle} from './modes.js';
import {emptyState, nameTag, profileLink, roomName} from './parts.js';
import {linkTo, linkToPlay} from './route.js';

/** @typedef {import('./api.js').LiveGame} LiveGame */
/** @typedef {import('./api.js').LiveRoom} LiveRoom */

const PAGE_SIZE = 8;

/**
 * @param {Node} name
 * @param {(string | false | null)[]} details
 * @param {Node} figure
 * @param {...import('./dom.js').Child} links
 */
function row(name, details, figure, ...links) {
  return element('li', {},
    element('span.about', {}, name, element('small', {}, details.filter(Boolean).join(' · '))), figure,
    element('span.actions', {}, ...links));
}

/**
 * @param {string} kind
 * @param {string} verb
 * @param {string} name What it is done to, for a screen reader.
 * @param {string} href
 */
function rowLink(kind, verb, name, href) {
  return element(`a.button.${kind}`, {href, 'data-key': href, 'aria-label': `${verb}: ${name}`}, verb);
}

/** @param {LiveGame} game */
export function linkToGame(game) {
  return linkTo({room: game.room || '', watch: game.name});
}

/**
 * @param {LiveGame} game
 * @param {LiveRoom[]} rooms Those that are known.
 * @param {import('./modes.js').ModeList} modes
 */
export function gameRow(game, rooms, modes) {
  const room = rooms.find(({name}) => name === game.room);
  const details = [
    modeTitle(modes.find(game.mode)), room ? roomName(room) : game.room, game.paused && tr('Paused'),
    game.watchers > 0 && tr('{} watching', game.watchers)];
  // A bot in a room may be the server's own, which has no profile.
  const name = game.bot && game.room ? nameTag(game) : profileLink(game.name, nameTag(game), game.game_id);
  return row(name, details,
    element('span.figure', {}, count(game.lines), element('small', {}, tr('Lines'))),
    rowLink('quiet.watch', tr('Watch'), game.name, linkToGame(game)));
}

/** @param {LiveRoom} room */
function phaseName({phase, quick, players}) {
  if (quick && players < 2) return tr('Waiting for an opponent');
  if (phase === 'playing') return tr('Playing');
  return phase === 'countdown' ? tr('Starting') : tr('Waiting');
}

/** @param {LiveRoom} room */
export function hasFreePlace({quick, players, capacity}) {
  return !quick && players < capacity;
}

/**
 * @param {LiveRoom} room
 * @param {import('./modes.js').ModeList} modes
 * @param {boolean} playable Whether the server has the browser game.
 */
export function roomRow(room, modes, playable) {
  const name = roomName(room);
  return row(nameTag({name, bot: false}), [modeTitle(modes.find(room.mode)), phaseName(room)],
    element('span.figure', {}, `${room.players}/${room.capacity}`, element('small', {}, tr('Players'))),
    rowLink('quiet.watch', tr('Watch'), name, linkTo({room: room.name})),
    playable && hasFreePlace(room) && rowLink('join', tr('Join'), name, linkToPlay({room: room.name})));
}

/** @template Entry */
export class LiveList {
  /**
   * @param {'games' | 'rooms'} kind
   * @param {(entry: Entry) => Node} rowOf
   */
  constructor(kind, rowOf) {
    this.kind = kind;
    this.rowOf = rowOf;
    this.wantedOffset = 0;
    /** @type {{entries: Entry[], offset: number, total: number} | null} */
    this.page = null;
  }

  entries() {
    return this.page ? this.page.entries : [];
  }

  /** @returns {Promise<number>} The answer's status. */
  async poll() {
    const offset = this.wantedOffset;
    const {status, body, total} = await get(this.kind, {offset: String(offset), limit: String(PAGE_SIZE)});
    if (!body || offset !== this.wantedOffset) return status;
    if (offset > 0 && offset >= total) {
      this.wantedOffset = Math.max(0, Math.ceil(total / PAGE_SIZE) - 1) * PAGE_SIZE;
      return this.poll();
    }
    this.page = {entries: body, offset, total};
    return status;
  }

  /** @param {number} pages Forwards, or backwards if negative. */
  async turn(pages) {
    const offset = this.wantedOffset + pages * PAGE_SIZE;
    if (!this.page || offset < 0 || offset >= this.page.total) return;
    this.wantedOffset = offset;
    await this.poll();
  }

  /** @param {HTMLElement} region */
  render(region) {
    const {page} = this;
    const games = this.kind === 'games';
    const entries = this.entries();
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
