// Joins the address, the server's answers and the visitor's actions to the parts of the page.

import {downloadWithProof, get, getServer} from './api.js';
import {byId, show} from './dom.js';
import {Featured} from './featured.js';
import {chooseLanguage, tr} from './language.js';
import {gameRow, LiveList, roomRow} from './lists.js';
import {ModeList} from './modes.js';
import {renderNotices, renderRefusal} from './notices.js';
import {HomePlace} from './place.js';
import {ProfileView} from './profile.js';
import {isHome, linkTo, pageOf, parseRoute} from './route.js';
import {renderFixedText, renderOutage} from './surround.js';
import {TopBoard} from './top.js';
import {WatchView} from './watching.js';

const POLL_MS = 5000;

/** @type {import('./api.js').ServerInfo | null} */
let server = null;
/** Of the last answer that shows whether the server is there. */
let lastStatus = 200;
/** @type {import('./api.js').Answer<unknown> | null} While the server does not let the visitor in. */
let refusal = null;
let downloadFailed = false;
let shownLink = location.hash;
let route = parseRoute(shownLink.slice(1));
let pollTimer = 0;
/** The profile from which a replay was opened, if it was. */
let profileLeft = '';

const modes = new ModeList();
const topBoard = new TopBoard(modes);
/** @type {LiveList<import('./api.js').LiveRoom>} */
const rooms = new LiveList('rooms', (room) => roomRow(room, modes, hasBrowserGame()));
/** @type {LiveList<import('./api.js').LiveGame>} */
const games = new LiveList('games', (game) => gameRow(game, rooms.entries(), modes));
/** @type {Featured} */
const featured = new Featured(() => featured.render(hasBrowserGame()));
const watchView = new WatchView({moved: boardMoved, keyPressed});
const profileView = new ProfileView(modes);
const homePlace = new HomePlace();

/** Most servers have it, so Play is offered without waiting to hear. */
function hasBrowserGame() {
  return !server || server.browser_game;
}

function linkBack() {
  return profileLeft || homePlace.link;
}

function renderAll() {
  const page = refusal ? 'refused' : pageOf(route);
  document.body.dataset.page = page;
  for (const id of ['refused', 'home', 'profile', 'watch']) byId(id).hidden = id !== page;
  const serverName = server && server.name !== 'Tenwide' ? server.name : '';
  show(byId('server'), serverName);
  renderFixedText(hasBrowserGame());
  renderOutage(page === 'home' || (!server && !refusal) ? lastStatus : 200);
  renderNotices(server, downloadFailed ? tr('The replay could not be downloaded.') : '');
  if (refusal) renderRefusal(refusal, route);
  topBoard.render(byId('top'));
  games.render(byId('games'));
  rooms.render(byId('rooms'));
  featured.render(hasBrowserGame());
  watchView.render(route, server, rooms.entries(), linkBack());
  if (page === 'profile') profileView.render(byId('profile'), hasBrowserGame(), linkBack());
  const subject = {refused: '', home: '', profile: profileView.title(), watch: watchView.title}[page];
  document.title = [subject, serverName, 'Tenwide'].filter(Boolean).join(' · ');
}

/**
 * At the start, and after an outage, since the server may have been replaced.
 * @param {import('./api.js').ServerInfo} about
 */
async function meetServer(about) {
  const all = await get('modes');
  lastStatus = all.status;
  if (lastStatus !== 200) return;
  server = about;
  modes.all = all.body;
}

async function pollServer() {
  const about = await getServer();
  refusal = about.status === 401 || about.status === 403 ? about : null;
  const known = server && lastStatus === 200;
  lastStatus = about.status;
  if (refusal) server = null;
  else if (about.body && known) server = about.body;
  else if (about.body) await meetServer(about.body);
}

async function pollLists() {
  [lastStatus] = await Promise.all([games.poll(), rooms.poll(), topBoard.poll()]);
  if (games.wantedOffset === 0) featured.choose(games.entries(), performance.now());
}

