// Settings and secrets in localStorage.

import {giveText, textAt} from './memory.js';

// Servers behind one proxy share an origin, and differ in their paths.
const STORAGE_PREFIX = `tenwide:${new URL('.', location.href).pathname}:`;

/**
 * What the browser would not store, for as long as the page lasts.
 * @type {Map<string, string>}
 */
const unstored = new Map();

/** @param {string} key */
export function storedValue(key) {
  try {
    return localStorage.getItem(STORAGE_PREFIX + key);
  } catch (refusal) {
    return null;
  }
}

/** @type {import('./host.js').Imports} */
export const storageImports = {
  storage_read(keyAt) {
    const key = textAt(keyAt);
    const value = unstored.has(key) ? unstored.get(key) : storedValue(key);
    if (typeof value === 'string') giveText(value);
    return typeof value === 'string';
  },

  storage_write(keyAt, valueAt) {
    const [key, value] = [textAt(keyAt), textAt(valueAt)];
    try {
      localStorage.setItem(STORAGE_PREFIX + key, value);
      unstored.delete(key);
      return true;
    } catch (refusal) {
      unstored.set(key, value);
      return false;
    }
  },
};
