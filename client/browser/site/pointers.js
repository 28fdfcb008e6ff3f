// The mouse, fingers and the wheel.

import {giveText, wasm} from './memory.js';
import {isTextField} from './mirror_nodes.js';
import {embedded, listen, stage} from './page.js';
import {canvasPoint} from './viewport.js';

/** How far one notch of a wheel scrolls, by WheelEvent.deltaMode: in pixels, lines and pages. */
const WHEEL_NOTCH = [100, 3, 1];

/**
 * The pointers that are down, and the number that each has in the game. The mouse's is 0.
 * @type {Map<number, number>}
 */
const fingers = new Map();
let lastFinger = 0;
let releasedAt = -Infinity;

/** @param {MouseEvent} click The game has had this click already, as a pointer's press and release. */
export function cameFromPointer(click) {
  return click.isTrusted && click.timeStamp - releasedAt < 100;
}

/**
 * @param {string} type
 * @param {PointerEvent} event
 */
function tellPointer(type, event) {
  const [x, y] = event.type === 'pointerleave' ? [-1, -1] : canvasPoint(event);
  giveText(type);
  wasm.pointer(x, y, fingers.get(event.pointerId) || 0, event.timeStamp);
}

/** @param {Event} event */
function preventOutsideTextFields(event) {
  if (!isTextField(event.target)) event.preventDefault();
}

/** @param {() => void} settle */
export function startPointers(settle) {
  listen(stage, 'pointerdown', (/** @type {PointerEvent} */ event) => {
    // A screen reader's press has no pointer, and is followed by a click.
    if (event.button !== 0 || !event.pointerType || isTextField(event.target)) return;
    if (!document.hasFocus()) stage.focus({preventScroll: true});
    fingers.set(event.pointerId, event.pointerType === 'mouse' ? 0 : ++lastFinger);
    // The element under the pointer may be gone before it is lifted.
    if (event.isTrusted) stage.setPointerCapture(event.pointerId);
    tellPointer(event.type, event);
    settle();
  });

  listen(stage, 'pointermove', (/** @type {PointerEvent} */ event) => {
    if (event.pointerType !== 'mouse' && !fingers.has(event.pointerId)) return;
    // A browser joins the moves of one frame, and a flick is told by their speed.
    const moves = fingers.get(event.pointerId) && event.getCoalescedEvents ? event.getCoalescedEvents() : [];
    for (const move of moves.length > 0 ? moves : [event]) tellPointer(event.type, move);
  });

  for (const type of ['pointerup', 'pointercancel']) {
    listen(stage, type, (/** @type {PointerEvent} */ event) => {
      if (!fingers.has(event.pointerId)) return;
      tellPointer(type, event);
      fingers.delete(event.pointerId);
      releasedAt = event.timeStamp;
      settle();
    });
  }

  listen(stage, 'pointerleave', (/** @type {PointerEvent} */ event) => {
    if (event.pointerType === 'mouse') tellPointer('pointermove', event);
  });

  // The game moves the focus itself.
  listen(stage, 'mousedown', preventOutsideTextFields);
  // A frame is scrolled and zoomed with the page around it.
  if (embedded) return;

  listen(stage, 'wheel', (/** @type {WheelEvent} */ event) => {
    if (event.ctrlKey || event.deltaY === 0) return;
    event.preventDefault();
    wasm.wheel(-event.deltaY / WHEEL_NOTCH[event.deltaMode], event.timeStamp);
  });
  // iOS zooms, and shows its magnifier, whatever the styles say.
  for (const type of ['touchstart', 'touchend', 'gesturestart', 'contextmenu']) {
    listen(document.body, type, preventOutsideTextFields);
  }
}
