// WebSockets to the page's own server. What happens to one waits in a queue until the game asks.

import {bytesAt, giveBytes} from './memory.js';

// As in host::SocketEvent.
const SOCKET_OPENED = 1;
const SOCKET_BYTES = 2;
const SOCKET_CLOSED = 3;

/** A server that chooses this subprotocol is about to say why it takes no name, and must not get the secret. */
const NAMES_REFUSED = 'tenwide.refused';

/** @type {Map<number, {socket: WebSocket, events: (number | ArrayBuffer)[]}>} */
const links = new Map();
let lastLink = 0;

/** It gets a `change` whenever there is something new to ask for. */
export const socketActivity = document.createDocumentFragment();

/** @param {WebSocket} socket */
function hangUp(socket) {
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
}

/** Ends every link as if the network had, so that the server pauses the game and the session reconnects. */
export function dropSockets() {
  for (const {socket, events} of links.values()) {
    hangUp(socket);
    events.push(SOCKET_CLOSED);
  }
}

/** @type {import('./host.js').Imports} */
export const socketImports = {
  socket_open(named) {
    // Relative to the page, so that it works under a proxy's path too.
    const address = new URL('ws', location.href).href.replace(/^http/, 'ws');
    const socket = new WebSocket(address, named ? ['tenwide.named', NAMES_REFUSED] : []);
    /** @type {(number | ArrayBuffer)[]} */
    const events = [];
    const add = (/** @type {number | ArrayBuffer} */ event) => {
      events.push(event);
      socketActivity.dispatchEvent(new Event('change'));
    };
    socket.binaryType = 'arraybuffer';
    socket.onopen = () => add(SOCKET_OPENED);
    socket.onmessage = ({data}) => add(data instanceof ArrayBuffer ? data : SOCKET_CLOSED);
    socket.onclose = () => add(SOCKET_CLOSED);
    links.set(++lastLink, {socket, events});
    return lastLink;
  },

  socket_poll(id) {
    const link = links.get(id);
    const event = (link && link.events.shift()) || 0;
    if (typeof event === 'number') return event;
    giveBytes(new Uint8Array(event));
    return SOCKET_BYTES;
  },

  socket_send(id, bytes) {
    const link = links.get(id);
    if (!link || link.socket.readyState !== WebSocket.OPEN || link.socket.protocol === NAMES_REFUSED) return;
    link.socket.send(bytesAt(bytes).slice());
  },

  socket_close(id) {
    const link = links.get(id);
    if (link) hangUp(link.socket);
    links.delete(id);
  },
};
