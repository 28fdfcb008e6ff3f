// What is being watched, as the server has told of it.

import {refuses} from './parts.js';
import {REFUSALS} from './schema.js';

/** @typedef {{watch: string, game: string, room: string}} Target All empty to watch nothing. */

/** A replay is saved a moment after its result, if it is saved at all. */
const REPLAY_TRIES = 10;
/** Asking from past the end of a replay tells whether it exists, and fetches nothing. */
const PAST_THE_END = 2 ** 32 - 1;

export class Watcher {
  /** @param {import('./link.js').Link} link */
  constructor(link) {
    this.link = link;
    /** @type {Target} */
    this.target = {watch: '', game: '', room: ''};
    /** Until each Leave is answered, what arrives is about an earlier target. */
    this.unansweredLeaves = 0;
    /** @type {'loading' | 'absent' | 'badName' | 'present'} */
    this.state = 'loading';
    /** @type {import('./schema.js').Room | null} */
    this.room = null;
    /** @type {import('./schema.js').Table | null} */
    this.table = null;
    /** @type {import('./schema.js').Snapshot[]} By seat. */
    this.boards = [];
    /** @type {import('./schema.js').Standing[] | null} */
    this.standings = null;
    this.focus = 0;
    /** Whether the viewer picked the large field. If not, it moves on when its player is out. */
    this.chosen = false;
    this.replay = {gameId: '', tries: 0, found: false};
  }

  /** @param {Target} target */
  open({watch, game, room}) {
    this.target = {watch, game, room};
    this.state = 'loading';
    this.room = this.table = this.standings = null;
    this.seekReplay('');
    if (this.link.state !== 'live') return;
    this.unansweredLeaves += 1;
    this.link.send({leave: {}});
    this.ask();
  }

  /** On a new connection. */
  reopen() {
    this.unansweredLeaves = 0;
    this.open(this.target);
  }

  ask() {
    const {watch, game, room} = this.target;
    if (room) this.link.send({join_room: {name: room, watch: true}});
    else if (game) this.link.send({watch: {game_id: game}});
    else if (watch) this.link.send({watch: {name: watch, wait: true}});
  }

  poll() {
    if (this.state === 'absent' && this.target.room) this.ask();
    if (this.replay.found || this.replay.tries === 0) return;
    this.replay.tries -= 1;
    this.link.send({replay: {game_id: this.replay.gameId, offset: PAST_THE_END}});
  }

  /** @param {string} gameId Empty to stop seeking. */
  seekReplay(gameId) {
    this.replay = {gameId, tries: gameId ? REPLAY_TRIES : 0, found: false};
    if (gameId) this.poll();
  }

  /** @param {number} seat */
  choose(seat) {
    this.chosen = true;
    this.enlarge(seat);
  }

  /** @param {number} seat */
  enlarge(seat) {
    this.focus = seat;
    if (this.table && this.table.seats.length > 2 && !this.standings) this.link.send({focus: {seat}});
  }

  /**
   * @param {import('./schema.js').ServerMessage} message
   * @returns {boolean} Whether there is something new to show.
   */
  take({left, refusal, waiting, room, table, snapshot, result, replay}) {
    if (this.unansweredLeaves > 0) {
      if (left) this.unansweredLeaves -= 1;
      return false;
    }
    if (snapshot) this.takeBoard(snapshot);
    else if (table) this.takeTable(table);
    else if (result) this.takeResult(result.game_id, result.standings);
    else if (room) this.takeRoom(room);
    else if (replay) this.replay.found = replay.game_id === this.replay.gameId;
    else if (waiting || left) this.takeAbsence('absent');
    else if (refusal && refuses(refusal, 'watch', 'join_room')) {
      this.takeAbsence(refusal.code === REFUSALS.BAD_NAME ? 'badName' : 'absent');
    } else return false;
    return true;
  }

  /** @param {'absent' | 'badName'} state */
  takeAbsence(state) {
    this.state = state;
    this.room = null;
    // The results of a room that has closed are still worth reading.
    if (!this.standings) this.table = null;
    if (this.target.game) this.seekReplay(this.target.game);
  }

  /** @param {import('./schema.js').Room} room */
  takeRoom(room) {
    this.state = 'present';
    this.room = room;
  }

  /** @param {import('./schema.js').Table} table */
  takeTable(table) {
    const again = this.table !== null && this.table.game_id === table.game_id;
    this.state = 'present';
    this.table = table;
    if (again) return;
    this.boards = [];
    this.standings = null;
    this.seekReplay('');
    const named = table.seats.findIndex((seat) => seat.name === this.target.watch);
    const followed = table.followed_seat === undefined ? named : table.followed_seat;
    this.chosen = followed >= 0;
    this.enlarge(Math.max(0, followed));
  }

  /** @param {import('./schema.js').Snapshot} board */
  takeBoard(board) {
    if (!this.table || board.seat >= this.table.seats.length) return;
    this.boards[board.seat] = board;
    const large = this.boards[this.focus];
    if (this.chosen || !large || !large.ending) return;
    const alive = this.boards.findIndex((other) => other && !other.ending);
    if (alive >= 0) this.enlarge(alive);
  }

  /**
   * @param {string} gameId
   * @param {import('./schema.js').Standing[]} standings
   */
  takeResult(gameId, standings) {
    if (!this.table || this.table.game_id !== gameId) return;
    this.standings = standings;
    this.seekReplay(gameId);
  }
}
