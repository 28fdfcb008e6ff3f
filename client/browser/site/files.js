// Files that the player downloads or picks.

import {coarsePointer} from './device.js';
import {bytesAt, giveBytes, textAt} from './memory.js';
import {byId} from './page.js';

// As in host::Pick.
const PICK_WAITING = 0;
const PICK_BYTES = 1;
const PICK_CANCELLED = 2;
const PICK_UNREADABLE = 3;

const picker = /** @type {HTMLInputElement} */ (byId('picker'));
/** @type {{outcome: number | ArrayBuffer, mostBytes: number}} */
let pick = {outcome: PICK_CANCELLED, mostBytes: 0};

picker.addEventListener('cancel', () => pick.outcome = PICK_CANCELLED);
picker.addEventListener('change', async () => {
  const asked = pick;
  const file = picker.files && picker.files[0];
  if (file) asked.outcome = await file.slice(0, asked.mostBytes).arrayBuffer().catch(() => PICK_UNREADABLE);
});

/** @type {import('./host.js').Imports} */
export const fileImports = {
  download(name, bytes) {
    const link = document.createElement('a');
    link.download = textAt(name);
    link.href = URL.createObjectURL(new Blob([bytesAt(bytes)], {type: 'application/octet-stream'}));
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  },

  pick_file(extension, mostBytes) {
    pick = {outcome: PICK_WAITING, mostBytes};
    // A phone greys out every file if it does not know the extension.
    picker.accept = coarsePointer.matches ? '' : textAt(extension);
    picker.value = '';
    picker.click();
  },

  poll_pick() {
    if (typeof pick.outcome === 'number') return pick.outcome;
    giveBytes(new Uint8Array(pick.outcome));
    pick.outcome = PICK_CANCELLED;
    return PICK_BYTES;
  },
};
