// A frame in which the game's own client draws what is watched.

import {element} from './dom.js';
import {tr} from './language.js';
import {isHome, linkToPlay, parseRoute} from './route.js';

/** @typedef {{watch?: string, game?: string, room?: string}} Target */

/** @param {Target} target */
function embeddedLink({room, game, watch}) {
  return linkToPlay({room, game, watch, embed: '1'});
}

export class Board {
  /**
   * @param {HTMLElement} holder
   * @param {{moved: (target: Target) => void, keyPressed: (event: KeyboardEvent) => void} | null} listener Null for
   *   a board that is only looked at. `moved` is told when the frame goes on to something else by itself.
   */
  constructor(holder, listener) {
    this.holder = holder;
    this.listener = listener;
    /** @type {HTMLIFrameElement | null} */
    this.frame = null;
    this.link = '';
    if (listener) addEventListener('message', (event) => this.received(event));
  }

  /** @param {Target | null} target Null removes the frame, and so its connection. */
  show(target) {
    const link = target ? embeddedLink(target) : '';
    if (link === this.link) return;
    this.link = link;
    if (!target) {
      if (this.frame) this.frame.remove();
      this.frame = null;
    } else if (this.frame && this.frame.contentWindow) {
      // Setting `src` would add a step to the history, and Back would then stay in the frame.
      this.frame.contentWindow.location.replace(new URL(link, location.href).href);
      this.frame.title = tr('Watching');
    } else {
      this.open(link);
    }
  }

  /** @param {string} link */
  open(link) {
    const {listener} = this;
    const frame = /** @type {HTMLIFrameElement} */ (
      element('iframe', {src: link, title: tr('Watching'), tabindex: !listener && -1}));
    frame.addEventListener('load', () => {
      const inside = frame.contentDocument;
      if (listener && inside) inside.addEventListener('keydown', listener.keyPressed, true);
    });
    this.frame = this.holder.appendChild(frame);
  }

  /** @param {MessageEvent} event */
  received({source, origin, data}) {
    if (!this.listener || !this.frame || source !== this.frame.contentWindow || origin !== location.origin) return;
    const route = parseRoute(data && typeof data.link === 'string' ? data.link : '');
    if (isHome(route)) return;
    this.link = embeddedLink(route);
    this.listener.moved(route);
  }
}
