// Reads the fields out of the triangles that the game gives to WebGL, as field_view.cpp draws them.

import {untimed} from './stopwatch.js';

/** @typedef {[number, number]} Cell From the left wall, and up from the floor. */
/**
 * @typedef {object} Field
 * @property {number} left In the canvas's pixels, as are the next two.
 * @property {number} bottom
 * @property {number} side Of a cell.
 * @property {string[]} stack A letter or a dot for each cell, from the floor up.
 * @property {Cell[]} ghost
 * @property {Cell[]} falling
 */

export const COLUMNS = 10;
export const ROWS = 20;
const VERTEX_WORDS = 5;
const WELL = [0x08, 0x0B, 0x17];
const GHOST_ALPHA = 191;
const TILES = {
  I: [0xFF, 0x7A, 0x59], O: [0x5C, 0xC8, 0xFF], T: [0xFF, 0xCF, 0x56], J: [0x3F, 0xD6, 0xA8],
  L: [0xF2, 0x69, 0x9F], Z: [0x9B, 0x85, 0xFF], S: [0xB5, 0xE0, 0x5A], G: [0x5F, 0x6A, 0x8C],
};

/** @param {number[]} rgb */
function packed([red, green, blue], alpha = 255) {
  return red | green << 8 | blue << 16 | alpha << 24;
}

/** @type {Map<number, string>} A tile's letter, or 'ghost', by its colour. */
const meanings = new Map();
for (const [letter, rgb] of Object.entries(TILES)) {
  const lost = rgb.map((part, index) => (part + WELL[index]) >> 1);
  meanings.set(packed(rgb), letter).set(packed(lost), letter).set(packed(rgb, GHOST_ALPHA), 'ghost');
}

/** @param {Cell[]} cells @param {number} x @param {number} y */
function addCell(cells, x, y) {
  for (const cell of cells) if (cell[0] === x && cell[1] === y) return;
  cells.push([x, y]);
}

/**
 * A well is drawn first, then its stack, then the ghost, and then the falling piece.
 * @param {Uint8Array} bytes
 */
function readFields(bytes) {
  const places = new Float32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
  const colours = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
  const well = packed(WELL);
  /** @type {Field[]} */
  const fields = [];
  let pastGhost = false;
  let meaning;
  for (let at = 0; at < places.length; at += VERTEX_WORDS) {
    const colour = colours[at + 2];
    // The first triangle of a rectangle goes along its top, and down its right side. A well's top turns red in danger.
    if (at % (3 * VERTEX_WORDS) === 0 && colours[at + 2 * VERTEX_WORDS + 2] === well) {
      const [left, top] = [places[at], places[at + 1]];
      const [right, rightTop] = [places[at + VERTEX_WORDS], places[at + VERTEX_WORDS + 1]];
      const bottom = places[at + 2 * VERTEX_WORDS + 1];
      if (right <= left || rightTop !== top || bottom - top !== 2 * (right - left)) continue;
      const stack = Array(COLUMNS * ROWS).fill('.');
      fields.push({left, bottom, side: (right - left) / COLUMNS, stack, ghost: [], falling: []});
      pastGhost = false;
    }
    // Most vertices have the colour of the one before.
    if (at === 0 || colour !== colours[at + 2 - VERTEX_WORDS]) meaning = meanings.get(colour);
    const field = fields[fields.length - 1];
    if (!meaning || !field) continue;
    const x = Math.floor((places[at] - field.left) / field.side);
    const y = Math.ceil((field.bottom - places[at + 1]) / field.side) - 1;
    if (meaning === 'ghost') pastGhost = true;
    if (x < 0 || x >= COLUMNS || y < 0 || y >= ROWS) continue;
    if (pastGhost) addCell(meaning === 'ghost' ? field.ghost : field.falling, x, y);
    else field.stack[y * COLUMNS + x] = meaning;
  }
  return fields;
}

/** @param {(fields: Field[]) => void} listener Gets the fields of each picture, the largest and leftmost first. */
export function watchFields(listener) {
  const {bufferData} = WebGLRenderingContext.prototype;
  Object.assign(WebGLRenderingContext.prototype, {
    /** @type {(target: number, bytes: Uint8Array, usage: number) => void} */
    bufferData(target, bytes, usage) {
      bufferData.call(this, target, bytes, usage);
      untimed(() => listener(readFields(bytes).sort((a, b) => b.side - a.side || a.left - b.left)));
    },
  });
}

/**
 * @param {string[]} stacks Gains the field's stack, if that has changed.
 * @param {Field} field
 */
export function noteStack(stacks, field) {
  const stack = field.stack.join('');
  if (stack !== stacks[stacks.length - 1]) stacks.push(stack);
}
