// The little of WASI that the C and C++ libraries ask for. There are no files and no environment.

import {integersAt, memoryAt, textAt, wasm} from './memory.js';

const WASI_BAD_DESCRIPTOR = 8;
const WASI_NOT_SUPPORTED = 52;

/**
 * @param {number} countAt
 * @param {number} sizeAt
 */
function noStrings(countAt, sizeAt) {
  integersAt(countAt, 1)[0] = integersAt(sizeAt, 1)[0] = 0;
  return 0;
}

/** @type {Record<string, (...numbers: number[]) => number>} */
const WASI_FUNCTIONS = {
  environ_sizes_get: noStrings,
  environ_get: () => 0,
  fd_prestat_get: () => WASI_BAD_DESCRIPTOR,
  // Only a library's last words before it aborts are ever written.
  fd_write(_descriptor, vectors, count, writtenAt) {
    let written = 0;
    for (let vector = vectors; vector < vectors + 8 * count; vector += 8) {
      console.error(textAt(vector));
      written += integersAt(vector, 2)[1];
    }
    integersAt(writtenAt, 1)[0] = written;
    return 0;
  },
  clock_time_get(_clock, _precision, timeAt) {
    const nanoseconds = performance.now() * 1e6;
    new Uint32Array(wasm.memory.buffer, timeAt, 2).set([nanoseconds % 2 ** 32, nanoseconds / 2 ** 32]);
    return 0;
  },
  random_get(address, size) {
    crypto.getRandomValues(memoryAt(address, size));
    return 0;
  },
  proc_exit(status) {
    throw new Error(`exit status ${status}`);
  },
};

export const wasiImports = new Proxy(WASI_FUNCTIONS, {
  get: (known, name) => known[String(name)] || (() => WASI_NOT_SUPPORTED),
});
