// Mirrors the game's widgets and text as labelled elements over the canvas. Only text fields are seen.

import {integersAt, textAt} from './memory.js';
import {createNode, isTextField, updateNode} from './mirror_nodes.js';
import {byId, embedded, stage} from './page.js';

/** @typedef {import('./mirror_nodes.js').GameElement} GameElement */

// In the order of host::MirroredElement.
const ELEMENT_TEXTS = ['id', 'role', 'parent', 'label', 'value', 'placeholder', 'textKind'];
const ELEMENT_NUMBERS = ['x', 'y', 'width', 'height', 'inView', 'enabled', 'focusable', 'focused', 'checked',
  'editing', 'number', 'least', 'most', 'step'];

export const mirror = byId('mirror');

/** @type {Map<string, {node: HTMLElement, element: GameElement}>} In reading order. */
let mirrored = new Map();

// Changing the document fires events, so changes wait here until the game's call has returned.
/** @type {GameElement[]} */
const changedElements = [];
/** @type {string[] | null} */
let newOrder = null;

/** The events that fire now are caused by the mirror, and not by the player. */
export let updatingMirror = false;
/** @type {EventTarget | null} */
let composingIn = null;

/** @param {EventTarget | null} field The one in which an input method has unfinished text. */
export function setComposing(field) {
  composingIn = field;
}

/** @param {EventTarget | null} node */
export function elementOf(node) {
  const found = node instanceof HTMLElement && mirrored.get(node.dataset.id || '');
  return found ? found.element : null;
}

/** @param {HTMLElement} node Shows the text that the game has, which may be cleaned or cut. */
export function updateText(node) {
  const element = elementOf(node);
  if (!element || !isTextField(node) || node === composingIn || node.value === element.value) return;
  const caret = (node.selectionEnd || 0) + element.value.length - node.value.length;
  node.value = element.value;
  if (node === document.activeElement) node.setSelectionRange(Math.max(caret, 0), Math.max(caret, 0));
}

/** @param {GameElement} element */
function updateElement(element) {
  let known = mirrored.get(element.id);
  if (known && known.element.role !== element.role) {
    known.node.remove();
    known = undefined;
  }
  if (element.role === 'status' && (!known || known.element.label !== element.label)) {
    byId('announcer').textContent = element.label;
  }
  const node = known ? known.node : createNode(element);
  mirrored.set(element.id, {node, element});
  updateNode(node, element);
  updateText(node);
}

/**
 * Moves only the nodes that are out of place, and never the focused one, whose keyboard would close.
 * @param {string[]} ids
 */
function arrange(ids) {
  const before = mirrored;
  mirrored = new Map();
  for (const id of ids) mirrored.set(id, /** @type {{node: HTMLElement, element: GameElement}} */ (before.get(id)));
  for (const [id, {node}] of before) if (!mirrored.has(id)) node.remove();

  /** @type {Map<HTMLElement, HTMLElement>} */
  const lastChild = new Map();
  for (const {node, element} of mirrored.values()) {
    const holder = (mirrored.get(element.parent) || {node: mirror}).node;
    const previous = lastChild.get(holder);
    const next = previous ? previous.nextSibling : holder.firstChild;
    const stays = node === next || (node.parentNode === holder && node.contains(document.activeElement));
    if (!stays) holder.insertBefore(node, next);
    lastChild.set(holder, node);
  }
}

/** @type {HTMLElement | null} */
let lastFocused = null;

/** The focus is moved only when the game's moves, so that a screen reader can explore in peace. */
function updateFocus() {
  let wanted = stage;
  for (const {node, element} of mirrored.values()) {
    if (element.role === 'textbox' ? element.editing : element.focused) wanted = node;
  }
  const active = document.activeElement;
  const strayed = active === document.body || (isTextField(active) && active !== wanted);
  if ((wanted !== lastFocused || strayed) && (!embedded || document.hasFocus())) wanted.focus({preventScroll: true});
  lastFocused = wanted;
}

export function updateMirror() {
  if (changedElements.length === 0 && !newOrder) return;
  updatingMirror = true;
  changedElements.splice(0).forEach(updateElement);
  if (newOrder) arrange(newOrder);
  newOrder = null;
  updateFocus();
  updatingMirror = false;
}

/** @type {import('./host.js').Imports} */
export const mirrorImports = {
  mirror_element(address) {
    const numbers = integersAt(address + 8 * ELEMENT_TEXTS.length, ELEMENT_NUMBERS.length);
    changedElements.push(Object.fromEntries([
      ...ELEMENT_TEXTS.map((name, index) => [name, textAt(address + 8 * index)]),
      ...ELEMENT_NUMBERS.map((name, index) => [name, numbers[index]]),
    ]));
  },

  mirror_order(ids) {
    newOrder = textAt(ids).split('\n').slice(0, -1);
  },
};
