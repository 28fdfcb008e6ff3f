// Joins the address, the server's messages and the viewer's actions to the parts of the page.

import {byId} from './dom.js';
import {chooseLanguage} from './language.js';
import {Link} from './link.js';
import {gameRow, linkToGame, LiveList, roomRow} from './lists.js';
import {ModeList} from './modes.js';
import {currentRoute, isHome, linkTo} from './route.js';
import {neighbourOf, renderFeatured, renderStage, titleOf} from './stage.js';
import {renderFixedText, renderStatus} from './surround.js';
import {TopBoard} from './top.js';
import {Watcher} from './watcher.js';

const POLL_MS = 2000;
const NOTHING = {watch: '', game: '', room: ''};

/** @type {Link} */
const link = new Link(received, () => renderStatus(link));
const modes = new ModeList();
const top = new TopBoard(link, modes);
/** @type {LiveList<import('./schema.js').LiveRoom>} */
const rooms = new LiveList(link, 'rooms', (room) => roomRow(room, modes));
/** @type {LiveList<import('./schema.js').LiveGame>} */
const games = new LiveList(link, 'games', (game) => gameRow(game, rooms.page ? rooms.page.entries : [], modes));
const watcher = new Watcher(link);
let route = currentRoute();
let featuredLink = '';
let serverName = '';
let stageIsDue = false;

function drawStage() {
  stageIsDue = false;
  if (isHome(route)) renderFeatured(byId('stage'), watcher, featuredLink);
  else renderStage(byId('stage'), watcher, modes);
  const names = new Set([isHome(route) ? '' : titleOf(watcher), serverName, 'Tenwide']);
  const title = [...names].filter(Boolean).join(' · ');
  if (document.title !== title) document.title = title;
}

/** Snapshots can come faster than the screen shows them. */
function drawStageSoon() {
  if (!stageIsDue) requestAnimationFrame(drawStage);
  stageIsDue = true;
}

function drawAll() {
  document.body.dataset.page = isHome(route) ? 'home' : 'watch';
  byId('main').hidden = false;
  byId('server').textContent = serverName === 'Tenwide' ? '' : serverName;
  renderFixedText();
  renderStatus(link);
  top.render(byId('top'));
  games.render(byId('games'));
  rooms.render(byId('rooms'));
  drawStage();
}

function poll() {
  if (document.hidden) return;
  watcher.poll();
  if (!isHome(route)) return;
  top.poll();
  // Rooms first, since the list of games names them.
  rooms.poll();
  games.poll();
}

/**
 * Stays with the featured game until it ends or is paused, and then takes the one with the most lines.
 * @param {import('./schema.js').LiveGame[]} live
 */
function feature(live) {
  const board = watcher.table && watcher.boards[watcher.focus];
  if (!isHome(route) || document.hidden || (board && !board.ending && !board.paused)) return;
  const game = live.find((candidate) => !candidate.paused);
  if (!game && (!board || !board.ending)) return;
  featuredLink = game ? linkToGame(game) : '';
  watcher.open(game ? {watch: game.name, game: game.game_id, room: ''} : NOTHING);
  drawStageSoon();
}

/** @param {import('./schema.js').ServerMessage} message */
function received(message) {
  if (message.welcome) {
    serverName = message.welcome.server_name;
    modes.all = message.welcome.modes;
    top.open(route);
    watcher.reopen();
    poll();
    drawAll();
  } else if (message.games) {
    games.take(message.games);
    games.render(byId('games'));
    feature(message.games.entries);
  } else if (message.rooms) {
    rooms.take(message.rooms);
    rooms.render(byId('rooms'));
  } else if (top.take(message)) {
    top.render(byId('top'));
  } else if (watcher.take(message)) {
    drawStageSoon();
  }
}

function navigated() {
  const stayedHome = isHome(route) && isHome(currentRoute());
  route = currentRoute();
  if (isHome(route)) top.open(route);
  if (!stayedHome) {
    watcher.open(route);
    poll();
  }
  drawAll();
  if (stayedHome) return;
  scrollTo(0, 0);
  const start = document.querySelector(isHome(route) ? '.modes [aria-current]' : '#stage-title');
  if (start instanceof HTMLElement) start.focus({preventScroll: true});
}

/** A hidden home page is not a spectator. */
function visibilityChanged() {
  if (document.hidden && isHome(route)) watcher.open(NOTHING);
  poll();
}

/** @param {MouseEvent} event */
function clicked({target, detail}) {
  const button = target instanceof Element ? target.closest('button') : null;
  if (!button) return;
  if (button.dataset.turn) (byId('games').contains(button) ? games : rooms).turn(Number(button.dataset.turn));
  if (button.dataset.choose) {
    watcher.choose(Number(button.dataset.choose));
    drawStage();
    // On a phone the large field is above the grid. A key press, which has no count of clicks, stays put.
    const large = document.querySelector('.seat');
    if (large && detail > 0) large.scrollIntoView({block: 'nearest'});
  }
}

/** @param {KeyboardEvent} event */
function keyPressed(event) {
  const {target, key} = event;
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (key === 'Escape' && !isHome(route)) location.hash = '';
  const neighbour = target instanceof HTMLElement && target.dataset.choose ? neighbourOf(target, key) : null;
  if (!neighbour) return;
  event.preventDefault();
  neighbour.focus();
}

addEventListener('hashchange', navigated);
addEventListener('resize', drawStageSoon);
addEventListener('click', clicked);
addEventListener('keydown', keyPressed);
document.addEventListener('visibilitychange', visibilityChanged);
byId('language').addEventListener('change', ({target}) => {
  chooseLanguage(/** @type {HTMLSelectElement} */ (target).value);
  drawAll();
});
byId('find').addEventListener('submit', (event) => {
  event.preventDefault();
  location.hash = linkTo({watch: /** @type {HTMLInputElement} */ (byId('find-name')).value.trim()});
});
setInterval(poll, POLL_MS);
top.open(route);
watcher.open(route);
drawAll();
