// The canvas's place and size, in the screen's own pixels.

import {wasm} from './memory.js';
import {canvas, guarded} from './page.js';

/** In CSS pixels. Kept, because asking for it at each move of a finger would lay the page out again. */
let canvasBox = new DOMRect();
export let view = {width: 0, height: 0, ratio: 1};

/** @param {ResizeObserverSize} [exact] In the screen's pixels, which only some browsers tell. */
export function measureView(exact) {
  canvasBox = canvas.getBoundingClientRect();
  const ratio = devicePixelRatio;
  const pixels = (/** @type {number} */ css, told = NaN) => {
    // Where the ratio is only emulated, what is told is not what is shown.
    return Math.max(Math.abs(told - css * ratio) <= 1 ? told : Math.round(css * ratio), 1);
  };
  view = {
    width: pixels(canvasBox.width, exact && exact.inlineSize),
    height: pixels(canvasBox.height, exact && exact.blockSize),
    ratio,
  };
  document.documentElement.style.setProperty('--pixel', `${1 / ratio}px`);
}

/** @param {ResizeObserverSize} [exact] */
function resizeView(exact) {
  measureView(exact);
  wasm.resize(view.width, view.height, view.ratio);
}

export function followViewport() {
  const observer = new ResizeObserver(guarded(([{devicePixelContentBoxSize: sizes}]) => resizeView(sizes && sizes[0])));
  const exact = 'devicePixelContentBoxSize' in ResizeObserverEntry.prototype;
  observer.observe(canvas, {box: exact ? 'device-pixel-content-box' : 'content-box'});
}

/** A window that moves to another screen changes its ratio with no event. */
export function checkPixelRatio() {
  if (devicePixelRatio !== view.ratio) resizeView();
}

/** @param {PointerEvent} event */
export function canvasPoint(event) {
  // A phone that is turned over moves the canvas away from its notch, without resizing it.
  if (event.type === 'pointerdown') canvasBox = canvas.getBoundingClientRect();
  return [
    (event.clientX - canvasBox.left) * view.width / canvasBox.width,
    (event.clientY - canvasBox.top) * view.height / canvasBox.height,
  ];
}
