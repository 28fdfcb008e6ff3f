// Building elements, and bringing the page in line with them. Text is only ever set as text.

/** @typedef {Node | string | false | null | undefined} Child Anything falsy is left out. */

const SVG_TAGS = ['svg', 'path'];

/**
 * @param {string} kind A tag and its classes, such as `a.button.quiet`.
 * @param {Record<string, string | number | boolean>} attributes False leaves one out.
 * @param {...Child} children
 */
export function element(kind, attributes = {}, ...children) {
  const [tag, ...classes] = kind.split('.');
  const made = SVG_TAGS.includes(tag) ?
    document.createElementNS('http://www.w3.org/2000/svg', tag) : document.createElement(tag);
  made.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) made.setAttribute(name, String(value));
  }
  for (const child of children) {
    if (child) made.append(child);
  }
  return made;
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {Element} old
 * @param {Element} wanted
 */
function copyAttributes(old, wanted) {
  for (const name of old.getAttributeNames()) {
    if (!wanted.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const {name, value} of wanted.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

/**
 * @param {Node} parent
 * @param {Node} model
 */
function copyChildren(parent, model) {
  const children = [...model.childNodes];
  children.forEach((wanted, index) => {
    const old = parent.childNodes[index];
    if (!old) {
      parent.appendChild(wanted);
    } else if (old.nodeName !== wanted.nodeName) {
      old.replaceWith(wanted);
    } else if (old instanceof Element && wanted instanceof Element) {
      copyAttributes(old, wanted);
      copyChildren(old, wanted);
    } else if (old.nodeValue !== wanted.nodeValue) {
      old.nodeValue = wanted.nodeValue;
    }
  });
  while (parent.childNodes.length > children.length) parent.childNodes[children.length].remove();
}

/**
 * Changes only what differs, so that a selection or a click survives an update. The keyboard's focus follows
 * its `data-key` to wherever that has moved.
 * @param {HTMLElement} region
 * @param {...Child} children
 */
export function show(region, ...children) {
  const active = document.activeElement;
  const key = active instanceof HTMLElement && region.contains(active) ? active.dataset.key : undefined;
  copyChildren(region, element('div', {}, ...children));
  const moved = key ? region.querySelector(`[data-key="${CSS.escape(key)}"]`) : null;
  if (moved instanceof HTMLElement && moved !== document.activeElement) moved.focus({preventScroll: true});
}

/**
 * A browser may forbid storage, and then what was to be kept lasts only for this visit.
 * @param {() => string | null | void} use
 */
export function withStorage(use) {
  try {
    return use() || null;
  } catch (error) {
    return null;
  }
}
