// The server's seasons, and the choice of one for the top 8.

import {get} from './api.js';
import {element} from './dom.js';
import {date, tr} from './language.js';

const CURRENT_SEASON = 'current';
/** A season seldom starts. */
const FRESH_FOR_MS = 60000;

/** @param {string} name */
function seasonKey(name) {
  return name.normalize('NFKC').toLowerCase();
}

export class SeasonList {
  constructor() {
    /** @type {import('./api.js').Season[]} The latest first. */
    this.all = [];
    this.fetchedAt = -Infinity;
  }

  /** @param {string} asked As in the address. */
  async poll(asked) {
    if (performance.now() - this.fetchedAt < FRESH_FOR_MS && (!asked || this.find(asked))) return;
    const {body} = await get('seasons');
    if (!body) return;
    this.all = body;
    this.fetchedAt = performance.now();
  }

  /** @param {string} asked */
  find(asked) {
    return this.all.find(({name}) => [CURRENT_SEASON, seasonKey(name)].includes(seasonKey(asked)));
  }

  /**
   * The value of the option that stands for it.
   * @param {string} asked
   */
  optionFor(asked) {
    const season = this.find(asked);
    if (!season) return asked;
    return season.ended_at ? season.name : CURRENT_SEASON;
  }

  /**
   * The choice, and the dates of what is chosen.
   * @param {string} asked
   */
  choice(asked) {
    if (this.all.length === 0 && !asked) return null;
    const season = this.find(asked);
    const option = (/** @type {string} */ value, text = value) => element('option', {value}, text);
    const options = this.all.map(({name, ended_at: end}) =>
      end ? option(name) : option(CURRENT_SEASON, tr('This season')));
    return element('p.season', {},
      element('select', {id: 'season', 'aria-label': tr('Season'), 'data-key': 'season'},
        option('', tr('All time')), ...options, asked && !season && option(asked)),
      season && element('span', {}, seasonDates(season)));
  }
}

/** @param {import('./api.js').Season} season */
function seasonDates({name, started_at: start, ended_at: end}) {
  const from = date(Date.parse(start));
  return end ? tr('{} to {}', from, date(Date.parse(end))) : tr('{}, since {}', name, from);
}
