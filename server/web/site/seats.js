// The seats of a table as elements: large panels, and a grid of small fields.

import {element} from './dom.js';
import {count, tr} from './language.js';
import {paintField, paintPieces} from './paint.js';
import {nameTag} from './parts.js';
import {ACTION_HOLD, ENDINGS, ROTATION_CLASSIC} from './schema.js';
import {boardStatistics} from './statistics.js';

/** @typedef {import('./schema.js').Table} Table */
/** @typedef {import('./schema.js').Snapshot} Snapshot */

/** No more fit beside a field. */
const MOST_PREVIEWS = 5;
/** @type {[string, number][]} A class of stage.css, and the most seats that it suits. */
const GRID_SIZES = [['few', 6], ['roomy', 12], ['small', 40]];

/**
 * What to write across a field, if anything: a kind for stage.css, and the words.
 * @param {Table} table
 * @param {Snapshot | undefined} board
 * @returns {[string, string] | null}
 */
function overlayOf(table, board) {
  if (!board) return null;
  if (!board.ending) return board.paused ? ['paused', tr('Paused')] : null;
  if (ENDINGS[board.ending] === 'survived') return ['winner', tr('Winner')];
  if (ENDINGS[board.ending] === 'goal') {
    const limit = table.ruleset.goal.time_ms;
    return ['finished', limit > 0 && board.time_ms === limit ? tr('Time is up!') : tr('Finished')];
  }
  return table.seats.length > 1 ? ['out', tr('Out')] : ['over', tr('Game over')];
}

/**
 * @param {Table} table
 * @param {number} seat
 * @param {Snapshot | undefined} board
 */
function well(table, seat, board) {
  const overlay = overlayOf(table, board);
  const label = tr('The field of {}', table.seats[seat].name);
  return element('span.well', {},
    element('canvas', {'data-paint': 'field', 'data-seat': seat, role: 'img', 'aria-label': label}),
    overlay && element('span.overlay', {'data-kind': overlay[0]}, element('span', {}, overlay[1])));
}

/**
 * @param {string} kind
 * @param {string} label
 * @param {Node | string} value
 * @param {boolean} ranked Whether the leaderboard goes by it.
 */
function stat(kind, label, value, ranked = false) {
  return element(`div.stat-${kind}`, {'data-ranked': ranked}, element('dt', {}, label), element('dd', {}, value));
}

/**
 * @param {Table} table
 * @param {number} seat
 * @param {Snapshot | undefined} board
 */
export function largeSeat(table, seat, board) {
  const {ruleset} = table;
  const previews = Math.min(ruleset.mechanics.previews, MOST_PREVIEWS);
  /** @type {(paint: string, slots: number) => Node} */
  const pieces = (paint, slots) => element('canvas', {'data-paint': paint, 'data-seat': seat, 'data-slots': slots});
  return element('figure.seat', {},
    element('figcaption', {}, nameTag(table.seats[seat])),
    well(table, seat, board),
    element('dl.pieces', {},
      ruleset.actions.includes(ACTION_HOLD) && stat('hold', tr('Hold'), pieces('held', 1)),
      previews > 0 && stat('next', tr('Next'), pieces('next', previews))),
    element('dl.stats', {},
      ...boardStatistics(ruleset, board).map(({kind, label, value, ranked}) => stat(kind, label, value, ranked)),
      table.seats.length > 1 && stat('attack', tr('Attack'), count(board ? board.sent : 0))));
}

/**
 * One stop for the Tab key; the arrow keys move within it.
 * @param {Table} table
 * @param {Snapshot[]} boards
 * @param {number} focus
 */
export function seatGrid(table, boards, focus) {
  const [size] = GRID_SIZES.find(([, most]) => table.seats.length <= most) || ['tiny'];
  return element(`div.grid.${size}`, {role: 'group', 'aria-label': tr('Choose a field to enlarge')},
    ...table.seats.map((player, seat) => element('button.mini', {
      'data-choose': seat, 'aria-pressed': seat === focus, tabindex: seat === focus ? 0 : -1, title: player.name,
    }, well(table, seat, boards[seat]), nameTag(player))));
}

/** @type {WeakMap<HTMLCanvasElement, {board: Snapshot | undefined, layout: string}>} */
const painted = new WeakMap();

/**
 * Paints the canvases whose board or size has changed.
 * @param {HTMLElement} region
 * @param {Table} table
 * @param {Snapshot[]} boards
 */
export function paintSeats(region, table, boards) {
  const canvases = [...region.querySelectorAll('canvas')];
  const layouts = canvases.map((canvas) => `${canvas.dataset.paint} ${canvas.clientWidth * devicePixelRatio}`);
  canvases.forEach((canvas, at) => {
    const board = boards[Number(canvas.dataset.seat)];
    const before = painted.get(canvas);
    if (before && before.board === board && before.layout === layouts[at]) return;
    painted.set(canvas, {board, layout: layouts[at]});
    const classic = table.ruleset.mechanics.rotation === ROTATION_CLASSIC;
    if (canvas.dataset.paint === 'field') paintField(canvas, board);
    else if (!board) paintPieces(canvas, [], classic);
    else paintPieces(canvas, canvas.dataset.paint === 'held' ? [board.held] : board.next, classic);
  });
}