/** Counted from the last answer, so a slow server is asked less often. */
function pollLater() {
  clearTimeout(pollTimer);
  pollTimer = setTimeout(poll, POLL_MS);
}

async function poll() {
  if (document.hidden) return;
  const about = pollServer();
  if (!server || lastStatus !== 200) await about;
  if (lastStatus === 200 && isHome(route)) await pollLists();
  if (lastStatus === 200 && pageOf(route) === 'profile') await profileView.poll();
  if (!hasBrowserGame()) await watchView.seekReplay(route);
  await about;
  renderAll();
  downloadFailed = false;
  // A stranger asks again only on coming back to the page.
  if (!refusal) pollLater();
}

function readAddress() {
  shownLink = location.hash;
  route = parseRoute(shownLink.slice(1));
  if (isHome(route)) topBoard.open(route);
  if (pageOf(route) !== 'watch') profileView.open(route);
  renderAll();
}

async function navigated() {
  const before = route;
  const next = parseRoute(location.hash.slice(1));
  const [wasHome, isNowHome] = [before, next].map(isHome);
  const sameProfile = pageOf(next) === 'profile' && next.profile === before.profile;
  if (pageOf(next) !== 'watch') profileLeft = '';
  else if (pageOf(before) === 'profile') profileLeft = shownLink;
  if (wasHome && !isNowHome) homePlace.save(shownLink);
  readAddress();
  if (!isNowHome && !sameProfile) {
    scrollTo(0, 0);
    byId(`${refusal ? 'refused' : pageOf(route)}-title`).focus();
  }
  const returned = isNowHome && !wasHome;
  const neverShown = !games.page;
  if (returned) homePlace.restore();
  await poll();
  if (returned && neverShown) homePlace.restore();
}

/** @param {import('./board.js').Target} target */
function boardMoved({room, game, watch}) {
  if (pageOf(route) !== 'watch') return;
  history.replaceState(null, '', linkTo({room, game, watch}));
  readAddress();
}

/** @param {MouseEvent} event */
function clicked({target}) {
  const button = target instanceof Element ? target.closest('button') : null;
  if (button && button.id === 'older') profileView.loadOlder().then(renderAll);
  if (!button || !button.dataset.turn) return;
  (byId('games').contains(button) ? games : rooms).turn(Number(button.dataset.turn)).then(renderAll);
}

/** @param {KeyboardEvent} event */
function keyPressed({key, altKey, ctrlKey, metaKey}) {
  if (key === 'Escape' && !altKey && !ctrlKey && !metaKey && !isHome(route)) location.hash = linkBack();
}

async function start() {
  readAddress();
  await poll();
  if (!isHome(route) || scrollY > 0) return;
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType('navigation'));
  if (visit && visit.type !== 'navigate' && homePlace.restore()) return;
  // A link to a top 8 should show it, though on a phone it is below the first screen.
  if (linkTo(route) !== '#' && byId('top').offsetTop > innerHeight / 2) byId('top').scrollIntoView();
}

addEventListener('hashchange', navigated);
addEventListener('click', clicked);
addEventListener('click', (click) => downloadWithProof(click, () => {
  downloadFailed = true;
  renderAll();
  scrollTo(0, 0);
}));
addEventListener('keydown', keyPressed);
addEventListener('pagehide', () => isHome(route) && homePlace.save(shownLink));
document.addEventListener('visibilitychange', () => {
  featured.render(hasBrowserGame());
  poll();
});
byId('language').addEventListener('change', ({target}) => {
  chooseLanguage(/** @type {HTMLSelectElement} */ (target).value);
  renderAll();
});
byId('top').addEventListener('change', ({target}) => {
  location.hash = topBoard.linkToSeason(/** @type {HTMLSelectElement} */ (target).value);
});
byId('find').addEventListener('submit', (event) => {
  event.preventDefault();
  const watch = /** @type {HTMLInputElement} */ (byId('find-name')).value.trim();
  if (watch) location.hash = linkTo({watch});
});
start();
