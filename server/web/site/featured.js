// The live game on the home page. It is loaded only while it can be seen, and takes no input.

import {Board} from './board.js';
import {byId, element, show} from './dom.js';
import {tr} from './language.js';
import {linkToGame} from './lists.js';
import {emptyState, whyNoBoard} from './parts.js';

/** @typedef {import('./api.js').LiveGame} LiveGame */

/** How long the end of a game is shown. */
const LINGER_MS = 4000;

export class Featured {
  /** @param {() => void} changed Told when it comes into view, or goes out of it. */
  constructor(changed) {
    this.board = new Board(byId('featured-board'), null);
    /** @type {LiveGame | undefined} */
    this.game = undefined;
    /** @type {number | null} When the game was first seen to be over or paused. */
    this.stoppedAt = null;
    this.inView = false;
    new IntersectionObserver((entries) => {
      this.inView = entries[entries.length - 1].isIntersecting;
      changed();
    }).observe(byId('featured-board'));
  }

  /**
   * Stays with its game until that ends or is paused, and then takes the one with the most lines.
   * @param {LiveGame[]} leaders
   * @param {number} now
   */
  choose(leaders, now) {
    const playing = leaders.filter((game) => !game.paused);
    const shown = this.game;
    if (shown && !playing.some((game) => game.game_id === shown.game_id)) {
      if (this.stoppedAt === null) this.stoppedAt = now;
      if (this.board.frame && now < this.stoppedAt + LINGER_MS) return;
      this.game = undefined;
    }
    this.stoppedAt = null;
    this.game = this.game || playing[0];
  }

  /** @param {boolean} playable Whether the server has the browser game. */
  render(playable) {
    const game = playable ? this.game : undefined;
    const seen = this.inView && !document.hidden && !byId('home').hidden;
    this.board.show(game && seen ? {game: game.game_id, watch: game.name} : null);
    show(byId('featured-heading'),
      element('h2', {id: 'featured-title', 'data-live': Boolean(game)}, tr('On air')),
      game && element('a.button.quiet', {href: linkToGame(game), 'aria-label': `${tr('Watch')}: ${game.name}`},
        tr('Watch')));
    show(byId('featured-cover'), game ?
      element('a', {href: linkToGame(game), tabindex: -1, 'aria-hidden': 'true'}) :
      emptyState(playable ? tr('The next game will appear here, live.') : whyNoBoard()));
  }
}
