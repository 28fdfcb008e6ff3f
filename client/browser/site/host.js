// Everything that play.wasm imports. host.hpp declares and describes the game's own imports.

import {addressImports} from './address.js';
import {deviceImports} from './device.js';
import {fileImports} from './files.js';
import {glyphImports} from './glyphs.js';
import {mirrorImports} from './mirror.js';
import {qrImports} from './qr.js';
import {rendererImports} from './renderer.js';
import {socketImports} from './sockets.js';
import {soundImports} from './sound.js';
import {storageImports} from './storage.js';
import {wasiImports} from './wasi.js';

/** @typedef {Record<string, (...numbers: number[]) => number | boolean | void>} Imports */

export const allImports = {
  host: {
    ...addressImports, ...deviceImports, ...fileImports, ...glyphImports, ...mirrorImports, ...qrImports,
    ...rendererImports, ...socketImports, ...soundImports, ...storageImports,
  },
  wasi_snapshot_preview1: wasiImports,
};
