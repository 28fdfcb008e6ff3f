// Fields and pieces on canvases, in whole device pixels.

const WIDTH = 10;
const HEIGHT = 20;
const WELL = '#080b17';
const GRID = '#141b31';
const DANGER = '#ff6678';
/** By cell: empty, I, O, T, J, L, Z, S, garbage. */
const CELLS = [WELL, '#ff7a59', '#5cc8ff', '#ffcf56', '#3fd6a8', '#f2699f', '#9b85ff', '#b5e05a', '#5f6a8c'];
/** In pixels. A smaller cell is one flat square. */
const SMALLEST_SHADED = 9;

/** By piece, as each first appears: rows from the top. */
const CLASSIC_SHAPES = ['', '#/#/#/#', '##/##', '###/.#.', '.#/.#/##', '#./#./##', '.#/##/#.', '#./##/.#'];
const MODERN_SHAPES = ['', '####', '##/##', '.#./###', '#../###', '..#/###', '##./.##', '.##/##.'];

/**
 * Sizes a canvas to the screen's pixels, with square cells, and clears it.
 * @param {HTMLCanvasElement} canvas
 * @param {number} columns
 * @param {number} rows
 */
function prepare(canvas, columns, rows) {
  const side = Math.max(2, Math.round(canvas.clientWidth * devicePixelRatio / columns));
  if (canvas.width !== side * columns) canvas.width = side * columns;
  if (canvas.height !== side * rows) canvas.height = side * rows;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  pen.clearRect(0, 0, canvas.width, canvas.height);
  return {pen, side};
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number} x
 * @param {number} y
 * @param {number} size
 */
function traceRounded(pen, x, y, size) {
  const radius = size * 0.16;
  pen.beginPath();
  pen.moveTo(x + radius, y);
  pen.arcTo(x + size, y, x + size, y + size, radius);
  pen.arcTo(x + size, y + size, x, y + size, radius);
  pen.arcTo(x, y + size, x, y, radius);
  pen.arcTo(x, y, x + size, y, radius);
  pen.closePath();
}

/** @type {Map<string, HTMLCanvasElement>} */
const sprites = new Map();

/**
 * @param {string} colour
 * @param {number} side
 */
function shadedTile(colour, side) {
  const known = sprites.get(colour + side);
  if (known) return known;
  const sprite = document.createElement('canvas');
  sprite.width = sprite.height = side;
  const pen = /** @type {CanvasRenderingContext2D} */ (sprite.getContext('2d'));
  const size = side - Math.max(1, Math.round(side / 20));
  const edge = Math.max(1, Math.round(side / 9));
  traceRounded(pen, 0, 0, size);
  pen.fillStyle = colour;
  pen.fill();
  pen.globalCompositeOperation = 'source-atop';
  pen.fillStyle = '#ffffff59';
  pen.fillRect(0, 0, size, edge);
  pen.fillStyle = '#0000003d';
  pen.fillRect(0, size - edge, size, edge);
  sprites.set(colour + side, sprite);
  return sprite;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number} side
 * @param {number} column
 * @param {number} row From the top.
 * @param {number} cell
 */
function tile(pen, side, column, row, cell) {
  const colour = CELLS[Math.min(cell, CELLS.length - 1)];
  const [x, y] = [Math.round(column * side), Math.round(row * side)];
  if (side >= SMALLEST_SHADED) {
    pen.drawImage(shadedTile(colour, side), x, y);
  } else {
    pen.fillStyle = colour;
    pen.fillRect(x, y, side, side);
  }
}

/**
 * @param {Uint8Array} field
 * @param {number} at 10 * y + x.
 */
function cellAt(field, at) {
  return (field[at >> 1] || 0) >> (at % 2 * 4) & 15;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number} side
 * @param {import('./schema.js').Snapshot} board
 */
function paintGhost(pen, side, board) {
  let cells = [...board.falling_cells];
  if (cells.length !== 4) return;
  while (cells.every((at) => at >= WIDTH && !cellAt(board.field, at - WIDTH))) cells = cells.map((at) => at - WIDTH);
  pen.strokeStyle = `${CELLS[board.falling & 7]}99`;
  pen.lineWidth = Math.max(1, Math.round(side / 14));
  const inset = pen.lineWidth * 1.5;
  for (const at of cells) {
    const row = HEIGHT - 1 - Math.floor(at / WIDTH);
    traceRounded(pen, at % WIDTH * side + inset, row * side + inset, side - 2 * inset - 1);
    pen.stroke();
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import('./schema.js').Snapshot | undefined} board
 */
export function paintField(canvas, board) {
  const {pen, side} = prepare(canvas, WIDTH, HEIGHT);
  pen.fillStyle = WELL;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  if (side >= SMALLEST_SHADED) {
    pen.fillStyle = GRID;
    for (let x = 1; x < WIDTH; x++) pen.fillRect(x * side - 1, 0, 1, canvas.height);
    for (let y = 1; y < HEIGHT; y++) pen.fillRect(0, y * side - 1, canvas.width, 1);
  }
  if (!board) return;
  /** @type {(at: number, cell: number) => void} */
  const put = (at, cell) => tile(pen, side, at % WIDTH, HEIGHT - 1 - Math.floor(at / WIDTH), cell);
  for (let at = 0; at < WIDTH * HEIGHT; at++) {
    if (cellAt(board.field, at)) put(at, cellAt(board.field, at));
  }
  if (side >= SMALLEST_SHADED) paintGhost(pen, side, board);
  for (const at of board.falling_cells) put(at, board.falling & 7);
  const pending = board.pending.reduce((rows, garbage) => rows + garbage.rows, 0);
  pen.fillStyle = DANGER;
  pen.fillRect(0, canvas.height - pending * side, Math.max(2, Math.round(side / 5)), pending * side);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {ArrayLike<number>} pieces From the top down.
 * @param {boolean} classic
 */
export function paintPieces(canvas, pieces, classic) {
  const slotRows = classic ? 4 : 3;
  const {pen, side} = prepare(canvas, 4, slotRows * Number(canvas.dataset.slots));
  Array.from(pieces).forEach((piece, slot) => {
    const rows = ((classic ? CLASSIC_SHAPES : MODERN_SHAPES)[piece] || '').split('/');
    const top = slotRows * slot + (slotRows - rows.length) / 2;
    rows.forEach((marks, y) => [...marks].forEach((mark, x) => {
      if (mark === '#') tile(pen, side, x + (4 - marks.length) / 2, top + y, piece);
    }));
  });
}
