// QR codes. Their library is fetched when the first one is shown, so most visits never download it.

import {giveText, textAt} from './memory.js';

/**
 * @typedef {object} QrSymbol
 * @property {(text: string) => void} addData
 * @property {() => void} make
 * @property {() => number} getModuleCount
 * @property {(row: number, column: number) => boolean} isDark
 */

const QR_RETRY_MS = 5000;
let qrLibraryAskedFor = false;
/** The game asks in every frame. */
let lastQr = {link: '', modules: ''};

function fetchQrLibrary() {
  if (qrLibraryAskedFor) return;
  qrLibraryAskedFor = true;
  const script = document.createElement('script');
  script.src = 'play-qr.js';
  script.onerror = () => setTimeout(() => qrLibraryAskedFor = false, QR_RETRY_MS);
  document.head.append(script);
}

/** @type {import('./host.js').Imports} */
export const qrImports = {
  qr_code(address) {
    const link = textAt(address);
    /** @type {((version: number, correction: string) => QrSymbol) | undefined} */
    const library = Reflect.get(window, 'qrcode');
    if (!library) {
      fetchQrLibrary();
    } else if (link !== lastQr.link) {
      const symbol = library(0, 'L');
      symbol.addData(link);
      symbol.make();
      const indices = [...Array(symbol.getModuleCount()).keys()];
      lastQr = {link, modules: indices.flatMap((y) => indices.map((x) => Number(symbol.isDark(y, x)))).join('')};
    }
    giveText(lastQr.modules);
    return Math.sqrt(lastQr.modules.length);
  },
};
