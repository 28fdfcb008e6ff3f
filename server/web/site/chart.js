// A chart of a player's results in one mode, in which better is always higher up.

import {element} from './dom.js';
import {tr} from './language.js';

/**
 * The average of the points round each: more of them in a longer chart.
 * @param {number[]} heights
 */
function smoothed(heights) {
  const reach = Math.floor(heights.length / 12);
  return heights.map((height, at) => {
    const near = heights.slice(Math.max(at - reach, 0), at + reach + 1);
    return near.reduce((sum, one) => sum + one) / near.length;
  });
}

/**
 * Separate games are dots round a line of their average. A rating is the line.
 * @param {import('./api.js').ModeSummary} summary
 * @param {boolean} lowerIsBetter
 * @param {(value: number) => string} textOf
 */
export function progressChart({chart: values, best: record}, lowerIsBetter, textOf) {
  const all = record ? [...values, record.value] : values;
  const ends = [Math.max(...all), Math.min(...all)];
  const [best, worst] = lowerIsBetter ? ends.reverse() : ends;
  const heights = values.map((value) => (best === worst ? 50 : 100 * (value - best) / (worst - best)));
  /** @type {(height: number, at: number) => string} */
  const point = (height, at) => `${(100 * at / (values.length - 1)).toFixed(1)} ${height.toFixed(1)}`;
  const dots = heights.map((height, at) => `M${point(height, at)}h0`);
  const records = dots.filter((dot, at) => heights[at] < Math.min(...heights.slice(0, at)));
  const label = tr('Chart of the latest {}: from {} to {}', values.length, textOf(values[0]),
    textOf(values[values.length - 1]));
  return element('div.chart', {role: 'img', 'aria-label': label},
    element('small.peak', {}, textOf(best)),
    element('svg', {viewBox: '0 0 100 100', preserveAspectRatio: 'none'},
      element('path.grid', {d: 'M0 0h100M0 50h100M0 100h100'}),
      element('path.dots', {d: dots.join('')}),
      element('path.trend', {d: `M${(record ? smoothed(heights) : heights).map(point).join('L')}`}),
      element('path.records', {d: records.join('')})),
    element('small', {}, element('span', {}, textOf(worst)), tr('The latest {}', values.length)));
}
