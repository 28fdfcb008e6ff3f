// Chooses a place for a piece, well enough to stay alive.

import {COLUMNS, ROWS} from './fields.js';

/** @typedef {import('./fields.js').Cell} Cell */
/** @typedef {{shape: string, column: number, slide: number}} Plan */

/** @param {Cell[]} cells @param {0 | 1} axis */
export function least(cells, axis) {
  return Math.min(...cells.map((cell) => cell[axis]));
}

/** @param {Cell[]} cells @returns {Cell[]} The same shape in the bottom left corner. */
export function cornered(cells) {
  return cells.map(([x, y]) => /** @type {Cell} */ ([x - least(cells, 0), y - least(cells, 1)])).sort();
}

/** @param {boolean[][]} rows */
function heightsOf(rows) {
  return Array.from({length: COLUMNS}, (_, x) => rows.map((row) => row[x]).lastIndexOf(true) + 1);
}

/** @param {boolean[][]} rows Low, level stacks with no holes cost least. */
function costOf(rows) {
  const kept = rows.filter((row) => row.includes(false));
  const heights = heightsOf(kept);
  const total = heights.reduce((sum, height) => sum + height);
  const holes = total - kept.flat().filter(Boolean).length;
  const steps = heights.slice(1).reduce((sum, height, x) => sum + Math.abs(height - heights[x]), 0);
  return total + 3 * holes + steps / 2;
}

/**
 * @param {import('./fields.js').Field} field
 * @param {boolean} sliding The piece is to land in `column`, and then slide to its place by `slide` columns.
 * @returns {Plan}
 */
export function planFor({stack, ghost}, sliding) {
  const rows = Array.from({length: ROWS + 4}, (_, y) =>
    Array.from({length: COLUMNS}, (__, x) => y < ROWS && stack[y * COLUMNS + x] !== '.'));
  const heights = heightsOf(rows);
  let cells = cornered(ghost);
  let best = {shape: String(cells), column: least(ghost, 0), slide: 0, cost: Infinity};
  // Beyond a wall this is NaN.
  const landing = (/** @type {number} */ column) => Math.max(...cells.map(([x, y]) => heights[column + x] - y));
  for (let turns = 0; turns < 4; ++turns) {
    for (let column = 0; !isNaN(landing(column)); ++column) {
      const slide = sliding ? [1, -1].find((step) => landing(column - step) === landing(column)) : 0;
      if (slide === undefined) continue;
      const after = rows.map((row) => row.slice());
      for (const [x, y] of cells) after[landing(column) + y][column + x] = true;
      const cost = costOf(after) + landing(column) / 2;
      if (cost < best.cost) best = {shape: String(cells), column: column - slide, slide, cost};
    }
    cells = cornered(cells.map(([x, y]) => [y, -x]));
  }
  return best;
}
