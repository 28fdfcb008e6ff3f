// Plays by what is drawn, with keys or with a finger.

import {noteStack, watchFields} from './fields.js';
import {cornered, least, planFor} from './planner.js';
import {nextFrame} from './stopwatch.js';

/** @typedef {import('./fields.js').Field} Field */
/** @typedef {'ArrowLeft' | 'ArrowRight' | 'ArrowUp' | 'ArrowDown' | 'Space'} Move Named by its key. */
/**
 * @typedef {object} Habits
 * @property {('drop' | 'fall' | 'slide')[]} endings How the pieces end, in turn.
 * @property {number} pieceMs The least time from a piece's appearing to its drop.
 * @property {number} lockMs How long a piece rests before it locks, in this mode.
 * @property {boolean} touch
 */

const MOST_MOVES = 14;
/** A move that has changed nothing by then was blocked. */
const BLOCKED_MS = 100;
/** How long before the lock each slide comes, in turn. The last is too late. */
const SLIDE_MARGINS_MS = [150, 40, 90, 20, -20];

/** @param {Move} code */
export function pressKey(code) {
  const key = code === 'Space' ? ' ' : code;
  for (const type of ['keydown', 'keyup']) dispatchEvent(new KeyboardEvent(type, {code, key}));
}

/** @param {Move} move @param {Field} field */
function makeGesture(move, field) {
  const stage = /** @type {HTMLElement} */ (document.getElementById('stage'));
  const [across, down] = {
    ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 0], ArrowDown: [0, 1], Space: [0, 8],
  }[move];
  for (const [type, share] of Object.entries({pointerdown: 0, pointermove: 1, pointerup: 1})) {
    stage.dispatchEvent(new PointerEvent(type, {
      pointerType: 'touch',
      clientX: (field.left + field.side * (8 + across * share)) / devicePixelRatio,
      clientY: (field.bottom - field.side * (14 - down * share)) / devicePixelRatio,
    }));
  }
}

/**
 * @param {number} time
 * @returns {Generator<Move[] | undefined>}
 */
function* dropAt(time) {
  while (performance.now() < time) yield;
  // A drop is ignored just after a piece has locked by itself.
  for (;;) yield ['Space'];
}

/**
 * The moves for one piece. It yields nothing while it waits.
 * @param {() => Field} seen
 * @param {Habits} habits
 * @param {number} count Of the pieces before it.
 * @returns {Generator<Move[] | undefined>}
 */
function* movesOfPiece(seen, habits, count) {
  const appearedAt = performance.now();
  const ending = habits.endings[count % habits.endings.length];
  const plan = planFor(seen(), ending === 'slide');
  for (let moves = 0; moves < MOST_MOVES; ++moves) {
    const {ghost} = seen();
    if (String(cornered(ghost)) !== plan.shape) yield ['ArrowUp'];
    else if (least(ghost, 0) !== plan.column) yield [least(ghost, 0) < plan.column ? 'ArrowRight' : 'ArrowLeft'];
  }
  if (ending === 'drop') yield* dropAt(appearedAt + habits.pieceMs);
  const rowsLeft = ending === 'fall' ? 1 : 0;
  const height = () => seen().falling.length > 0 ? least(seen().falling, 1) - least(seen().ghost, 1) : 2;
  let landedAt = performance.now();
  while (height() > rowsLeft) {
    landedAt = performance.now();
    yield Array(height() - rowsLeft).fill('ArrowDown');
  }
  if (plan.slide === 0) return;
  const margin = SLIDE_MARGINS_MS[count % SLIDE_MARGINS_MS.length];
  while (performance.now() < landedAt + habits.lockMs - margin) yield;
  yield [plan.slide > 0 ? 'ArrowRight' : 'ArrowLeft'];
}

/** @param {Habits} habits */
export function startPlayer(habits) {
  const stacks = /** @type {string[]} */ ([]);
  const record = {stacks, unaided: 0, pauses: 0, pictures: 0, playing: false, givingUp: false};
  /** @type {Field} */
  let field;
  /** @type {Iterator<Move[] | undefined> | null} */
  let moves = null;
  let dropped = false;
  let waitUntil = 0;
  let look = '';

  watchFields(([own]) => {
    ++record.pictures;
    record.playing = Boolean(own) && own.ghost.length > 0;
    // A paused game shows an empty well.
    if (!own || (!record.playing && own.stack.every((cell) => cell === '.'))) return;
    field = own;
    const before = record.stacks.length;
    noteStack(record.stacks, own);
    if (record.stacks.length > before) {
      if (moves && !dropped) ++record.unaided;
      moves = null;
      dropped = false;
    }
    const newLook = `${record.stacks.length} ${own.ghost} ${own.falling}`;
    if (newLook !== look) waitUntil = 0;
    look = newLook;
  });

  let paused = false;
  // A game pauses by itself when the server seems to be gone.
  const resumeIfPaused = () => {
    const button = /** @type {HTMLElement | null} */ (document.querySelector('[data-id="solo.dialog.resume"]'));
    if (button && !paused) ++record.pauses;
    paused = Boolean(button);
    if (button) button.click();
  };

  const play = () => {
    nextFrame(play);
    if (!record.playing) resumeIfPaused();
    if (!field || performance.now() < waitUntil || !(record.playing || record.givingUp)) return;
    if (!moves && (record.givingUp || field.ghost.length < 4)) moves = dropAt(performance.now() + habits.pieceMs);
    moves = moves || movesOfPiece(() => field, habits, record.stacks.length);
    for (const move of moves.next().value || []) {
      waitUntil = performance.now() + BLOCKED_MS;
      dropped = dropped || move === 'Space';
      if (habits.touch) makeGesture(move, field);
      else pressKey(move);
    }
  };
  nextFrame(play);
  return record;
}
