// The top 8, kept up to date by the server.

import {element, show} from './dom.js';
import {date, tr} from './language.js';
import {localized, modeTitle} from './modes.js';
import {emptyState, medal, nameTag, refuses, replayAddress, tableOf} from './parts.js';
import {linkTo} from './route.js';
import {RANKINGS, REFUSALS, VIEWS} from './schema.js';
import {leaderboardColumns} from './statistics.js';

/** @typedef {import('./schema.js').TopEntry} TopEntry */
/** @typedef {import('./schema.js').Ruleset} Ruleset */

/** On a phone. More modes than this take further rows, of even length. */
const MOST_TABS_IN_A_ROW = 4;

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

/**
 * What the mode is, and which of its games count.
 * @param {Ruleset} ruleset
 */
function description(ruleset) {
  const ranking = RANKINGS[ruleset.ranking];
  return element('p.summary', {}, element('span', {}, localized(ruleset.summary)), ' ',
    ranking === 'shortest_time' && tr('Only finished games are ranked.'),
    ranking === 'rating' && tr('Only quick matches are ranked.'));
}

export class TopBoard {
  /**
   * @param {import('./link.js').Link} link
   * @param {import('./modes.js').ModeList} modes
   */
  constructor(link, modes) {
    this.link = link;
    this.modes = modes;
    this.query = {mode: '', revision: 0, view: 0, player: ''};
    /** @type {Ruleset | undefined} The mode that the query names, or else the default. */
    this.ruleset = undefined;
    /** @type {TopEntry[] | null} */
    this.entries = null;
    /** @type {'badName' | 'topUnavailable' | null} */
    this.problem = null;
  }

  /** @param {import('./route.js').Route} route */
  open({mode, revision, view, player}) {
    const before = this.request();
    this.query = {mode, revision, view, player};
    this.ruleset = this.modes.find({key: mode, revision}) || this.modes.current()[0];
    if (JSON.stringify(this.request()) !== JSON.stringify(before)) this.entries = null;
    this.problem = null;
    this.ask();
  }

  request() {
    const {view, player} = this.query;
    return this.ruleset && {mode_id: this.ruleset.id, view, player, follow: true};
  }

  ask() {
    const top = this.request();
    if (top) this.link.send({top});
  }

  poll() {
    if (this.problem === 'topUnavailable') this.ask();
  }

  /**
   * @param {import('./schema.js').ServerMessage} message
   * @returns {boolean} Whether there is something new to show.
   */
  take({top, refusal}) {
    const {view, player} = this.query;
    if (refusal && refuses(refusal, 'top')) {
      this.problem = refusal.code === REFUSALS.BAD_NAME ? 'badName' : 'topUnavailable';
      return true;
    }
    if (!top || top.view !== view || !top.player !== !player) return false;
    if (this.modes.find(top.mode_id) !== this.ruleset) return false;
    this.entries = top.entries;
    if (this.problem === 'topUnavailable') this.problem = null;
    return true;
  }

  /** @param {HTMLElement} region */
  render(region) {
    const {ruleset, query: {mode, revision, view, player}} = this;
    const entries = (!this.problem && this.entries) || [];
    const views = [tr('Games'), tr('Players'), tr('Bots')].map(
      (text, at) => tab(text, linkTo({mode, revision, view: at}), at === view && !player));
    show(region,
      element('div.heading', {}, element('h2', {id: 'top-title'}, tr('Top 8')),
        element('nav.views', {'aria-label': tr('View')}, ...views)),
      ruleset && this.modeTabs(ruleset),
      ruleset && description(ruleset),
      ruleset && this.revisionTabs(ruleset),
      player && element('h3', {}, tr('Best of {}', player)),
      ruleset && entries.length > 0 ? this.rows(ruleset, entries) : emptyState(this.whyEmpty()),
      ...entryMarks().map((mark) => entries.some((entry) => entry[mark.field]) &&
        element('small.legend', {}, markTag(mark), mark.why)),
      entries.length > 0 && element('small.note', {}, tr('To watch a downloaded replay: tenwide --replay FILE')));
  }

  /** @param {Ruleset} shown */
  modeTabs(shown) {
    const {view, player} = this.query;
    const tabs = this.modes.current().map((ruleset) => tab(
      modeTitle(ruleset), linkTo({mode: ruleset.id.key, view, player}), ruleset.id.key === shown.id.key));
    const inRow = Math.ceil(tabs.length / Math.ceil(tabs.length / MOST_TABS_IN_A_ROW));
    return element('nav.modes', {'aria-label': tr('Mode'), 'data-in-row': inRow}, ...tabs);
  }

  /**
   * Each revision of a mode's rules has a leaderboard of its own.
   * @param {Ruleset} shown
   */
  revisionTabs(shown) {
    const {view, player} = this.query;
    const tabs = this.modes.revisionsOf(shown.id.key).map(({id: {key, revision}}) => tab(
      tr('Revision {}', revision), linkTo({mode: key, revision, view, player}), revision === shown.id.revision));
    return tabs.length > 1 && element('nav.revisions', {'aria-label': tr('Rules')}, ...tabs);
  }

  whyEmpty() {
    const {view, player} = this.query;
    if (this.problem === 'badName') return tr('That is not a valid name.');
    if (this.problem) return tr('The leaderboard cannot be read just now.');
    if (!this.entries || !this.ruleset) return tr('Loading…');
    if (player) return tr('{} has no ranked game in this mode.', player);
    if (RANKINGS[this.ruleset.ranking] !== 'rating') return tr('No games here yet. The first one takes the top place.');
    if (VIEWS[view] === 'bots') return tr('Bots are not rated.');
    return tr('No ratings yet. Quick matches between two people earn them.');
  }

  /**
   * @param {Ruleset} ruleset
   * @param {TopEntry[]} entries
   */
  rows(ruleset, entries) {
    const {mode, revision} = this.query;
    const numbers = leaderboardColumns(ruleset);
    const columns = /** @type {[string, string][]} */ ([
      ['rank', tr('Rank')], ['name', tr('Name')], ...numbers.map(({label}, at) => [at ? 'detail' : 'figure', label]),
      ['date', tr('Date')], ['replay', tr('Replay')]]);
    return tableOf(tr('Top 8'), columns, entries.map((entry) => {
      const key = entry.game_id + entry.name;
      const label = tr('Download the replay of {}', entry.name);
      return [
        medal(entry.rank),
        element('a', {href: linkTo({mode, revision, player: entry.name}), 'data-key': key}, markedName(entry)),
        ...numbers.map(({valueFor}) => valueFor(entry)),
        date(entry.finished_at_ms),
        element('a.download', {
          href: replayAddress(entry.game_id), download: '', title: label, 'aria-label': label, 'data-key': `get ${key}`,
        })];
    }));
  }
}
