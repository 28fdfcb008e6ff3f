// The fixed words: what Tenwide is, how to start playing, and why the server is not answering.

import {byId, element, show} from './dom.js';
import {language, tr} from './language.js';
import {linkToPlay} from './route.js';

const DEFAULT_PORT = '10020';

/** The game and the page share one port. Where a proxy may be in front, only the link is sure to work. */
function gameAddress() {
  const home = new URL('.', location.href);
  if (home.pathname !== '/') return home.href;
  if (home.port === DEFAULT_PORT) return home.hostname;
  return home.port && home.protocol === 'http:' ? home.host : home.href;
}

export function commandLine() {
  const address = gameAddress();
  return `tenwide --connect ${address.includes('[') ? `'${address}'` : address}`;
}

/** @param {boolean} playable Whether the server has the browser game. */
export function renderFixedText(playable) {
  document.documentElement.lang = language;
  /** @type {HTMLSelectElement} */ (byId('language')).value = language;
  byId('language').setAttribute('aria-label', tr('Language'));
  for (const name of ['aria-label', 'placeholder']) byId('find-name').setAttribute(name, tr('A player\'s name'));
  show(byId('find-button'), tr('Watch'));
  show(byId('pitch'),
    element('h1', {id: 'hero-title'}, element('span', {}, tr('Clear lines.')), ' ',
      element('span', {}, tr('Beat your friends.'))),
    element('p', {}, tr('Tenwide is a falling-block game. Race for the top 8, or play live against people and bots.')),
    playable ?
      element('div.start', {}, element('a.button', {id: 'play', href: linkToPlay()}, tr('Play')),
        element('small', {}, tr('Nothing to install, and no account. Use keys, touch or a gamepad.'))) :
      element('p.unplayable', {},
        tr('This server was built without the browser game. Play on it with the desktop game, as described below.')));
  show(byId('desktop'),
    element('div', {}, element('h2', {id: 'desktop-title'}, tr('With the desktop game')),
      element('p', {}, tr('Open Tenwide, choose Connect, and enter this address.')),
      element('code', {id: 'address'}, gameAddress())),
    element('div', {}, element('p', {}, tr('Or start it from a terminal.')),
      element('code', {id: 'command'}, commandLine())));
}

/** @param {number} status Of the last answer, or 0 if there was none. */
function whyOffline(status) {
  if (status === 200 || status === 401) return '';
  if (status === 429) return tr('There are too many connections from your address. Trying again…');
  if (status === 503) return tr('The server is full. Trying again…');
  return tr('The server cannot be reached. Trying again…');
}

/** @param {number} status */
export function renderOutage(status) {
  const outage = whyOffline(status);
  // Only if it differs, since a screen reader says an alert again each time that it is set.
  show(byId('outage'), outage);
  byId('outage').hidden = !outage;
}
