// The part of proto/ that the page uses. A test keeps the two in step.

/**
 * For each message, its fields by name: the number, the type, and a label if it has one.
 * Enums are `enum`. `text` is a `bytes` field that holds UTF-8.
 * @type {Record<string, Record<string, [number, string, ('repeated' | 'optional')?]>>}
 */
export const MESSAGES = {
  ClientMessage: {
    hello: [1, 'Hello'], ping: [3, 'Ping'], watch: [9, 'Watch'], leave: [10, 'Leave'], top: [11, 'TopRequest'],
    games: [12, 'GamesRequest'], replay: [13, 'ReplayRequest'], rooms: [14, 'RoomsRequest'],
    join_room: [16, 'JoinRoom'], focus: [23, 'Focus'],
  },
  Hello: {protocol_version: [1, 'uint32']},
  Ping: {},
  Watch: {name: [1, 'text'], game_id: [2, 'text'], wait: [3, 'bool']},
  Leave: {},
  TopRequest: {mode: [1, 'enum'], view: [2, 'enum'], player: [3, 'text'], follow: [4, 'bool']},
  GamesRequest: {offset: [1, 'uint32']},
  ReplayRequest: {game_id: [1, 'text'], offset: [2, 'uint32']},
  RoomsRequest: {offset: [1, 'uint32']},
  JoinRoom: {name: [1, 'text'], watch: [2, 'bool']},
  Focus: {seat: [1, 'uint32']},

  ServerMessage: {
    refusal: [1, 'Refusal'], welcome: [2, 'Welcome'], snapshot: [3, 'Snapshot'], table: [5, 'Table'],
    result: [7, 'Result'], top: [9, 'Top'], games: [10, 'Games'], replay: [11, 'ReplayPart'],
    rooms: [12, 'Rooms'], room: [14, 'Room'], left: [16, 'Left'], waiting: [17, 'Waiting'],
  },
  Refusal: {code: [1, 'enum'], text: [2, 'string'], fatal: [3, 'bool'], request: [4, 'uint32']},
  Welcome: {server_name: [3, 'string']},
  Snapshot: {
    field: [1, 'bytes'], falling: [2, 'uint32'], falling_cells: [3, 'bytes'], next: [4, 'bytes'],
    time_ms: [5, 'uint32'], lines: [6, 'uint32'], score: [7, 'uint64'], seat: [10, 'uint32'], held: [16, 'enum'],
    pending: [18, 'Garbage', 'repeated'], ending: [19, 'enum'], sent: [21, 'uint32'], paused: [24, 'bool'],
  },
  Garbage: {rows: [1, 'uint32']},
  Table: {
    game_id: [2, 'string'], mode: [3, 'enum'], seats: [4, 'Table.Seat', 'repeated'],
    followed_seat: [6, 'uint32', 'optional'], practice: [7, 'bool'],
  },
  'Table.Seat': {name: [1, 'string'], bot: [2, 'bool']},
  Result: {game_id: [1, 'string'], standings: [2, 'Standing', 'repeated']},
  Standing: {
    name: [1, 'string'], bot: [2, 'bool'], place: [3, 'uint32'], lines: [5, 'uint32'], attack: [7, 'uint32'],
    time_ms: [9, 'uint32'],
  },
  Top: {mode: [1, 'enum'], view: [2, 'enum'], player: [3, 'string'], entries: [4, 'Top.Entry', 'repeated']},
  'Top.Entry': {
    rank: [1, 'uint32'], name: [2, 'string'], bot: [3, 'bool'], score: [4, 'int64'], lines: [5, 'uint32'],
    time_ms: [6, 'uint32'], game_id: [7, 'string'], finished_at_ms: [8, 'int64'], flagged: [9, 'bool'],
    provisional: [10, 'bool'],
  },
  Games: {entries: [1, 'Games.Entry', 'repeated'], offset: [2, 'uint32'], total: [3, 'uint32']},
  'Games.Entry': {
    game_id: [1, 'string'], name: [2, 'string'], bot: [3, 'bool'], mode: [4, 'enum'], lines: [5, 'uint32'],
    paused: [6, 'bool'], watchers: [7, 'uint32'], room: [8, 'string'],
  },
  ReplayPart: {game_id: [1, 'string']},
  Rooms: {entries: [1, 'Rooms.Entry', 'repeated'], offset: [2, 'uint32'], total: [3, 'uint32']},
  'Rooms.Entry': {
    name: [1, 'string'], mode: [2, 'enum'], players: [3, 'uint32'], capacity: [4, 'uint32'], phase: [5, 'enum'],
    quick: [6, 'bool'],
  },
  Room: {
    name: [1, 'string'], mode: [3, 'enum'], capacity: [4, 'uint32'], phase: [5, 'enum'],
    members: [6, 'Room.Member', 'repeated'], quick: [9, 'bool'],
  },
  'Room.Member': {name: [2, 'string'], bot: [3, 'bool'], ready: [4, 'bool'], away: [5, 'bool'], wins: [6, 'uint32']},
  Left: {},
  Waiting: {},
};

// Each enum's values in order, without their prefix.
export const MODES = /** @type {const} */ (['classic', 'marathon', 'sprint', 'versus']);
export const VIEWS = /** @type {const} */ (['games', 'players', 'bots']);
export const PHASES = /** @type {const} */ (['waiting', 'countdown', 'playing']);
export const ENDINGS = /** @type {const} */ (['none', 'topped_out', 'goal', 'resigned', 'survived']);
export const REFUSALS = {SERVER_FULL: 7, TOO_MANY_CONNECTIONS: 8, SHUTTING_DOWN: 12, BAD_NAME: 13};

export const PROTOCOL_VERSION = 1;

/**
 * @typedef {{name: string, bot: boolean}} Seat
 * @typedef {{code: number, text: string, fatal: boolean, request: number}} Refusal
 * @typedef {{field: Uint8Array, falling: number, falling_cells: Uint8Array, next: Uint8Array, time_ms: number,
 *   lines: number, score: number, seat: number, held: number, pending: {rows: number}[], ending: number,
 *   sent: number, paused: boolean}} Snapshot
 * @typedef {{game_id: string, mode: number, seats: Seat[], followed_seat?: number, practice: boolean}} Table
 * @typedef {Seat & {place: number, lines: number, attack: number, time_ms: number}} Standing
 * @typedef {Seat & {rank: number, score: number, lines: number, time_ms: number, game_id: string,
 *   finished_at_ms: number, flagged: boolean, provisional: boolean}} TopEntry
 * @typedef {{mode: number, view: number, player: string, entries: TopEntry[]}} Top
 * @typedef {Seat & {game_id: string, mode: number, lines: number, paused: boolean, watchers: number,
 *   room: string}} LiveGame
 * @typedef {{name: string, mode: number, players: number, capacity: number, phase: number,
 *   quick: boolean}} LiveRoom
 * @typedef {{name: string, mode: number, capacity: number, phase: number, quick: boolean,
 *   members: (Seat & {ready: boolean, away: boolean, wins: number})[]}} Room
 * @typedef {{refusal?: Refusal, welcome?: {server_name: string}, snapshot?: Snapshot, table?: Table,
 *   result?: {game_id: string, standings: Standing[]}, top?: Top, games?: Page<LiveGame>,
 *   replay?: {game_id: string}, rooms?: Page<LiveRoom>, room?: Room, left?: {}, waiting?: {}}} ServerMessage
 */

/**
 * @template Entry
 * @typedef {{entries: Entry[], offset: number, total: number}} Page
 */
