// A player's profile: a card for each mode that they have played, and their games.

import {get} from './api.js';
import {progressChart} from './chart.js';
import {element, show} from './dom.js';
import {clock, count, date, exactClock, tr} from './language.js';
import {modeId, modeTitle} from './modes.js';
import {emptyState, nameTag, profileLink, replayLinks, tableOf} from './parts.js';
import {linkTo, linkToPlay} from './route.js';

/** @typedef {import('./api.js').ModeSummary} ModeSummary */
/** @typedef {import('./api.js').PastGame} PastGame */
/** @typedef {import('./api.js').Profile} Profile */

/** @param {import('./api.js').Mode} mode */
function valueWriter({ranked_by: rankedBy}) {
  if (rankedBy === 'time') return exactClock;
  return rankedBy === 'rating' ? String : count;
}

/** @param {ModeSummary} summary */
function summaryFacts(summary) {
  const {best, solo_games: games, matches} = summary;
  return [
    best && date(Date.parse(best.finished_at)),
    summary.rating !== null && tr('Rated: {} won, {} lost, {} drawn', summary.wins, summary.losses, summary.draws),
    games > 0 && tr('Games: {}', games),
    matches > 0 && tr('Matches: {}, {} won', matches, summary.matches_won),
  ].filter(Boolean).join(' · ');
}

/**
 * @param {string} name
 * @param {import('./api.js').Mode} mode
 * @param {ModeSummary} summary
 */
function summaryCard(name, mode, summary) {
  const {best, rank} = summary;
  const value = best ? best.value : summary.rating;
  const textOf = valueWriter(mode);
  const bot = best !== null && best.bot;
  const rated = mode.ranked_by === 'rating';
  // The page of the leaderboard that has the player on it.
  const place = rank !== null && linkTo({
    mode: modeId(mode), view: bot ? 'bots' : '', from: rank > 8 ? String(rank - (rank - 1) % 8) : ''});
  return element('li.card', {},
    element('h3', {}, modeTitle(mode), !mode.current && ` (${tr('Revision {}', mode.revision)})`, ' ',
      element('small', {}, rated ? tr('Rating') : tr('Personal best'))),
    element('div.record', {},
      element('strong', {}, value === null ? '–' : textOf(value)),
      summary.provisional && element('span.tag.provisional', {}, tr('Provisional')),
      place && rank !== null &&
        element('a.place', {href: place}, bot ? tr('#{} among bots', rank) : tr('Rank {}', rank)),
      best && replayLinks(name, best)),
    element('small', {}, summaryFacts(summary)),
    summary.chart.length > 1 ? progressChart(summary, mode.ranked_by === 'time', textOf) :
      element('small.chart', {},
        rated ? tr('The chart starts after two rated matches.') : tr('The chart starts after two ranked games.')));
}

/**
 * @param {PastGame} game
 * @param {import('./api.js').Mode | undefined} mode
 */
function pastResult(game, mode) {
  const change = game.rating_change === null ? '' : ` ${game.rating_change < 0 ? '' : '+'}${game.rating_change}`;
  if (game.outcome === 'won') return element('span.won', {}, tr('Won') + change);
  if (game.outcome === 'drawn') return tr('Draw') + change;
  if (game.outcome) return element('span.lost', {}, game.players > 2 ? `#${game.place}` : tr('Lost') + change);
  if (!mode || mode.ranked_by !== 'time') return count(game.score);
  return game.ending === 'goal' ? exactClock(game.time_ms) : element('small', {}, tr('Unfinished'));
}

/**
 * @param {PastGame} game
 * @param {import('./api.js').Mode | undefined} mode
 */
function pastTitle(game, mode) {
  const {opponent, opponent_bot: bot} = game;
  const other = opponent && nameTag({name: opponent, bot});
  return element('span.who', {}, mode ? modeTitle(mode) : game.mode,
    game.players > 2 && element('small', {}, tr('{} players', game.players)),
    opponent && other && (bot ? other : profileLink(opponent, other, game.game_id)),
    game.practice && element('span.tag.provisional', {}, tr('Practice')),
    game.flagged && element('span.tag.flagged', {}, tr('Flagged')));
}

export class ProfileView {
  /** @param {import('./modes.js').ModeList} modes */
  constructor(modes) {
    this.modes = modes;
    this.query = {profile: '', mode: ''};
    /** @type {Profile | null} With the games of every page so far. */
    this.profile = null;
    /** Its games are those that `query` asks for. */
    this.loaded = false;
    this.status = 200;
  }

