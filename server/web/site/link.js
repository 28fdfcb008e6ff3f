// The connection to the server, which comes back by itself.

import {FrameDecoder, frameOf} from './codec.js';
import {FEATURE_RULESETS, PROTOCOL_VERSION} from './schema.js';

const HELLO = {hello: {protocol_version: PROTOCOL_VERSION, features: [FEATURE_RULESETS]}};
const HEARTBEAT_MS = 8000;
const FIRST_RETRY_MS = 500;
const SLOWEST_RETRY_MS = 10000;

export class Link {
  /**
   * @param {(message: import('./schema.js').ServerMessage) => void} received Each connection starts with a
   *   Welcome, after which every request must be made again.
   * @param {() => void} lost
   */
  constructor(received, lost) {
    this.received = received;
    this.lost = lost;
    /** @type {WebSocket | null} */
    this.socket = null;
    /** @type {'connecting' | 'live' | 'reconnecting'} */
    this.state = 'connecting';
    /** Why the server last turned us away, or 0. */
    this.refusal = 0;
    this.silentBeats = 0;
    this.retryMs = FIRST_RETRY_MS;
    this.retryTimer = 0;
    setInterval(() => this.beat(), HEARTBEAT_MS);
    addEventListener('online', () => this.connect());
    document.addEventListener('visibilitychange', () => this.connect());
    this.connect();
  }

  /**
   * Does nothing while there is no connection.
   * @param {Record<string, object>} message
   */
  send(message) {
    if (this.socket && this.state === 'live') this.socket.send(frameOf(message));
  }

  connect() {
    if (this.socket) return;
    clearTimeout(this.retryTimer);
    // Relative to the page, so that it works under a proxy's path too.
    const socket = new WebSocket(new URL('ws', location.href).href.replace(/^http/, 'ws'));
    const frames = new FrameDecoder();
    this.socket = socket;
    this.silentBeats = 0;
    socket.binaryType = 'arraybuffer';
    socket.onopen = () => socket.send(frameOf(HELLO));
    socket.onclose = () => this.drop();
    socket.onmessage = (event) => {
      this.silentBeats = 0;
      try {
        for (const message of frames.feed(new Uint8Array(event.data))) this.take(message);
      } catch (error) {
        this.drop();
        throw error;
      }
    };
  }

  /** @param {import('./schema.js').ServerMessage} message */
  take(message) {
    if (message.refusal && message.refusal.fatal) {
      this.refusal = message.refusal.code;
      return;
    }
    if (message.welcome) {
      this.state = 'live';
      this.refusal = 0;
      this.retryMs = FIRST_RETRY_MS;
    }
    this.received(message);
  }

  /** Counts beats rather than time, because browsers slow the timers of a hidden page. */
  beat() {
    if (this.silentBeats++ >= 2) this.drop();
    this.send({ping: {}});
  }

  drop() {
    if (!this.socket) return;
    this.socket.onopen = this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
    this.socket = null;
    this.state = 'reconnecting';
    // At random, so that a restarted server is not met by every browser at once.
    this.retryTimer = setTimeout(() => this.connect(), this.retryMs * (0.5 + Math.random() / 2));
    this.retryMs = Math.min(2 * this.retryMs, SLOWEST_RETRY_MS);
    this.lost();
  }
}
