// The reader's language, and words, numbers and dates in it.

import {LANGUAGES, WORDS} from './words.js';

/** @typedef {keyof typeof WORDS} Word */

const STORAGE_KEY = 'tenwide-language';

/** @param {readonly string[]} tags The browser's languages, the favourite first. */
export function closestLanguage(tags) {
  const tag = tags.find((candidate) => /^(en|zh)\b/i.test(candidate)) || 'en';
  if (/^en/i.test(tag)) return 'en';
  return /-(hant|tw|hk|mo)\b/i.test(tag) && !/-hans/i.test(tag) ? 'zh-Hant' : 'zh-Hans';
}

/**
 * A browser may forbid storage, and then the choice lasts only for this visit.
 * @param {(storage: Storage) => string | null | void} use
 */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch (error) {
    return null;
  }
}

const remembered = withStorage((storage) => storage.getItem(STORAGE_KEY));
export let language = LANGUAGES.find((tag) => tag === remembered) || closestLanguage(navigator.languages);

/** @param {string} tag One of LANGUAGES. */
export function chooseLanguage(tag) {
  language = tag;
  withStorage((storage) => storage.setItem(STORAGE_KEY, tag));
}

/**
 * @param {Word} word
 * @param {Record<string, string | number>} values For its {placeholders}.
 */
export function say(word, values = {}) {
  return WORDS[word][LANGUAGES.indexOf(language)].replace(/\{(\w+)\}/g, (_, key) => {
    const value = values[key];
    return typeof value === 'number' ? count(value) : value;
  });
}

const numbers = new Intl.NumberFormat('en');

/**
 * All three languages group digits alike.
 * @param {number} value
 */
export function count(value) {
  return numbers.format(value);
}

/** @param {number} unixMs */
export function date(unixMs) {
  return new Date(unixMs).toLocaleDateString(language, {year: 'numeric', month: 'short', day: 'numeric'});
}

/**
 * Such as 1:02, or 1:01:02 from an hour on.
 * @param {number} ms
 */
export function clock(ms) {
  const [hours, minutes, seconds] = [ms / 3600000, ms / 60000 % 60, ms / 1000 % 60].map(Math.floor);
  const padded = (/** @type {number} */ part) => String(part).padStart(2, '0');
  return `${hours > 0 ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds)}`;
}

/** @param {number} ms */
export function exactClock(ms) {
  return `${clock(ms)}.${String(ms % 1000).padStart(3, '0')}`;
}
