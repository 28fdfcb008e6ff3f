// What the benchmark starts before a page's own scripts. Each returns a record that it goes on filling.

import {noteStack, watchFields} from './fields.js';
import {least} from './planner.js';
import {pressKey, startPlayer} from './player.js';
import {nextFrame, timeFrames} from './stopwatch.js';

/** The replay screen draws no more often than this. */
const REPLAY_STEP_MS = 32;
const REPLAY_STEPS_A_FRAME = 40;

/** Times are from the start of the navigation, and end at the frame after the one that drew the thing. */
export function measureLoading() {
  const record = {askedMs: 0, movedMs: 0};
  let firstColumn = NaN;
  let moved = false;
  watchFields(([field]) => {
    if (!field || field.ghost.length === 0) return;
    if (isNaN(firstColumn)) firstColumn = least(field.ghost, 0);
    moved = least(field.ghost, 0) < firstColumn;
  });
  const look = () => {
    if (moved) record.movedMs = performance.now();
    else if (document.querySelector('[data-id="ask_name.name"]')) record.askedMs = performance.now();
    else nextFrame(look);
    if (!moved && !isNaN(firstColumn)) pressKey('ArrowLeft');
  };
  nextFrame(look);
  return record;
}

/**
 * The game builds its pictures for this pixel ratio, but they are drawn into few pixels. A software GPU that filled
 * them all would take the cores from the game, and allow only a few frames a second.
 * @param {number} ratio
 */
function pretendPixelRatio(ratio) {
  Object.assign(window, {devicePixelRatio: ratio});
  for (const side of ['width', 'height']) {
    const {get, set} = /** @type {{get: Function, set: Function}} */ (
      Object.getOwnPropertyDescriptor(HTMLCanvasElement.prototype, side));
    let told = 0;
    Object.defineProperty(HTMLCanvasElement.prototype, side, {
      get() {
        return this.id === 'canvas' ? told : get.call(this);
      },
      set(pixels) {
        if (this.id === 'canvas') told = pixels;
        set.call(this, this.id === 'canvas' ? pixels / ratio / 2 : pixels);
      },
    });
  }
}

/** @param {import('./player.js').Habits & {pixelRatio: number}} habits */
export function measureFrames(habits) {
  pretendPixelRatio(habits.pixelRatio);
  const player = startPlayer(habits);
  const record = Object.assign(player, {drawnMs: /** @type {number[]} */ ([]), idleMs: /** @type {number[]} */ ([])});
  let pictures = 0;
  timeFrames((spentMs) => {
    if (player.playing) (player.pictures > pictures ? record.drawnMs : record.idleMs).push(spentMs);
    pictures = player.pictures;
  });
  return record;
}

/** @param {import('./player.js').Habits} habits */
export function measureLocks(habits) {
  pretendPixelRatio(1);
  return startPlayer(habits);
}

/**
 * Reads one seat's stacks from the replay screen. The page gets a clock of its own, so that no lock is skipped.
 * @param {number} seat
 */
export function readReplay(seat) {
  const record = {stacks: /** @type {string[]} */ ([])};
  const opened = () => Boolean(document.querySelector('[data-id="replay.toggle"]'));
  pretendPixelRatio(1);
  // A screen that is fading in has other colours, and could not be read.
  const {matchMedia} = window;
  window.matchMedia = (query) => matchMedia.call(window, query.includes('reduced-motion') ? 'all' : query);
  let now = 0;
  /** @type {FrameRequestCallback} */
  let waiting = () => {};
  performance.now = () => now;
  window.requestAnimationFrame = (callback) => {
    waiting = callback;
    return 0;
  };
  WebGLRenderingContext.prototype.drawArrays = WebGLRenderingContext.prototype.clear = () => {};
  watchFields((fields) => {
    // The page's elements follow its picture with a delay, so the replay's start is found by its empty field.
    if (!fields[seat] || (record.stacks.length === 0 && fields[seat].stack.some((cell) => cell !== '.'))) return;
    noteStack(record.stacks, fields[seat]);
  });
  const run = () => {
    nextFrame(run);
    for (let steps = opened() ? REPLAY_STEPS_A_FRAME : 1; steps > 0; --steps) waiting(now += REPLAY_STEP_MS);
  };
  nextFrame(run);
  return record;
}
