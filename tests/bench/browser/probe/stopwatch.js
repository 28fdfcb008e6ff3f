// Times every callback that the page gives to the browser, and adds them up for each frame.

/** The browser's own, so that the probe's frames are not timed. */
export const nextFrame = requestAnimationFrame.bind(window);

let spentMs = 0;
let timing = false;

/** @param {() => void} work The probe's own. */
export function untimed(work) {
  const start = performance.now();
  work();
  if (timing) spentMs -= performance.now() - start;
}

/** @param {Function} callback */
function timed(callback) {
  /** @type {(this: unknown, ...values: unknown[]) => unknown} */
  return function(...values) {
    if (timing) return callback.apply(this, values);
    timing = true;
    const start = performance.now();
    const result = callback.apply(this, values);
    spentMs += performance.now() - start;
    timing = false;
    return result;
  };
}

function timeListeners() {
  const {addEventListener, removeEventListener} = EventTarget.prototype;
  const wrappers = new WeakMap();
  const wrapperOf = (/** @type {Function} */ listener) => {
    if (!wrappers.has(listener)) wrappers.set(listener, timed(listener));
    return wrappers.get(listener);
  };
  for (const method of [addEventListener, removeEventListener]) {
    /** @type {(this: EventTarget | undefined, type: string, listener: Function, options: boolean) => void} */
    const wrapped = function(type, listener, options) {
      method.call(this || window, type, wrapperOf(listener), options);
    };
    Object.assign(EventTarget.prototype, {[method.name]: wrapped});
  }
  for (const name of ['onopen', 'onmessage', 'onclose']) {
    const {set} = /** @type {{set: Function}} */ (Object.getOwnPropertyDescriptor(WebSocket.prototype, name));
    Object.defineProperty(WebSocket.prototype, name, {
      set(listener) {
        set.call(this, listener && timed(listener));
      },
    });
  }
}

/** @param {(spentMs: number) => void} listener Gets the work of each frame, and of the events before it. */
export function timeFrames(listener) {
  timeListeners();
  for (const timer of [setTimeout, setInterval]) {
    const wrapped = (/** @type {Function} */ callback, /** @type {number} */ delay) => timer(timed(callback), delay);
    Object.assign(window, {[timer.name]: wrapped});
  }
  // The styles and layout that the mirror's changes need would otherwise be done after the callback.
  const layOut = timed(() => document.body.offsetWidth);
  window.requestAnimationFrame = (callback) => nextFrame((time) => {
    timed(callback)(time);
    layOut();
    listener(spentMs);
    spentMs = 0;
  });
}
