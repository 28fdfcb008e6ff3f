// The numbers that a ruleset asks for, beside a field and in a leaderboard. Unknown ones are left out.

import {clock, count, exactClock, tr} from './language.js';
import {RANKINGS, STATISTICS} from './schema.js';

/** @typedef {import('./schema.js').Ruleset} Ruleset */
/** @typedef {import('./schema.js').Snapshot} Snapshot */
/** @typedef {import('./schema.js').TopEntry} TopEntry */

const HIGHEST_LEVEL = 15;

/**
 * @param {{lines: number, time_ms: number}} game
 * @param {Ruleset} ruleset
 */
function levelText(game, ruleset) {
  const steps = (/** @type {number} */ amount, /** @type {number} */ each) => each ? Math.floor(amount / each) : 0;
  const level = 1 + steps(game.lines, ruleset.lines_per_level) + steps(game.time_ms, ruleset.ms_per_level);
  return String(Math.min(level, HIGHEST_LEVEL));
}

/**
 * Milliseconds are shown only where they decide the rank.
 * @param {{time_ms: number}} game One that is over.
 * @param {Ruleset} ruleset
 */
function finalTimeText(game, ruleset) {
  return RANKINGS[ruleset.ranking] === 'shortest_time' ? exactClock(game.time_ms) : clock(game.time_ms);
}

/** @param {Snapshot} board */
function speedText({locks, time_ms: time, ending}) {
  // Taken at the next whole second while playing, so that it does not flicker.
  const seconds = ending ? time / 1000 : Math.floor(time / 1000) + 1;
  return (seconds > 0 ? locks / seconds : 0).toFixed(2);
}

/**
 * Each statistic's label, and its value where it has one: for a board, and for a leaderboard's entry.
 * @type {Record<typeof STATISTICS[number], {label: () => string,
 *   ofBoard?: (board: Snapshot, ruleset: Ruleset) => string,
 *   ofEntry?: (entry: TopEntry, ruleset: Ruleset) => string}>}
 */
const FORMATS = {
  lines: {
    label: () => tr('Lines'),
    ofBoard: ({lines}, {goal}) => goal.lines > 0 ? `${lines}/${goal.lines}` : count(lines),
    ofEntry: ({lines}) => count(lines),
  },
  score: {label: () => tr('Score'), ofBoard: ({score}) => count(score), ofEntry: ({score}) => count(score)},
  level: {label: () => tr('Level'), ofBoard: levelText, ofEntry: levelText},
  time: {
    label: () => tr('Time'),
    ofBoard: (board, ruleset) => board.ending ? finalTimeText(board, ruleset) : clock(board.time_ms),
    ofEntry: finalTimeText,
  },
  speed: {label: () => tr('Pieces/s'), ofBoard: speedText},
  time_left: {
    label: () => tr('Time left'),
    // Rounded up, so that it reads 0:00 only at the end.
    ofBoard: (board, {goal}) => clock(Math.max(0, goal.time_ms - board.time_ms) + 999),
  },
  rows_left: {
    label: () => tr('Rows left'),
    ofBoard: (board) => count(board.starting_rows.toString(2).replace(/0/g, '').length),
  },
  rating: {label: () => tr('Rating'), ofEntry: ({score}) => String(score)},
};

/**
 * @param {Ruleset} ruleset
 * @param {Snapshot | undefined} board
 * @returns {{kind: string, label: string, value: string, ranked: boolean}[]}
 */
export function boardStatistics(ruleset, board) {
  return ruleset.statistics.flatMap((statistic) => {
    const kind = STATISTICS[statistic];
    const format = FORMATS[kind];
    if (!format || !format.ofBoard) return [];
    const value = board ? format.ofBoard(board, ruleset) : '–';
    return [{kind, label: format.label(), value, ranked: statistic === ruleset.columns[0]}];
  });
}

/**
 * @param {Ruleset} ruleset
 * @returns {{label: string, valueFor: (entry: TopEntry) => string}[]}
 */
export function leaderboardColumns(ruleset) {
  return ruleset.columns.flatMap((statistic) => {
    const format = FORMATS[STATISTICS[statistic]];
    const ofEntry = format && format.ofEntry;
    return ofEntry ? [{label: format.label(), valueFor: (entry) => ofEntry(entry, ruleset)}] : [];
  });
}
