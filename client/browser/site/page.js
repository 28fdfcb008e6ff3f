// The page's fixed elements, and the one way in which events reach the game.

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

export const stage = byId('stage');
export const canvas = /** @type {HTMLCanvasElement} */ (byId('canvas'));

/** The page is a frame that only shows what is watched. */
export const embedded = new URLSearchParams(location.hash.slice(1)).get('embed') === '1';

let failed = false;

/**
 * Stops for good, and has boot.js say why.
 * @param {'old' | 'webgl' | 'download' | 'crash'} cause
 * @param {unknown} [error]
 */
export function fail(cause, error = '') {
  if (failed) return;
  failed = true;
  dispatchEvent(new CustomEvent('tenwide-failure', {detail: {cause, error: String(error)}}));
}

/**
 * Wraps a function that calls the game. After a trap, the game's memory cannot be trusted.
 * @template {unknown[]} Arguments
 * @param {(...values: Arguments) => void} work
 * @returns {(...values: Arguments) => void}
 */
export function guarded(work) {
  return (...values) => {
    if (failed) return;
    try {
      work(...values);
    } catch (error) {
      console.error(error);
      fail('crash', error);
    }
  };
}

/**
 * @template {Event} Kind
 * @param {EventTarget} target
 * @param {string} type
 * @param {(event: Kind) => void} listener It may call the game, and prevent the default.
 */
export function listen(target, type, listener) {
  target.addEventListener(type, /** @type {EventListener} */ (guarded(listener)), {passive: false});
}
