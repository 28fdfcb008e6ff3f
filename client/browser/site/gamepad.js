// Gamepads, which have no events and so are read in each frame.

import {giveText, wasm} from './memory.js';

/** The buttons of the standard mapping, by the names that the window gives to those of an Xbox pad. */
const STANDARD_BUTTONS = [
  'PadA', 'PadB', 'PadX', 'PadY', 'PadLeftBumper', 'PadRightBumper', 'Pad11', 'Pad12', 'PadBack', 'PadStart',
  'Pad9', 'Pad10', 'PadUp', 'PadDown', 'PadLeft', 'PadRight', 'Pad8',
];
/** A pad that the browser does not know is taken as the window takes it. */
const OTHER_BUTTONS = [...STANDARD_BUTTONS.slice(0, 6), 'PadBack', 'PadStart'];
const STICK_ENDS = [['StickLeft', 'StickRight'], ['StickUp', 'StickDown']];

/** @type {Set<string>} */
let padControlsDown = new Set();
let padSeen = false;

/** @param {Gamepad} pad */
function controlsDownOn(pad) {
  const names = pad.mapping === 'standard' ? STANDARD_BUTTONS : OTHER_BUTTONS;
  const buttons = pad.buttons.flatMap((button, index) => button.pressed ? [names[index] || `Pad${index}`] : []);
  const stick = STICK_ENDS.flatMap((ends, axis) => {
    const end = ends[pad.axes[axis] < 0 ? 0 : 1];
    // A stick lets go nearer its centre than it takes hold, so that it does not chatter.
    return Math.abs(pad.axes[axis]) > (padControlsDown.has(end) ? 0.4 : 0.6) ? [end] : [];
  });
  return buttons.concat(stick);
}

export function startGamepads() {
  addEventListener('gamepadconnected', () => padSeen = true);
}

/** A pad that is unplugged has nothing down. */
export function readGamepads() {
  if (!padSeen) return;
  const before = padControlsDown;
  padControlsDown = new Set([...navigator.getGamepads()].flatMap((pad) => pad ? controlsDownOn(pad) : []));
  for (const name of new Set([...before, ...padControlsDown])) {
    if (before.has(name) === padControlsDown.has(name)) continue;
    giveText(name);
    wasm.pad_control(padControlsDown.has(name));
  }
}
