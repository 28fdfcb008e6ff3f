// What is done to the mirror's elements is done to the game's.

import {isComposing} from './keyboard.js';
import {giveText, wasm} from './memory.js';
import {elementOf, mirror, setComposing, updateText, updatingMirror} from './mirror.js';
import {isTextField} from './mirror_nodes.js';
import {listen} from './page.js';
import {cameFromPointer} from './pointers.js';

/** @param {() => void} settle */
export function startMirror(settle) {
  /**
   * @param {Event} event
   * @param {'focus' | 'blur' | 'press' | 'text' | 'submit' | 'value'} operation
   */
  const operate = ({target}, operation) => {
    const element = elementOf(target);
    if (!element || updatingMirror) return;
    const input = /** @type {HTMLInputElement} */ (target);
    giveText(element.id, operation, operation === 'text' ? input.value : '');
    wasm.operate(operation === 'value' ? input.valueAsNumber : 0);
    settle();
    updateText(input);
  };

  listen(mirror, 'click', (/** @type {MouseEvent} */ event) => {
    if (event.target instanceof HTMLButtonElement && !cameFromPointer(event)) operate(event, 'press');
  });
  listen(mirror, 'focusin', (event) => operate(event, 'focus'));
  listen(mirror, 'focusout', (/** @type {FocusEvent} */ event) => {
    if (!isTextField(event.target)) return;
    setComposing(null);
    // iOS leaves the page where it had pushed it to make room for the keyboard.
    scrollTo(0, 0);
    if (!event.relatedTarget && document.activeElement !== event.target) operate(event, 'blur');
  });

  listen(mirror, 'input', (event) => operate(event, isTextField(event.target) ? 'text' : 'value'));
  listen(mirror, 'compositionstart', (event) => setComposing(event.target));
  listen(mirror, 'compositionend', (event) => {
    setComposing(null);
    operate(event, 'text');
  });
  listen(mirror, 'keydown', (/** @type {KeyboardEvent} */ event) => {
    if (!isTextField(event.target) || event.key !== 'Enter' || isComposing(event)) return;
    event.preventDefault();
    // Android's keyboards are still composing the last word.
    setComposing(null);
    if (!event.repeat) operate(event, 'submit');
  });
}
