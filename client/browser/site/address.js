// The address bar and the browser's Back.
//
// The game has two entries in the history. It stands on the inner one whenever it has somewhere to go back to, so
// Back lands on the outer one and stays in the page. From the title it stands on the outer one, and Back leaves.

import {giveText, textAt, wasm} from './memory.js';
import {embedded, listen} from './page.js';

let place = {link: '', canGoBack: false};
/** The entry that we stand on, as far as we have been told. */
let entry = history.state === 'inner' ? 'inner' : 'outer';
/** We have asked the browser to go to the other entry, and it has not yet. */
let travelling = false;
let historyRetry = 0;

/** Takes the link that the visitor has opened, and removes its code from the address and the history. */
export function takeLink() {
  const link = location.hash.slice(1);
  const kept = link.split('&').filter((pair) => !/^(\s|%20|\+)*code\b/i.test(pair)).join('&');
  if (history.state !== 'inner') entry = 'outer';
  history.replaceState(entry, '', addressOf(kept));
  return link;
}

/** @param {string} link */
export function giveLink(link) {
  giveText(link, `${location.hostname}:${location.port || (location.protocol === 'https:' ? 443 : 80)}`);
}

/** @param {string} link */
function addressOf(link) {
  return location.pathname + location.search + (link && `#${link}`);
}

/** @param {boolean} cameBack The visitor has just left the inner entry, so it is still there. */
function updateHistory(cameBack) {
  if (travelling) return;
  const wanted = place.canGoBack && !embedded ? 'inner' : 'outer';
  try {
    if (wanted === 'inner' && entry === 'outer' && !cameBack) {
      history.pushState(wanted, '', addressOf(place.link));
      entry = wanted;
    } else if (location.hash.slice(1) !== place.link) {
      history.replaceState(entry, '', addressOf(place.link));
    }
  } catch (tooOften) {
    // Safari and Firefox limit the rate of changes, which a held key can exceed.
    clearTimeout(historyRetry);
    historyRetry = setTimeout(() => history.state !== null && updateHistory(cameBack), 1000);
    return;
  }
  if (wanted === entry) return;
  // Browsers skip an entry from which a page pushed another unasked, so the inner one is gone back to.
  travelling = true;
  history.go(wanted === 'inner' ? 1 : -1);
}

/** @param {() => void} settle */
export function followHistory(settle) {
  const arrived = () => {
    const cameBack = !travelling && entry === 'inner' && history.state === 'outer';
    // Nothing is asked of the browser until the game has said where it is now.
    travelling = true;
    if (history.state === null) {
      giveLink(takeLink());
      wasm.follow();
    }
    entry = history.state;
    if (cameBack) wasm.go_back();
    settle();
    travelling = false;
    updateHistory(cameBack);
  };
  listen(window, 'popstate', arrived);
  // The address may have changed while the game was loading.
  const followNewLink = () => history.state === null && arrived();
  listen(window, 'hashchange', followNewLink);
  followNewLink();
}

/** @type {import('./host.js').Imports} */
export const addressImports = {
  set_place(link, canGoBack) {
    place = {link: textAt(link), canGoBack: Boolean(canGoBack)};
    if (embedded && parent !== window) parent.postMessage({link: place.link}, location.origin);
    // An entry without our state is a new link, whose event is still to come.
    if (history.state !== null) updateHistory(false);
  },

  home_url() {
    giveText(new URL('.', location.href).href);
  },

  go_home() {
    location.assign('.');
  },
};
