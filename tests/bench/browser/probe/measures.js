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

/** @param {import('./player.js').Habits} habits */
export function measureFrames(habits) {
  const player = startPlayer(habits);
  const record = Object.assign(player, {drawnMs: /** @type {number[]} */ ([]), idleMs: /** @type {number[]} */ ([])});
  let pictures = 0;
  timeFrames((spentMs) => {
    if (player.playing) (player.pictures > pictures ? record.drawnMs : record.idleMs).push(spentMs);
    pictures = player.pictures;
  });
  return record;
}

/**
 * Reads one seat's stacks from the replay screen. The page gets a clock of its own, so that no lock is skipped.
 * @param {number} seat
 */
export function readReplay(seat) {
  const record = {stacks: /** @type {string[]} */ ([])};
  const opened = () => Boolean(document.querySelector('[data-id="replay.toggle"]'));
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
    if (opened() && fields[seat]) noteStack(record.stacks, fields[seat]);
  });
  const run = () => {
    nextFrame(run);
    for (let steps = opened() ? REPLAY_STEPS_A_FRAME : 1; steps > 0; --steps) waiting(now += REPLAY_STEP_MS);
  };
  nextFrame(run);
  return record;
}
