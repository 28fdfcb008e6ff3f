// Fetches and compiles play.wasm, and shows how far that has come.

import {byId} from './page.js';

/** About how much larger the module is than its compressed form, whose length is the only one that is sent. */
const COMPRESSION_RATIO = 3;

/** @param {Response} response */
async function showProgress(response) {
  const bar = /** @type {HTMLProgressElement} */ (byId('progress'));
  const sent = Number(response.headers.get('Content-Length'));
  if (!response.body || !sent) return;
  const expected = sent * (response.headers.has('Content-Encoding') ? COMPRESSION_RATIO : 1);
  const reader = response.body.getReader();
  let arrived = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    arrived += part.value.length;
    bar.value = Math.min(arrived / expected, 1);
  }
}

export async function downloadModule() {
  const response = await fetch('play.wasm');
  if (!response.ok) throw new Error(`play.wasm: HTTP ${response.status}`);
  // A broken download is reported by the other reader.
  showProgress(response.clone()).catch(() => {});
  return WebAssembly.compileStreaming(response);
}
