// Sound by Web Audio, which a browser allows only after the player has pressed something.

import {wasm} from './memory.js';

/** @type {AudioContext | null} */
let audio = null;
/** @type {Map<number, AudioBuffer>} */
const sounds = new Map();

/** Also after a call or a locked screen has interrupted it. */
function unlockSound() {
  if (!audio && window.AudioContext) audio = new AudioContext();
  if (audio && audio.state !== 'running') audio.resume().catch(() => {});
}

export function startSound() {
  for (const type of ['keydown', 'pointerup', 'touchend', 'click']) addEventListener(type, unlockSound, true);
}

/** @type {import('./host.js').Imports} */
export const soundImports = {
  play_sound(id, samplesAt, count, rate, gain) {
    // A suspended context would play everything at once when it resumed.
    if (!audio || audio.state !== 'running') return;
    let buffer = sounds.get(id);
    if (!buffer) {
      buffer = audio.createBuffer(1, count, rate);
      const channel = buffer.getChannelData(0);
      const samples = new Int16Array(wasm.memory.buffer, samplesAt, count);
      for (let index = 0; index < count; ++index) channel[index] = samples[index] / 32768;
      sounds.set(id, buffer);
    }
    const source = audio.createBufferSource();
    const volume = audio.createGain();
    source.buffer = buffer;
    volume.gain.value = gain;
    source.connect(volume).connect(audio.destination);
    source.start();
  },
};
