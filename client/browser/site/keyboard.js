// Keys, by their place and by their meaning. Their names are those of client/play/keys.cpp.

import {giveText, wasm} from './memory.js';
import {isTextField} from './mirror_nodes.js';
import {embedded, guarded, listen} from './page.js';

/** @type {Record<string, string>} */
const NAMED_OTHERWISE = {
  'Quote': 'Apostrophe', 'Backquote': 'Grave', 'IntlBackslash': 'IsoExtra', 'NumpadAdd': 'KeypadPlus',
  'NumpadSubtract': 'KeypadMinus', 'NumpadDecimal': 'KeypadPeriod', 'Control': 'LeftCtrl', 'Shift': 'LeftShift',
  'Alt': 'LeftAlt', ' ': 'Space', '-': 'Minus', '=': 'Equal', '[': 'LeftBracket', ']': 'RightBracket',
  ';': 'Semicolon', '\'': 'Apostrophe', '`': 'Grave', '\\': 'Backslash', ',': 'Comma', '.': 'Period', '/': 'Slash',
};

/** The keys that a text field has no use for. Enter is the mirror's. */
const LEAVES_TEXT_FIELD = ['Escape', 'Tab', 'ArrowUp', 'ArrowDown', 'PageUp', 'PageDown'];

/** @param {string} name An event's `code` or `key`. */
function keyName(name) {
  return NAMED_OTHERWISE[name] || name
    .replace(/^(Key|Digit|Arrow)/, '')
    .replace(/^Numpad/, 'Keypad')
    .replace(/^(Shift|Control|Alt|Bracket)(Left|Right)$/, '$2$1')
    .replace('Control', 'Ctrl');
}

/** @param {KeyboardEvent} event A keyboard on a screen may give no place. */
function placeOf(event) {
  return keyName(event.code || event.key);
}

/**
 * @param {string} code
 * @param {string} legend
 */
function noteLegend(code, legend) {
  if (!/^[!-~\u00a1-\u024f]$/.test(legend) || code.startsWith('Numpad')) return;
  const capital = legend.toUpperCase();
  giveText(keyName(code));
  wasm.key_legend((capital.length === 1 ? capital : legend).charCodeAt(0));
}

/** @param {KeyboardEvent} event An input method has this key. Safari says so only by the number. */
export function isComposing(event) {
  return event.isComposing || event.keyCode === 229;
}

/** @param {KeyboardEvent} event */
function isForGame(event) {
  // Autofill sends presses of no key.
  if (!event.key || event.metaKey || (embedded && event.key === 'Tab')) return false;
  return !isTextField(event.target) || (LEAVES_TEXT_FIELD.includes(event.key) && !isComposing(event));
}

/** @param {() => void} settle */
export function startKeyboard(settle) {
  /** @type {Set<string>} */
  const taken = new Set();
  const release = (/** @type {string} */ place, /** @type {number} */ timeStamp) => {
    giveText(place);
    wasm.key_up(timeStamp);
    return taken.delete(place);
  };

  listen(window, 'keydown', (/** @type {KeyboardEvent} */ event) => {
    // A Mac reports no releases while Command is down.
    if (event.key === 'Meta') for (const place of taken) release(place, event.timeStamp);
    if (!isForGame(event)) return;
    const typed = [...event.key].length === 1 ? event.key : '';
    if (!event.shiftKey && !event.altKey) noteLegend(event.code, typed);
    // A letter of another script means what a US keyboard has in its place.
    giveText(placeOf(event), typed > '\u036f' ? placeOf(event) : keyName(event.key));
    if (wasm.key_down(typed.codePointAt(0) || 0, event.shiftKey, event.ctrlKey, event.altKey, event.timeStamp)) {
      taken.add(placeOf(event));
      event.preventDefault();
    }
    settle();
  });

  listen(window, 'keyup', (/** @type {KeyboardEvent} */ event) => {
    // Or else Space would press the focused element a second time.
    if (event.key && release(placeOf(event), event.timeStamp)) event.preventDefault();
  });

  // Where the browser does not tell the layout, each key's legend is learnt when it is pressed.
  const {keyboard} = /** @type {{keyboard?: {getLayoutMap(): Promise<Map<string, string>>}}} */ (navigator);
  const noteLayout = guarded((/** @type {Map<string, string>} */ layout) => {
    layout.forEach((legend, code) => noteLegend(code, legend));
  });
  if (keyboard && keyboard.getLayoutMap) keyboard.getLayoutMap().then(noteLayout, () => {});
}
