// Loads the game, and gives it its frames.

import {followHistory, giveLink, takeLink} from './address.js';
import {startDevice} from './device.js';
import {downloadModule} from './download.js';
import {readGamepads, startGamepads} from './gamepad.js';
import {allImports} from './host.js';
import {startKeyboard} from './keyboard.js';
import {giveText, useInstance, wasm} from './memory.js';
import {updateMirror} from './mirror.js';
import {startMirror} from './mirror_events.js';
import {canvas, embedded, fail, guarded, listen, stage} from './page.js';
import {startPointers} from './pointers.js';
import {startRenderer} from './renderer.js';
import {dropSockets, socketActivity} from './sockets.js';
import {startSound} from './sound.js';
import {downloadFirstTranslations} from './translations.js';
import {checkPixelRatio, followViewport, measureView, view} from './viewport.js';

/** A page that is hidden or scrolled away gets no frames, and is kept going at about this interval. */
const UNSEEN_STEP_MS = 250;
/** A browser that has not given the graphics back after so many frames is not going to. */
const MOST_FRAMES_WITHOUT_GRAPHICS = 600;

let steppedAt = 0;
let stepTimer = 0;
/** @type {number | null} */
let framesWithoutGraphics = null;

function step() {
  steppedAt = performance.now();
  wasm.frame();
  updateMirror();
}

/** Call it after each thing that the player does. */
function settleGame() {
  wasm.settle();
  updateMirror();
}

const animate = guarded(() => {
  requestAnimationFrame(animate);
  if (framesWithoutGraphics !== null && ++framesWithoutGraphics > MOST_FRAMES_WITHOUT_GRAPHICS) fail('webgl');
  checkPixelRatio();
  readGamepads();
  step();
});

const stepIfUnseen = guarded(() => {
  stepTimer = 0;
  if (performance.now() - steppedAt >= UNSEEN_STEP_MS / 2) step();
});

/** Losing the focus pauses a game. The pause is sent at once, since no frame may follow. */
function tellFocus() {
  wasm.focus(!document.hidden && document.hasFocus());
  step();
}

function followPageLife() {
  for (const type of ['focus', 'blur']) listen(window, type, tellFocus);
  listen(document, 'visibilitychange', () => {
    tellFocus();
    if (!document.hidden) wasm.reconnect();
  });
  for (const type of ['online', 'pageshow']) listen(window, type, () => wasm.reconnect());
  // A page with an open socket is not kept for Back, and a page that has stopped must not hold on to its game.
  for (const type of ['pagehide', 'tenwide-failure']) addEventListener(type, dropSockets);

  setInterval(stepIfUnseen, 2 * UNSEEN_STEP_MS);
  // A long-hidden page's intervals slow to once a minute, but not a timer that a message has set.
  socketActivity.addEventListener('change', () => stepTimer = stepTimer || setTimeout(stepIfUnseen, UNSEEN_STEP_MS));

  listen(canvas, 'webglcontextlost', (event) => {
    event.preventDefault();
    framesWithoutGraphics = 0;
    wasm.focus(false);
  });
  listen(canvas, 'webglcontextrestored', () => {
    if (startRenderer()) framesWithoutGraphics = null;
    wasm.atlas_lost();
    tellFocus();
  });
}

/** @param {string} link */
function startGame(link) {
  measureView();
  giveLink(link);
  giveText(navigator.languages.join());
  wasm.start(view.width, view.height, view.ratio, matchMedia('(prefers-reduced-motion: reduce)').matches);
  document.body.className = embedded ? 'running embedded' : 'running';

  followViewport();
  followPageLife();
  startDevice();
  startGamepads();
  if (!embedded) startSound();
  for (const start of [startKeyboard, startPointers, startMirror, followHistory]) start(settleGame);
  if (document.hidden) tellFocus();
  animate();
}

async function load() {
  if (!window.WebAssembly) return;
  if (getComputedStyle(stage).position !== 'fixed') return fail('download', 'play.css');
  if (!window.ResizeObserver || !WebAssembly.compileStreaming) return fail('old');
  if (!startRenderer()) return fail('webgl');
  /** @type {WebAssembly.Module} */
  let compiled;
  /** @type {(() => void)[]} */
  let translations;
  try {
    [compiled, translations] = await Promise.all([downloadModule(), downloadFirstTranslations()]);
  } catch (error) {
    return fail(error instanceof WebAssembly.CompileError ? 'old' : 'download', error);
  }
  useInstance(await WebAssembly.instantiate(compiled, allImports));
  wasm._initialize();
  for (const give of translations) give();
  // Not before, since a reload during the download would lose an invitation.
  startGame(takeLink());
}

load().catch((error) => fail('crash', error));
