// The view that a link to a player, a game or a room opens: a bar, and the board under it.

import {get, replayAddress} from './api.js';
import {Board} from './board.js';
import {byId, element, show} from './dom.js';
import {tr} from './language.js';
import {hasFreePlace} from './lists.js';
import {emptyState, nameTag, roomName, whyNoBoard} from './parts.js';
import {linkToPlay, pageOf} from './route.js';
import {commandLine} from './surround.js';

/** @typedef {import('./route.js').Route} Route */

export class WatchView {
  /** @param {ConstructorParameters<typeof Board>[1]} listener */
  constructor(listener) {
    this.board = new Board(byId('watch-board'), listener);
    this.gameWithReplay = '';
    this.title = '';
  }

  /**
   * Without a board, a finished game's replay can still be downloaded.
   * @param {Route} route
   */
  async seekReplay({game}) {
    if (!game || game === this.gameWithReplay) return;
    const {body} = await get(`games/${encodeURIComponent(game)}`);
    if (body && body.replay) this.gameWithReplay = game;
  }

  /**
   * @param {Route} route
   * @param {import('./api.js').ServerInfo | null} server
   * @param {import('./api.js').LiveRoom[]} rooms Those that are known.
   * @param {string} home The link back.
   */
  render(route, server, rooms, home) {
    const playable = server !== null && server.browser_game;
    this.board.show(playable && pageOf(route) === 'watch' ? route : null);
    // A link may hold a room's code in place of its name, and a title is seen by others.
    const room = rooms.find(({name}) => name === route.room);
    const place = room ? roomName(room) : tr('Room');
    this.title = route.watch || (route.room ? place : tr('Game'));
    const joinable = route.room && (!room || hasFreePlace(room));
    show(byId('watch-bar'),
      element('a.button.quiet.back', {href: home}, tr('Back')),
      element('h1', {id: 'watch-title', tabindex: -1}, nameTag({name: this.title, bot: false})),
      playable && element('a.button', {href: linkToPlay({room: joinable ? route.room : ''})},
        joinable ? tr('Join') : tr('Play')));
    byId('watch-board').hidden = !playable;
    byId('watch-note').hidden = playable;
    show(byId('watch-note'), server ? this.withoutBoard(route) : emptyState(tr('Loading…')));
  }

  /** @param {Route} route */
  withoutBoard({game}) {
    return emptyState(whyNoBoard(), element('p', {}, tr('The desktop game can show it.')),
      element('code', {}, commandLine()),
      game && game === this.gameWithReplay &&
        element('a.button.get', {href: replayAddress(game), download: ''}, tr('Download the replay')));
  }
}
