// What the server announces, and what it says to someone whom it does not let in.

import {byId, element, show} from './dom.js';
import {tr} from './language.js';
import {linkToPlay} from './route.js';

/**
 * @param {import('./api.js').ServerInfo | null} server
 * @param {string} trouble The page's own, or empty.
 */
export function renderNotices(server, trouble) {
  /** @type {(kind: string, label: string, text?: string | null) => import('./dom.js').Child} */
  const notice = (kind, label, text) =>
    text && element(`p.${kind}`, {}, label && element('strong', {}, label), element('bdi', {}, text));
  show(byId('notices'),
    notice('urgent', '', trouble),
    server && server.draining && notice('urgent', '', tr('The server is about to stop, so nothing new can start.')),
    server && notice('said', tr('Announcement'), server.announcement),
    server && notice('motd', tr('Message of the day'), server.motd));
}

/**
 * @param {import('./api.js').Answer<unknown>} refusal A 401 or a 403.
 * @param {import('./route.js').Route} route Where the game is to lead once the visitor is in.
 */
export function renderRefusal({status, fault}, {room, game, watch, profile}) {
  const banned = status === 403;
  show(byId('refused'), element('div.empty', {},
    element('h1', {id: 'refused-title', tabindex: -1}, banned ? tr('Your address is banned') : tr('Private server')),
    element('p', {}, banned ? tr('The game tells you why, and until when.') :
      tr('Only people who were invited can play or watch here. Ask whoever runs this server for an invitation.')),
    element('a.button', {href: linkToPlay({room, game, watch, profile})},
      banned ? tr('Open the game') : tr('Enter an invitation')),
    !banned && element('small', {}, fault.takes_names ? tr('A pairing or recovery code works there too.') :
      tr('This server takes no name over this connection. Try its https:// address.'))));
}
