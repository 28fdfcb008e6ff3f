// Sound by Web Audio, which a browser allows only after the player has pressed something.

import {wasm} from './memory.js';

/** That of the game's samples. At any other, each part of the music would be resampled alone, and click. */
const SAMPLE_RATE = 44100;
/** How many seconds of music are kept ready, to last through a slow frame. */
const MUSIC_AHEAD = 0.4;

/** @type {AudioContext | null} */
let audio = null;
/** @type {Map<number, AudioBuffer>} */
const sounds = new Map();
/** @type {GainNode | null} The volume of the music that has been queued without a gap. */
let musicFader = null;
/** Where that music ends, in samples on the context's clock. */
let musicEnd = 0;

/** Also after a call or a locked screen has interrupted it. */
function unlockSound() {
  if (!audio && window.AudioContext) audio = new AudioContext({sampleRate: SAMPLE_RATE});
  if (audio && audio.state !== 'running') audio.resume().catch(() => {});
}

export function startSound() {
  for (const type of ['keydown', 'pointerup', 'touchend', 'click']) addEventListener(type, unlockSound, true);
}

/** @param {AudioContext} context @param {number} samplesAt @param {number} count @param {number} rate */
function bufferOf(context, samplesAt, count, rate) {
  const buffer = context.createBuffer(1, count, rate);
  const channel = buffer.getChannelData(0);
  const samples = new Int16Array(wasm.memory.buffer, samplesAt, count);
  for (let index = 0; index < count; ++index) channel[index] = samples[index] / 32768;
  return buffer;
}

/** @param {AudioContext} context @param {AudioBuffer} buffer @param {AudioNode} output */
function playBuffer(context, buffer, output, when = 0) {
  const source = context.createBufferSource();
  source.buffer = buffer;
  source.connect(output);
  source.start(when);
}

/** @param {AudioContext} context @param {number} gain */
function faderAt(context, gain) {
  const fader = context.createGain();
  fader.gain.value = gain;
  fader.connect(context.destination);
  return fader;
}

/** @type {import('./host.js').Imports} */
export const soundImports = {
  play_sound(id, samplesAt, count, rate, gain) {
    // A suspended context would play everything at once when it resumed.
    if (!audio || audio.state !== 'running') return;
    const buffer = sounds.get(id) || bufferOf(audio, samplesAt, count, rate);
    sounds.set(id, buffer);
    playBuffer(audio, buffer, faderAt(audio, gain));
  },

  music_wanted() {
    if (!audio || audio.state !== 'running') return false;
    if (!document.hidden) return musicEnd / SAMPLE_RATE < audio.currentTime + MUSIC_AHEAD;
    // A hidden page has too few frames for the game to fade it out.
    if (musicFader) musicFader.gain.setTargetAtTime(0, audio.currentTime, 0.03);
    musicFader = null;
    return false;
  },

  queue_music(samplesAt, count, rate) {
    if (!audio) return;
    if (!musicFader || musicEnd / SAMPLE_RATE < audio.currentTime) {
      musicEnd = Math.ceil((audio.currentTime + 0.1) * SAMPLE_RATE);
      musicFader = faderAt(audio, 0);
      musicFader.gain.setTargetAtTime(1, musicEnd / SAMPLE_RATE, 0.03);
    }
    playBuffer(audio, bufferOf(audio, samplesAt, count, rate), musicFader, musicEnd / SAMPLE_RATE);
    musicEnd += count;
  },
};
