// The top 8, kept up to date by the server.

import {element, show} from './dom.js';
import {count, date, exactClock, tr} from './language.js';
import {emptyState, medal, modeName, nameTag, refuses, replayAddress, tableOf} from './parts.js';
import {linkTo} from './route.js';
import {MODES, REFUSALS, VIEWS} from './schema.js';

/** @typedef {import('./schema.js').TopEntry} TopEntry */

/** @type {Record<typeof MODES[number], [() => string, (entry: TopEntry) => string]>} */
const RANKED_BY = {
  classic: [() => tr('Lines'), (entry) => count(entry.lines)],
  marathon: [() => tr('Score'), (entry) => count(entry.score)],
  sprint: [() => tr('Time'), (entry) => exactClock(entry.time_ms)],
  versus: [() => tr('Rating'), (entry) => String(entry.score)],
};

/** @typedef {{field: 'flagged' | 'provisional', label: string, why: string}} Mark */

/** @returns {Mark[]} What an entry can be marked as. */
function entryMarks() {
  return [{
    field: 'flagged',
    label: tr('Flagged'),
    why: tr('The play looked like a program’s, so it is ranked among the bots.'),
  }, {
    field: 'provisional',
    label: tr('Provisional'),
    why: tr('The rating rests on too few opponents, so it is listed after settled ones.'),
  }];
}

/** @param {Mark} mark */
function markTag({field, label}) {
  return element(`span.tag.${field}`, {}, label);
}

/**
 * A flagged game is among the bots' without being known for one, so it has its own label instead.
 * @param {TopEntry} entry
 */
function markedName(entry) {
  const tags = entryMarks().map((mark) => entry[mark.field] && markTag(mark));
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
    const modes = MODES.map((_, at) => tab(modeName(at), linkTo({mode: at, view, player}), at === mode));
    const views = [tr('Games'), tr('Players'), tr('Bots')].map(
      (text, at) => tab(text, linkTo({mode, view: at}), at === view && !player));
    show(region,
      element('div.heading', {}, element('h2', {id: 'top-title'}, tr('Top 8')),
        element('nav.views', {'aria-label': tr('View')}, ...views)),
      element('nav.modes', {'aria-label': tr('Mode')}, ...modes),
      player && element('h3', {}, tr('Best of {}', player)),
      entries.length > 0 ? this.rows(entries) : emptyState(this.whyEmpty()),
      ...entryMarks().map((mark) => entries.some((entry) => entry[mark.field]) &&
        element('small.legend', {}, markTag(mark), mark.why)),
      entries.length > 0 && element('small.note', {}, tr('To watch a downloaded replay: tenwide --replay FILE')));
  }

  whyEmpty() {
    const {mode, view, player} = this.query;
    if (this.problem === 'badName') return tr('That is not a valid name.');
    if (this.problem) return tr('The leaderboard cannot be read just now.');
    if (!this.entries) return tr('Loading…');
    if (player) return tr('{} has no ranked game in this mode.', player);
    if (MODES[mode] !== 'versus') return tr('No games here yet. The first one takes the top place.');
    if (VIEWS[view] === 'bots') return tr('Bots are not rated.');
    return tr('No ratings yet. Quick matches between two people earn them.');
  }

  /** @param {TopEntry[]} entries */
  rows(entries) {
    const [heading, figure] = RANKED_BY[MODES[this.query.mode]];
    /** @type {[string, string][]} */
    const columns = [
      ['rank', tr('Rank')], ['name', tr('Name')], ['figure', heading()], ['date', tr('Date')],
      ['replay', tr('Replay')]];
    return tableOf(tr('Top 8'), columns, entries.map((entry) => {
      const key = entry.game_id + entry.name;
      const label = tr('Download the replay of {}', entry.name);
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
