// The reader's language, and words, numbers and dates in it.

import {CATALOGUES} from './catalogues.js';
import {withStorage} from './dom.js';

const LANGUAGES = ['en', ...Object.keys(CATALOGUES)];
const STORAGE_KEY = 'tenwide-language';

/** @param {readonly string[]} tags The browser's languages, the favourite first. */
export function closestLanguage(tags) {
  const tag = tags.find((candidate) => /^(en|zh)\b/i.test(candidate)) || 'en';
  if (/^en/i.test(tag)) return 'en';
  return /-(hant|tw|hk|mo)\b/i.test(tag) && !/-hans/i.test(tag) ? 'zh-Hant' : 'zh-Hans';
}

const remembered = withStorage(() => localStorage.getItem(STORAGE_KEY));
export let language = LANGUAGES.find((tag) => tag === remembered) || closestLanguage(navigator.languages);

/** @param {string} tag One of LANGUAGES. */
export function chooseLanguage(tag) {
  language = tag;
  withStorage(() => localStorage.setItem(STORAGE_KEY, tag));
}

/**
 * Fills each {} in turn. A translation may reorder them as {1} and {0}.
 * @param {string} text
 * @param {(string | number)[]} values
 */
function filled(text, values) {
  let next = 0;
  return text.replace(/[{](\d*)[}]/g, (_, index) => {
    const value = values[index ? Number(index) : next++];
    return typeof value === 'number' ? count(value) : value;
  });
}

/** @param {string} english */
function translationOf(english) {
  const forms = CATALOGUES[language] && CATALOGUES[language].texts[english];
  return forms && forms[0];
}

/**
 * @param {string} english A literal, for xgettext to find.
 * @param {...(string | number)} values
 */
export function tr(english, ...values) {
  return filled(translationOf(english) || english, values);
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
