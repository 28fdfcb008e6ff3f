// What surrounds every view: the fixed words, the state of the link, and how to connect.

import {byId} from './dom.js';
import {language, say} from './language.js';
import {REFUSALS} from './schema.js';

/** @typedef {import('./language.js').Word} Word */

const DEFAULT_PORT = '10020';

/** @type {Record<number, Word>} */
const OUTAGES = {
  [REFUSALS.SERVER_FULL]: 'serverFull',
  [REFUSALS.TOO_MANY_CONNECTIONS]: 'tooManyConnections',
  [REFUSALS.SHUTTING_DOWN]: 'serverStopped',
};

export function renderFixedText() {
  document.documentElement.lang = language;
  /** @type {HTMLSelectElement} */ (byId('language')).value = language;
  for (const node of document.querySelectorAll('[data-text]')) {
    node.textContent = say(/** @type {Word} */ (node.getAttribute('data-text')));
  }
  for (const node of document.querySelectorAll('[data-label]')) {
    const label = say(/** @type {Word} */ (node.getAttribute('data-label')));
    node.setAttribute('aria-label', label);
    if (node instanceof HTMLInputElement) node.placeholder = label;
  }
  // The game and the page share one port.
  const port = location.port || (location.protocol === 'https:' ? '443' : '80');
  const address = port === DEFAULT_PORT ? location.hostname : `${location.hostname}:${port}`;
  byId('address').textContent = address;
  byId('command').textContent = `tenwide --connect ${address.startsWith('[') ? `'${address}'` : address}`;
}

/** @param {import('./link.js').Link} link */
export function renderStatus({state, refusal}) {
  document.body.dataset.link = state;
  byId('status').textContent = say(state);
  const outage = state === 'reconnecting' ? say(OUTAGES[refusal] || 'linkLost') : '';
  // A screen reader says an alert again each time that it is set.
  if (byId('outage').textContent !== outage) byId('outage').textContent = outage;
  byId('outage').hidden = !outage;
}
