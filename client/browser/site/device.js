// The clock, chance, full screen and the clipboard.

import {giveText, memoryAt, textAt, wasm} from './memory.js';
import {byId, guarded, listen} from './page.js';

export const coarsePointer = matchMedia('(pointer: coarse)');

/**
 * The older way, which is the only one over plain http.
 * @param {string} text
 */
function copyByCommand(text) {
  const supply = (/** @type {ClipboardEvent} */ event) => {
    if (event.clipboardData) event.clipboardData.setData('text/plain', text);
    event.preventDefault();
  };
  // Safari copies only while something is selected.
  const selection = getSelection();
  if (selection) selection.selectAllChildren(byId('copied'));
  document.addEventListener('copy', supply);
  document.execCommand('copy');
  document.removeEventListener('copy', supply);
  if (selection) selection.removeAllRanges();
}

/** @param {boolean} refused */
function tellFullScreen(refused) {
  wasm.full_screen_changed(Boolean(document.fullscreenElement), refused);
}

export function startDevice() {
  listen(document, 'fullscreenchange', () => tellFullScreen(false));
}

/** @type {import('./host.js').Imports} */
export const deviceImports = {
  clock: () => performance.now(),
  touch_screen: () => coarsePointer.matches,

  random_bytes(address, size) {
    crypto.getRandomValues(memoryAt(address, size));
  },

  local_date(unixMs) {
    const date = new Date(unixMs);
    const padded = (/** @type {number} */ part) => String(part).padStart(2, '0');
    giveText(`${date.getFullYear()}-${padded(date.getMonth() + 1)}-${padded(date.getDate())}`);
  },

  set_full_screen(wanted) {
    // An iPhone has neither function.
    const change = async () => wanted ? document.documentElement.requestFullscreen() : document.exitFullscreen();
    change().catch(guarded(() => tellFullScreen(Boolean(wanted))));
  },

  set_clipboard(textAddress) {
    const text = textAt(textAddress);
    const write = async () => navigator.clipboard.writeText(text);
    write().catch(() => copyByCommand(text));
  },
};