  title() {
    return this.profile ? this.profile.name : this.query.profile;
  }

  /** @param {import('./route.js').Route} route */
  open({profile, mode}) {
    if (linkTo({profile, mode}) === linkTo(this.query)) return;
    if (profile !== this.query.profile) this.profile = null;
    this.query = {profile, mode};
    this.loaded = false;
    this.status = 200;
  }

  /** @param {string} before */
  async fetchPage(before) {
    const {query} = this;
    // A browser would resolve a name that is only dots, and the server ignores the space.
    const name = encodeURIComponent(query.profile.replace(/^\.+$/, '$& '));
    const {status, body} = await get(`players/${name}`, {mode: query.mode, before});
    if (query !== this.query) return null;
    this.status = status;
    return /** @type {Profile | null} */ (body);
  }

  /** It is read once, so that rows do not move under someone who is far down the list. */
  async poll() {
    if (this.loaded || this.status === 400 || this.status === 404) return;
    const first = await this.fetchPage('');
    if (!first) return;
    this.profile = first;
    this.loaded = true;
  }

  async loadOlder() {
    const {profile} = this;
    const older = profile && profile.older;
    const page = older && await this.fetchPage(String(older));
    if (!page || !profile || profile.older !== older) return;
    profile.games.push(...page.games);
    profile.older = page.older;
  }

  /**
   * @param {HTMLElement} region
   * @param {boolean} playable Whether the server has the browser game.
   * @param {string} home The link back.
   */
  render(region, playable, home) {
    const {profile} = this;
    show(region,
      element('div.heading', {}, element('a.button.quiet.back', {href: home}, tr('Back')),
        element('h1', {id: 'profile-title', tabindex: -1}, nameTag({name: this.title(), bot: false})),
        profile && playable &&
          element('a.button', {href: linkToPlay({profile: profile.name})}, tr('Open in the game'))),
      profile && profile.modes.length > 0 ?
        this.sections(profile) : element('div.card', {}, emptyState(this.whyEmpty())));
  }

  whyEmpty() {
    if (this.status === 404) return tr('Nobody has played under that name here.');
    if (this.status === 400) return this.modes.find(this.query.mode) ? tr('That is not a valid name.') :
      tr('This server has no mode called “{}”.', this.query.mode);
    if (this.status !== 200) return tr('The server cannot reach its database just now.');
    return this.loaded ? tr('No games yet. Each one that is played will be here, with its replay.') : tr('Loading…');
  }

  /** @param {Profile} profile */
  sections({name, modes: summaries, games, older}) {
    const played = this.modes.all.flatMap((mode) => summaries
      .filter((summary) => summary.mode === mode.mode && summary.revision === mode.revision)
      .map((summary) => summaryCard(name, mode, summary)));
    /** @type {(text: string, mode: string) => Node} */
    const filter = (text, mode) => element('a', {
      href: linkTo({profile: this.query.profile, mode}), 'aria-current': mode === this.query.mode && 'true'}, text);
    const filters = this.modes.current().filter(({mode}) => summaries.some((summary) => summary.mode === mode))
      .map((mode) => filter(modeTitle(mode), mode.mode));
    return element('div.sections', {},
      element('section', {'aria-labelledby': 'bests-title'},
        element('h2', {id: 'bests-title'}, tr('Personal bests')), element('ul.bests', {}, ...played)),
      element('section.card', {'aria-labelledby': 'past-title'},
        element('div.heading', {}, element('h2', {id: 'past-title'}, tr('Recent games')),
          element('nav.views', {'aria-label': tr('Mode')}, filter(tr('All modes'), ''), ...filters)),
        this.loaded && games.length > 0 ? this.rows(name, games) : emptyState(this.whyEmpty()),
        this.loaded && older !== null && element('button.button.quiet', {id: 'older'}, tr('Older games'))));
  }

  /**
   * @param {string} name
   * @param {PastGame[]} games
   */
  rows(name, games) {
    const columns = /** @type {[string, string][]} */ ([
      ['name', tr('Game')], ['figure', tr('Result')], ['detail', tr('Lines')], ['detail', tr('Time')],
      ['date', tr('Date')], ['replay', tr('Replay')]]);
    return tableOf(tr('Recent games'), columns, games.map((game) => {
      const mode = this.modes.find(`${game.mode}@${game.revision}`);
      return [pastTitle(game, mode), pastResult(game, mode), count(game.lines), clock(game.time_ms),
        date(Date.parse(game.finished_at)), replayLinks(name, game)];
    }));
  }
}
