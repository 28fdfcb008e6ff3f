// Strings and bytes on their way into and out of the game's memory.

/**
 * The functions of exports.cpp. Their strings are given beforehand, by `giveText` or `giveBytes`.
 * @typedef {{memory: WebAssembly.Memory} & Record<string, (...numbers: (number | boolean)[]) => number>} Exports
 */

const utf8Encoder = new TextEncoder();
const utf8Decoder = new TextDecoder();

/** @type {Exports} */
export let wasm;

/** @param {WebAssembly.Instance} instance */
export function useInstance(instance) {
  wasm = /** @type {Exports} */ (instance.exports);
}

/**
 * A view that lasts until the game's memory next grows.
 * @param {number} address
 * @param {number} size
 */
export function memoryAt(address, size) {
  return new Uint8Array(wasm.memory.buffer, address, size);
}

/**
 * @param {number} address
 * @param {number} count
 */
export function integersAt(address, count) {
  return new Int32Array(wasm.memory.buffer, address, count);
}

/** @param {number} address Of a host::Bytes. */
export function bytesAt(address) {
  const [data, size] = integersAt(address, 2);
  return memoryAt(data, size);
}

/** @param {number} address Of a host::Bytes. */
export function textAt(address) {
  return utf8Decoder.decode(bytesAt(address));
}

/**
 * Leaves bytes for host::take_string.
 * @param {Uint8Array} bytes
 */
export function giveBytes(bytes) {
  memoryAt(wasm.add_string(bytes.length), bytes.length).set(bytes);
}

/** @param {...string} texts */
export function giveText(...texts) {
  for (const text of texts) giveBytes(utf8Encoder.encode(text));
}
