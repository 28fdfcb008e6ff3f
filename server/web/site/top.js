// The top 8, kept up to date by the server.

import {element, show} from './dom.js';
import {count, date, exactClock, say} from './language.js';
import {emptyState, medal, nameTag, refuses, replayAddress, tableOf} from './parts.js';
import {linkTo} from './route.js';
import {MODES, REFUSALS, VIEWS} from './schema.js';

/** @typedef {import('./schema.js').TopEntry} TopEntry */

/** @type {Record<typeof MODES[number], [import('./language.js').Word, (entry: TopEntry) => string]>} */
const RANKED_BY = {
  classic: ['lines', (entry) => count(entry.lines)],
  marathon: ['score', (entry) => count(entry.score)],
  sprint: ['time', (entry) => exactClock(entry.time_ms)],
  versus: ['rating', (entry) => String(entry.score)],
};

/**
 * What an entry can be marked as, each with the word that explains it.
 * @type {['flagged' | 'provisional', import('./language.js').Word][]}
 */
const MARKS = [['flagged', 'flaggedWhy'], ['provisional', 'provisionalWhy']];

/** @param {'flagged' | 'provisional'} mark */
function markTag(mark) {
  return element(`span.tag.${mark}`, {}, say(mark));
}

/**
 * A flagged game is among the bots' without being known for one, so it has its own label instead.
 * @param {TopEntry} entry
 */
function markedName(entry) {
  const tags = MARKS.map(([mark]) => entry[mark] && markTag(mark));
  return nameTag({name: entry.name, bot: entry.bot && !entry.flagged}, ...tags);
}

/**
 * @param {string} text
 * @param {string} href
 * @param {boolean} current
 */
function tab(text, href, current) {
  return element('a', {href, 'aria-current': current && 'true'}, text);
}

export class TopBoard {
  /** @param {import('./link.js').Link} link */
  constructor(link) {
    this.link = link;
    this.query = {mode: 0, view: 0, player: ''};
    /** @type {TopEntry[] | null} */
    this.entries = null;
    /** @type {'badName' | 'topUnavailable' | null} */
    this.problem = null;
  }

  /** @param {import('./route.js').Route} route */
  open({mode, view, player}) {
    const query = {mode, view, player};
    if (linkTo(query) !== linkTo(this.query)) this.entries = null;
    this.query = query;
    this.problem = null;
    this.ask();
  }

  ask() {
    this.link.send({top: {...this.query, follow: true}});
  }

  poll() {
    if (this.problem === 'topUnavailable') this.ask();
  }

  /**
   * @param {import('./schema.js').ServerMessage} message
   * @returns {boolean} Whether there is something new to show.
   */
  take({top, refusal}) {
    const {mode, view, player} = this.query;
    if (refusal && refuses(refusal, 'top')) {
      this.problem = refusal.code === REFUSALS.BAD_NAME ? 'badName' : 'topUnavailable';
      return true;
    }
    if (!top || top.mode !== mode || top.view !== view || !top.player !== !player) return false;
    this.entries = top.entries;
    if (this.problem === 'topUnavailable') this.problem = null;
    return true;
  }

  /** @param {HTMLElement} region */
  render(region) {
    const {mode, view, player} = this.query;
    const entries = (!this.problem && this.entries) || [];
    const modes = MODES.map((word, at) => tab(say(word), linkTo({mode: at, view, player}), at === mode));
    const views = VIEWS.map((word, at) => tab(say(word), linkTo({mode, view: at}), at === view && !player));
    show(region,
      element('div.heading', {}, element('h2', {id: 'top-title'}, say('topTitle')),
        element('nav.views', {'aria-label': say('view')}, ...views)),
      element('nav.modes', {'aria-label': say('mode')}, ...modes),
      player && element('h3', {}, say('bestOf', {name: player})),
      entries.length > 0 ? this.rows(entries) : emptyState(this.whyEmpty()),
      ...MARKS.map(([mark, why]) => entries.some((entry) => entry[mark]) &&
        element('small.legend', {}, markTag(mark), say(why))),
      entries.length > 0 && element('small.note', {}, say('replayHow')));
  }

  whyEmpty() {
    const {mode, view, player} = this.query;
    if (this.problem || !this.entries) return say(this.problem || 'loading');
    if (player) return say('noOwnScores', {name: player});
    if (MODES[mode] !== 'versus') return say('noScores');
    return say(VIEWS[view] === 'bots' ? 'noBotRatings' : 'noRatings');
  }

  /** @param {TopEntry[]} entries */
  rows(entries) {
    const [heading, figure] = RANKED_BY[MODES[this.query.mode]];
    /** @type {[string, string][]} */
    const columns = [
      ['rank', say('rank')], ['name', say('name')], ['figure', say(heading)], ['date', say('date')],
      ['replay', say('replay')]];
    return tableOf(say('topTitle'), columns, entries.map((entry) => {
      const key = entry.game_id + entry.name;
      const label = say('downloadOf', {name: entry.name});
      return [
        medal(entry.rank),
        element('a', {href: linkTo({mode: this.query.mode, player: entry.name}), 'data-key': key}, markedName(entry)),
        figure(entry),
        date(entry.finished_at_ms),
        element('a.download', {
          href: replayAddress(entry.game_id), download: '', title: label, 'aria-label': label, 'data-key': `get ${key}`,
        })];
    }));
  }
}
