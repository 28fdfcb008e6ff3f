// What shows a private server that the visitor has a name there: the name and secret that the game keeps.

import {withStorage} from './dom.js';

/** As in the game's storage.js. */
const GAME_ITEMS = `tenwide:${new URL('.', location.href).pathname}:`;
const SECRET_ITEMS = `${GAME_ITEMS}secret.`;

/** @param {string} item */
function gameItem(item) {
  return withStorage(() => localStorage.getItem(item)) || '';
}

/** @param {string} text */
function hexOf(text) {
  return [...new TextEncoder().encode(text)].map((byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** Values for the Authorization header, the likeliest first. */
export function storedProofs() {
  const names = new Set(['setting.name', 'sent_name'].map((item) => gameItem(GAME_ITEMS + item)).filter(Boolean));
  const secrets = names.size ? Object.keys(localStorage).filter((item) => item.startsWith(SECRET_ITEMS)) : [];
  // A secret is kept under the name with its case folded, which a script can only come close to.
  return [...names].flatMap((name) => secrets
    .filter((item) => name.localeCompare(item.slice(SECRET_ITEMS.length), 'en', {sensitivity: 'base'}) === 0)
    .map((item) => `Bearer ${hexOf(gameItem(item))}.${encodeURIComponent(name)}`));
}
