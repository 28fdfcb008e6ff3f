// What surrounds every view: the fixed words, the state of the link, and how to connect.

import {byId} from './dom.js';
import {language, tr} from './language.js';
import {REFUSALS} from './schema.js';

const DEFAULT_PORT = '10020';

/** @param {number} refusal */
function whyOffline(refusal) {
  if (refusal === REFUSALS.SERVER_FULL) return tr('The server is full. Trying again…');
  if (refusal === REFUSALS.SHUTTING_DOWN) return tr('The server has stopped. Waiting for it…');
  if (refusal === REFUSALS.TOO_MANY_CONNECTIONS) {
    return tr('There are too many connections from your address. Trying again…');
  }
  return tr('The server cannot be reached. Trying again…');
}

export function renderFixedText() {
  document.documentElement.lang = language;
  /** @type {HTMLSelectElement} */ (byId('language')).value = language;
  byId('language').setAttribute('aria-label', tr('Language'));
  for (const name of ['aria-label', 'placeholder']) byId('find-name').setAttribute(name, tr('A player\'s name'));
  byId('find-button').textContent = tr('Watch');
  byId('join-title').textContent = tr('Play on this server');
  byId('join-how').textContent = tr('Open Tenwide, choose Connect, and enter this address.');
  byId('join-command').textContent = tr('Or start it from a terminal.');
  // The game and the page share one port.
  const port = location.port || (location.protocol === 'https:' ? '443' : '80');
  const address = port === DEFAULT_PORT ? location.hostname : `${location.hostname}:${port}`;
  byId('address').textContent = address;
  byId('command').textContent = `tenwide --connect ${address.startsWith('[') ? `'${address}'` : address}`;
}

/** @param {import('./link.js').Link} link */
export function renderStatus({state, refusal}) {
  document.body.dataset.link = state;
  byId('status').textContent =
    state === 'live' ? tr('Live') : state === 'connecting' ? tr('Connecting…') : tr('Reconnecting…');
  const outage = state === 'reconnecting' ? whyOffline(refusal) : '';
  // A screen reader says an alert again each time that it is set.
  if (byId('outage').textContent !== outage) byId('outage').textContent = outage;
  byId('outage').hidden = !outage;
}
