// The top 8, and the ranks below it.

import {get} from './api.js';
import {element, show} from './dom.js';
import {clock, count, date, exactClock, tr} from './language.js';
import {modeId, modeSummary, modeTitle} from './modes.js';
import {emptyState, nameTag, profileLink, replayLinks, tableOf} from './parts.js';
import {linkTo, VIEWS} from './route.js';
import {SeasonList} from './seasons.js';

/** @typedef {import('./api.js').TopEntry} TopEntry */
/** @typedef {import('./api.js').Mode} Mode */
/** @typedef {{field: 'flagged' | 'provisional', label: string, why: string}} Mark */
/** @typedef {{label: string, valueFor: (entry: TopEntry) => string}} Column */

/** On a phone. More modes than this take further rows, of even length. */
const MOST_TABS_IN_A_ROW = 4;
const TOP_ROWS = 8;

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
 * Those that the mode asks for and an entry has. Milliseconds are shown only where they decide the rank.
 * @param {Mode} mode
 */
function numberColumns(mode) {
  /** @type {Record<string, Column>} */
  const known = {
    lines: {label: tr('Lines'), valueFor: ({lines}) => count(lines)},
    score: {label: tr('Score'), valueFor: ({score}) => count(score)},
    time: {label: tr('Time'), valueFor: (entry) => (mode.ranked_by === 'time' ? exactClock : clock)(entry.time_ms)},
    rating: {label: tr('Rating'), valueFor: ({score}) => String(score)},
  };
  return mode.columns.map((column) => known[column]).filter(Boolean);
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
 * @param {Mode} mode
 */
function description(mode) {
  return element('p.summary', {}, element('span', {}, modeSummary(mode)), ' ',
    mode.ranked_by === 'time' && tr('Only finished games are ranked.'),
    mode.ranked_by === 'rating' && tr('Only quick matches are ranked.'));
}

export class TopBoard {
  /** @param {import('./modes.js').ModeList} modes */
  constructor(modes) {
    this.modes = modes;
    this.seasons = new SeasonList();
    this.query = {mode: '', view: VIEWS[0], player: '', season: '', from: ''};
    /** @type {TopEntry[] | null} With one more than is shown, if the ranking goes on. */
    this.entries = null;
    /** Of the last answer to this query. */
    this.status = 200;
  }

  /** @param {import('./route.js').Route} route */
  open({mode, view, player, season, from}) {
    if (linkTo({mode, view, player, season, from}) === linkTo(this.query)) return;
    this.query = {mode, view, player, season, from};
    this.entries = null;
    this.status = 200;
  }

  /** @param {string} season */
  linkToSeason(season) {
    const mode = this.modes.find(this.query.mode);
    return linkTo({...this.query, mode: mode ? modeId(mode) : this.query.mode, season, from: ''});
  }

  offset() {
    return Number(this.query.from || 1) - 1;
  }

  async poll() {
    const {query} = this;
    const mode = this.modes.find(query.mode);
    if (!mode || this.status === 400) return;
    const asked = get('top', {
      mode: modeId(mode), view: query.view, player: query.player, season: query.season, offset: String(this.offset()),
      limit: String(TOP_ROWS + 1)});
    const [{status, body}] = await Promise.all([asked, this.seasons.poll(query.season)]);
    if (query !== this.query) return;
    this.status = status;
    this.entries = body || this.entries;
  }

  /** @param {HTMLElement} region */
  render(region) {
    const {view, player, season} = this.query;
    const mode = this.modes.find(this.query.mode);
    const entries = ((mode && this.entries) || []).slice(0, TOP_ROWS);
    // A link with nothing after its # would scroll to the top.
    const id = mode ? modeId(mode) : this.query.mode;
    const views = [tr('Games'), tr('Players'), tr('Bots')].map(
      (text, at) => tab(text, linkTo({mode: id, view: VIEWS[at], season}), VIEWS[at] === view && !player));
    show(region,
      element('div.heading', {}, element('h2', {id: 'top-title'}, this.title()),
        element('nav.views', {'aria-label': tr('View')}, ...views)),
      this.modes.all.length > 0 && this.modeTabs(mode),
      this.seasons.choice(season),
      mode && description(mode),
      mode && this.revisionTabs(mode),
      mode && player && element('h3', {}, tr('Best of {}', player)),
      mode && entries.length > 0 ? this.rows(mode, entries) : emptyState(this.whyEmpty(mode)),
      ...entryMarks().map((mark) => entries.some((entry) => entry[mark.field]) &&
        element('small.legend', {}, markTag(mark), mark.why)),
      mode && this.pageLinks(id));
    const choice = region.querySelector('select');
    const chosen = this.seasons.optionFor(season);
    if (choice && choice.value !== chosen) choice.value = chosen;
  }

  title() {
    return this.query.from ? tr('From rank {}', this.offset() + 1) : tr('Top 8');
  }

  /** @param {string} mode */
  pageLinks(mode) {
    const offset = this.offset();
    const more = !this.entries || this.entries.length > TOP_ROWS;
    /** @type {(key: string, label: string, text: string, to: number, enabled: boolean) => Node} */
    const link = (key, label, text, to, enabled) => element('a.button.quiet', {
      href: linkTo({...this.query, mode, from: to > 0 ? String(to + 1) : ''}), 'data-key': key,
      'aria-label': label, 'aria-disabled': !enabled && 'true'}, text);
    return (offset > 0 || (this.entries && more)) && element('nav.pages', {'aria-label': tr('Pages')},
      link('first', tr('Top 8'), tr('Top 8'), 0, offset > 0),
      link('higher', tr('Previous page'), '‹', offset - TOP_ROWS, offset > 0),
      link('lower', tr('Next page'), '›', offset + (more ? TOP_ROWS : 0), more));
  }

  /** @param {Mode | undefined} shown */
  modeTabs(shown) {
    const tabs = this.modes.current().map((mode) => tab(
      modeTitle(mode), linkTo({...this.query, mode: mode.mode, from: ''}),
      shown !== undefined && mode.mode === shown.mode));
    const inRow = Math.ceil(tabs.length / Math.ceil(tabs.length / MOST_TABS_IN_A_ROW));
    return element('nav.modes', {'aria-label': tr('Mode'), 'data-in-row': inRow}, ...tabs);
  }

  /**
   * Each revision of a mode's rules has a leaderboard of its own.
   * @param {Mode} shown
   */
  revisionTabs(shown) {
    const tabs = this.modes.revisionsOf(shown.mode).map((mode) => tab(
      tr('Revision {}', mode.revision),
      linkTo({...this.query, mode: `${mode.mode}@${mode.revision}`, from: ''}), mode === shown));
    return tabs.length > 1 && element('nav.revisions', {'aria-label': tr('Rules')}, ...tabs);
  }

  /** @param {Mode | undefined} mode */
  whyEmpty(mode) {
    const {view, player, season} = this.query;
    if (!mode && this.modes.all.length > 0) return tr('This server has no mode called “{}”.', this.query.mode);
    if (this.status === 400) return tr('That is not a valid name.');
    if (this.status === 404) return tr('This server has no season called “{}”.', season);
    if (this.status !== 200) return tr('The leaderboard cannot be read just now.');
    if (!this.entries || !mode) return tr('Loading…');
    if (this.query.from) return tr('The list ends before this page.');
    if (player) return tr('{} has no ranked game in this mode.', player);
    const shown = this.seasons.find(season);
    if (shown && shown.ended_at) return tr('That season has nothing in this list.');
    if (mode.ranked_by !== 'rating') return tr('No games here yet. The first one takes the top place.');
    if (view === 'bots') return tr('Bots are not rated.');
    return tr('No ratings yet. Quick matches between two people earn them.');
  }

  /**
   * @param {Mode} mode
   * @param {TopEntry[]} entries
   */
  rows(mode, entries) {
    // One player's games are only numbered among themselves. Their rating has a true rank.
    const ranked = !this.query.player || mode.ranked_by === 'rating';
    const numbers = numberColumns(mode);
    const columns = /** @type {[string, string][]} */ ([
      ['rank', ranked ? tr('Rank') : '#'], ['name', tr('Name')],
      ...numbers.map(({label}, at) => [at ? 'detail' : 'figure', label]),
      ['date', tr('Date')], ['replay', tr('Replay')]]);
    return tableOf(this.title(), columns, entries.map((entry) => [
      element('span.medal', {'data-place': ranked && entry.rank}, String(entry.rank)),
      profileLink(entry.name, markedName(entry), entry.game_id),
      ...numbers.map(({valueFor}) => valueFor(entry)),
      date(Date.parse(entry.finished_at)),
      replayLinks(entry.name, entry)]));
  }
}
