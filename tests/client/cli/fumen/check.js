// node check.js BUILD_DIR   Reads what `tenwide-cli replay fumen` prints with an outside library, and compares every
// page with the game that the rules play.
'use strict';

const assert = require('assert');
const {execFileSync} = require('child_process');
const fs = require('fs');
const path = require('path');
const {decoder} = require('tetris-fumen');

const PAGE_ROWS = 23;
const WIDTH = 10;
const cli = path.join(process.argv[2], 'bin/tenwide-cli');
const lister = path.join(process.argv[2], 'tests/tenwide_replay_pieces');
const golden = path.join(__dirname, '../../../data/golden');

/** What the samples turned out to have, so that none of it goes unchecked. */
const met = new Set();

function piecesOf(replay) {
  return execFileSync(lister, ['-'], {input: replay, encoding: 'utf8'}).trim().split('\n').map(line => {
    const [seat, field, type, ...cells] = line.split(' ');
    return {seat, field: field.slice(1).replace(/\./g, '_').replace(/G/g, 'X'), type, cells};
  });
}

function checkPage(page, piece) {
  const size = PAGE_ROWS * WIDTH;
  const expected = piece.field.padEnd(size, '_').slice(0, size).split('');
  const places = piece.cells.map(cell => cell.split(',').map(Number)).map(([x, y]) => y * WIDTH + x);
  if (piece.field.length > size) met.add('a tall stack');
  if (piece.field.includes('X')) met.add('garbage');
  if (places.some(place => place >= size)) {
    met.add('a piece above the page');
    assert.strictEqual(page.operation, undefined);
    for (const place of places.filter(at => at < size)) expected[place] = piece.type;
  } else {
    met.add(`${piece.type} ${page.operation.rotation}`);
    assert.strictEqual(page.operation.type, piece.type);
    assert.deepStrictEqual(page.mino().positions().map(({x, y}) => `${x},${y}`).sort(), piece.cells.sort());
  }
  const field = page.field;
  const shown = expected.map((_, place) => field.at(place % WIDTH, Math.floor(place / WIDTH)));
  assert.strictEqual(shown.join(''), expected.join(''));
  assert.deepStrictEqual({...page.flags}, {lock: true, colorize: true, mirror: false, quiz: false, rise: false});
}

function check(name, replay) {
  const pieces = piecesOf(replay);
  const run = (...words) => execFileSync(cli, ['replay', ...words], {input: replay, encoding: 'utf8'});
  for (const seat of Object.keys(JSON.parse(run('stats', '-', '--json')))) {
    const printed = run('fumen', '-', '--seat', seat);
    assert.match(printed, /^v115@[A-Za-z0-9+/]+\n$/);
    if (printed.includes('vh/')) met.add('64 pages that follow from one another');
    const own = pieces.filter(piece => piece.seat === seat);
    const pages = decoder.decode(printed.trim());
    console.log(`${name}, seat ${seat}: ${pages.length} pages`);
    if (own.length === 0) met.add('no pieces');
    assert.strictEqual(pages.length, Math.max(own.length, 1));
    own.forEach((piece, index) => checkPage(pages[index], piece));
  }
}

for (const name of fs.readdirSync(golden).filter(file => file.endsWith('.twreplay'))) {
  check(name, fs.readFileSync(path.join(golden, name)));
}
check('a tall game', execFileSync(lister));

const states = [...'ITJLZS'].flatMap(type => ['spawn', 'right', 'reverse', 'left'].map(state => `${type} ${state}`));
const wanted = [
  'garbage', 'a tall stack', 'a piece above the page', '64 pages that follow from one another', 'no pieces', 'O spawn',
];
assert.deepStrictEqual([...wanted, ...states].filter(thing => !met.has(thing)), []);
