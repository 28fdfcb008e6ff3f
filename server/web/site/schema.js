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
  Hello: {protocol_version: [1, 'uint32'], features: [6, 'enum', 'repeated']},
  Ping: {},
  Watch: {name: [1, 'text'], game_id: [2, 'text'], wait: [3, 'bool']},
  Leave: {},
  TopRequest: {view: [2, 'enum'], player: [3, 'text'], follow: [4, 'bool'], mode_id: [5, 'ModeId']},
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
  Welcome: {server_name: [3, 'string'], modes: [8, 'Ruleset', 'repeated']},
  Snapshot: {
    field: [1, 'bytes'], falling: [2, 'uint32'], falling_cells: [3, 'bytes'], next: [4, 'bytes'],
    time_ms: [5, 'uint32'], lines: [6, 'uint32'], score: [7, 'uint64'], locks: [8, 'uint32'], seat: [10, 'uint32'],
    held: [16, 'enum'], pending: [18, 'Garbage', 'repeated'], ending: [19, 'enum'], sent: [21, 'uint32'],
    paused: [24, 'bool'], starting_rows: [30, 'uint64'],
  },
  Garbage: {rows: [1, 'uint32']},
  Table: {
    game_id: [2, 'string'], seats: [4, 'Table.Seat', 'repeated'], followed_seat: [6, 'uint32', 'optional'],
    practice: [7, 'bool'], ruleset: [8, 'Ruleset'],
  },
  'Table.Seat': {name: [1, 'string'], bot: [2, 'bool']},
  Result: {game_id: [1, 'string'], standings: [2, 'Standing', 'repeated']},
  Standing: {
    name: [1, 'string'], bot: [2, 'bool'], place: [3, 'uint32'], lines: [5, 'uint32'], attack: [7, 'uint32'],
    time_ms: [9, 'uint32'],
  },
  Top: {view: [2, 'enum'], player: [3, 'string'], entries: [4, 'Top.Entry', 'repeated'], mode_id: [5, 'ModeId']},
  'Top.Entry': {
    rank: [1, 'uint32'], name: [2, 'string'], bot: [3, 'bool'], score: [4, 'int64'], lines: [5, 'uint32'],
    time_ms: [6, 'uint32'], game_id: [7, 'string'], finished_at_ms: [8, 'int64'], flagged: [9, 'bool'],
    provisional: [10, 'bool'],
  },
  Games: {entries: [1, 'Games.Entry', 'repeated'], offset: [2, 'uint32'], total: [3, 'uint32']},
  'Games.Entry': {
    game_id: [1, 'string'], name: [2, 'string'], bot: [3, 'bool'], lines: [5, 'uint32'], paused: [6, 'bool'],
    watchers: [7, 'uint32'], room: [8, 'string'], mode_id: [9, 'ModeId'],
  },
  ReplayPart: {game_id: [1, 'string']},
  Rooms: {entries: [1, 'Rooms.Entry', 'repeated'], offset: [2, 'uint32'], total: [3, 'uint32']},
  'Rooms.Entry': {
    name: [1, 'string'], players: [3, 'uint32'], capacity: [4, 'uint32'], phase: [5, 'enum'], quick: [6, 'bool'],
    mode_id: [7, 'ModeId'],
  },
  Room: {
    name: [1, 'string'], capacity: [4, 'uint32'], phase: [5, 'enum'], members: [6, 'Room.Member', 'repeated'],
    quick: [9, 'bool'], mode_id: [13, 'ModeId'],
  },
  'Room.Member': {name: [2, 'string'], bot: [3, 'bool'], ready: [4, 'bool'], away: [5, 'bool'], wins: [6, 'uint32']},
  Left: {},
  Waiting: {},

  ModeId: {key: [1, 'text'], revision: [2, 'uint32']},
  Text: {english: [1, 'string'], translations: [2, 'Text.Translation', 'repeated']},
  'Text.Translation': {language: [1, 'string'], text: [2, 'string']},
  Mechanics: {rotation: [1, 'enum'], previews: [5, 'uint32']},
  Goal: {lines: [1, 'uint32'], time_ms: [2, 'uint32']},
  Ruleset: {
    id: [1, 'ModeId'], mechanics: [3, 'Mechanics'], actions: [4, 'enum', 'repeated'], goal: [6, 'Goal'],
    lines_per_level: [7, 'uint32'], ms_per_level: [8, 'uint32'], ranking: [11, 'enum'], title: [12, 'Text'],
    summary: [13, 'Text'], statistics: [16, 'enum', 'repeated'], columns: [17, 'enum', 'repeated'],
  },
};

