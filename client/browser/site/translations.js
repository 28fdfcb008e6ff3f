// The game's translations. Each language's are fetched when it is first used, so a visit in English has none.

import {CATALOGUES} from './catalogues.js';
import {giveBytes, giveText, wasm} from './memory.js';
import {guarded} from './page.js';
import {storedValue} from './storage.js';

const TRANSLATION_RETRY_MS = 5000;

/**
 * The tags of the catalogues that the game has, or that are on their way.
 * @type {Set<string>}
 */
const translationsAskedFor = new Set();

/** @param {string} tag */
function lacksTranslation(tag) {
  return Object.keys(CATALOGUES).includes(tag) && !translationsAskedFor.has(tag);
}

/**
 * @param {string} tag
 * @returns {Promise<() => void>} What gives it to the game.
 */
async function downloadTranslation(tag) {
  translationsAskedFor.add(tag);
  const response = await fetch(`play-${tag}.mo`);
  if (!response.ok) throw new Error(`play-${tag}.mo: HTTP ${response.status}`);
  const compiled = new Uint8Array(await response.arrayBuffer());
  return guarded(() => {
    giveText(tag);
    giveBytes(compiled);
    wasm.use_catalogue();
  });
}

/** For the language that the game will start in: the one that boot.js has chosen, or the one in the settings. */
export function downloadFirstTranslations() {
  const tags = new Set([document.documentElement.lang, storedValue('setting.language') || '']);
  return Promise.all([...tags].filter(lacksTranslation).map(downloadTranslation));
}

/** Call it when the page's language has changed. The game is in English until the catalogue arrives. */
export function followLanguage() {
  const tag = document.documentElement.lang;
  if (!lacksTranslation(tag)) return;
  downloadTranslation(tag).then((give) => give(), () => setTimeout(() => {
    translationsAskedFor.delete(tag);
    followLanguage();
  }, TRANSLATION_RETRY_MS));
}
