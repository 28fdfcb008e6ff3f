// Where the visitor was on the home page, so that going back to it finds the same list at the same height.

import {withStorage} from './dom.js';

const PLACE_KEY = 'tenwide-place';

export class HomePlace {
  constructor() {
    // The browser would restore the position before the lists are there.
    history.scrollRestoration = 'manual';
    const [link, scroll] = (withStorage(() => sessionStorage.getItem(PLACE_KEY)) || '# 0').split(' ');
    this.link = link;
    this.scroll = Number(scroll);
    /** @type {Element | null} */
    this.focused = null;
  }

  /** @param {string} link The home page's, as it was shown. */
  save(link) {
    this.link = link || '#';
    this.scroll = scrollY;
    this.focused = document.activeElement;
    withStorage(() => sessionStorage.setItem(PLACE_KEY, `${this.link} ${this.scroll}`));
  }

  /** @returns {boolean} Whether the address is the one that was left. */
  restore() {
    if ((location.hash || '#') !== this.link) return false;
    if (this.focused instanceof HTMLElement) this.focused.focus({preventScroll: true});
    scrollTo(0, this.scroll);
    return true;
  }
}