// Each enum's values in order, without their prefix.
export const VIEWS = /** @type {const} */ (['games', 'players', 'bots']);
export const PHASES = /** @type {const} */ (['waiting', 'countdown', 'playing']);
export const ENDINGS = /** @type {const} */ (['none', 'topped_out', 'goal', 'resigned', 'survived']);
export const RANKINGS = /** @type {const} */ (['highest_score', 'shortest_time', 'rating']);
export const STATISTICS = /** @type {const} */ (
  ['lines', 'score', 'level', 'time', 'speed', 'time_left', 'rows_left', 'rating']);

// The few values that the page needs of other enums.
export const FEATURE_RULESETS = 2;
export const ACTION_HOLD = 7;
export const ROTATION_CLASSIC = 0;
export const REFUSALS = {SERVER_FULL: 7, TOO_MANY_CONNECTIONS: 8, SHUTTING_DOWN: 12, BAD_NAME: 13};

export const PROTOCOL_VERSION = 1;

/**
 * @typedef {{key: string, revision: number}} ModeId
 * @typedef {{english: string, translations: {language: string, text: string}[]}} Text
 * @typedef {{id: ModeId, mechanics: {rotation: number, previews: number}, actions: number[],
 *   goal: {lines: number, time_ms: number}, lines_per_level: number, ms_per_level: number, ranking: number,
 *   title: Text, summary: Text, statistics: number[], columns: number[]}} Ruleset
 * @typedef {{name: string, bot: boolean}} Seat
 * @typedef {{code: number, text: string, fatal: boolean, request: number}} Refusal
 * @typedef {{field: Uint8Array, falling: number, falling_cells: Uint8Array, next: Uint8Array, time_ms: number,
 *   lines: number, score: number, seat: number, held: number, pending: {rows: number}[], ending: number,
 *   sent: number, paused: boolean, locks: number, starting_rows: number}} Snapshot
 * @typedef {{game_id: string, ruleset: Ruleset, seats: Seat[], followed_seat?: number, practice: boolean}} Table
 * @typedef {Seat & {place: number, lines: number, attack: number, time_ms: number}} Standing
 * @typedef {Seat & {rank: number, score: number, lines: number, time_ms: number, game_id: string,
 *   finished_at_ms: number, flagged: boolean, provisional: boolean}} TopEntry
 * @typedef {{mode_id: ModeId, view: number, player: string, entries: TopEntry[]}} Top
 * @typedef {Seat & {game_id: string, mode_id: ModeId, lines: number, paused: boolean, watchers: number,
 *   room: string}} LiveGame
 * @typedef {{name: string, mode_id: ModeId, players: number, capacity: number, phase: number,
 *   quick: boolean}} LiveRoom
 * @typedef {{name: string, mode_id: ModeId, capacity: number, phase: number, quick: boolean,
 *   members: (Seat & {ready: boolean, away: boolean, wins: number})[]}} Room
 * @typedef {{refusal?: Refusal, welcome?: {server_name: string, modes: Ruleset[]}, snapshot?: Snapshot,
 *   table?: Table, result?: {game_id: string, standings: Standing[]}, top?: Top, games?: Page<LiveGame>,
 *   replay?: {game_id: string}, rooms?: Page<LiveRoom>, room?: Room, left?: {}, waiting?: {}}} ServerMessage
 */

/**
 * @template Entry
 * @typedef {{entries: Entry[], offset: number, total: number}} Page
 */
