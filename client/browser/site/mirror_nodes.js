// The DOM element that stands for each kind of the game's elements.

/**
 * A ui::Element. Its flags are 0 or 1, and its bounds are in the canvas's pixels.
 * @typedef {Record<'id' | 'role' | 'parent' | 'label' | 'value' | 'placeholder' | 'textKind', string> &
 *   Record<'x' | 'y' | 'width' | 'height' | 'inView' | 'enabled' | 'focusable' | 'focused' | 'checked' | 'editing' |
 *   'number' | 'least' | 'most' | 'step', number>} GameElement
 */

/** @type {Record<string, string>} */
const TAG_OF_ROLE = {
  button: 'button', switch: 'button', radio: 'button', slider: 'input', textbox: 'input', heading: 'h1',
  radiogroup: 'div', dialog: 'div', text: 'p', status: 'p',
};

/**
 * @param {EventTarget | null} target
 * @returns {target is HTMLInputElement}
 */
export function isTextField(target) {
  return target instanceof HTMLInputElement && target.type === 'text';
}

/**
 * @param {HTMLElement} node
 * @param {Record<string, string | number | boolean>} attributes
 */
function setAttributes(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (node.getAttribute(name) !== String(value)) node.setAttribute(name, String(value));
  }
}

/** @param {GameElement} element */
export function createNode({id, role, textKind}) {
  const node = document.createElement(TAG_OF_ROLE[role]);
  node.dataset.id = id;
  if (['switch', 'radio', 'radiogroup', 'dialog'].includes(role)) setAttributes(node, {role});
  if (role === 'slider') setAttributes(node, {type: 'range'});
  if (role === 'textbox') {
    const prose = textKind === 'chat';
    setAttributes(node, {
      type: 'text',
      dir: 'auto',
      autocomplete: 'off',
      autocorrect: prose ? 'on' : 'off',
      autocapitalize: {chat: 'sentences', name: 'words', code: 'characters'}[textKind] || 'off',
      spellcheck: prose,
      enterkeyhint: prose ? 'send' : 'go',
    });
  }
  return node;
}

/**
 * Brings all but a text field's text up to date.
 * @param {HTMLElement} node
 * @param {GameElement} element
 */
export function updateNode(node, element) {
  const {role, label, value} = element;
  for (const name of /** @type {const} */ (['x', 'y', 'width', 'height'])) {
    node.style.setProperty(`--${name}`, String(element[name]));
  }
  node.classList.toggle('away', !element.inView);
  if (['INPUT', 'DIV'].includes(node.tagName)) {
    setAttributes(node, {'aria-label': label});
  } else if (node.textContent !== label) {
    // A text node that is kept needs no new box.
    (node.firstChild || node).textContent = label;
  }
  if (node.tagName === 'P' || node.tagName === 'H1') return;

  setAttributes(node, {'tabindex': element.focusable ? 0 : -1, 'aria-disabled': !element.enabled});
  if (role === 'switch' || role === 'radio') setAttributes(node, {'aria-checked': Boolean(element.checked)});
  if (role === 'textbox') setAttributes(node, {placeholder: element.placeholder});
  if (role === 'slider') {
    setAttributes(node, {'min': element.least, 'max': element.most, 'step': element.step, 'aria-valuetext': value});
    /** @type {HTMLInputElement} */ (node).valueAsNumber = element.number;
  }
}
