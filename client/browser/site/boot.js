// Says why the game cannot run. This script is apart from the others and in old JavaScript, so that it runs
// in browsers that cannot even parse them.

import {CATALOGUES} from './catalogues.js';

/** The link's language, or else the first of the browser's that the game has. */
function visitorsLanguage() {
  const linked = /[#&]lang=([^&]*)/i.exec(location.hash);
  const tags = (linked ? [linked[1]] : []).concat(navigator.languages || navigator.language);
  const tag = tags.filter(function(candidate) {
    return /^(en|zh)($|[-_])/i.test(candidate);
  })[0] || 'en';
  if (/^en/i.test(tag)) return 'en';
  return /[-_](hant|tw|hk|mo)/i.test(tag) && !/hans/i.test(tag) ? 'zh-Hant' : 'zh-Hans';
}

/** @param {string} english A literal, for xgettext to find. */
function tr(english) {
  const catalogue = CATALOGUES[document.documentElement.lang];
  return catalogue && catalogue.texts[english] ? catalogue.texts[english][0] : english;
}

/** @param {string} cause */
function explanationOf(cause) {
  switch (cause) {
  case 'wasm':
    return tr('This browser has no WebAssembly, or has it turned off. Try another browser, or a less strict mode.');
  case 'webgl':
    return tr('This browser has no WebGL, or has it turned off. Turn on graphics acceleration, or try another.');
  case 'old':
    return tr('This browser is too old for the game. Update it, or try another.');
  case 'download':
    return tr('The game could not be downloaded. Check your connection, and try again.');
  default:
    return tr('The game has stopped because of an error. Your name is safe, and a solo game can be resumed.');
  }
}

/** @param {string} id */
function partOfPage(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Only the first failure is shown, since later ones follow from it.
 * @param {string} cause
 * @param {string} detail
 */
function showFailure(cause, detail) {
  if (document.body.className === 'failed') return;
  document.body.className = 'failed';
  partOfPage('cause').textContent = explanationOf(cause);
  partOfPage('detail').textContent = detail;
  partOfPage('retry').textContent = tr('Try again');
  partOfPage('retry').onclick = function() {
    location.reload();
  };
  partOfPage('stage').style.display = partOfPage('progress').style.display = 'none';
  partOfPage('failure').removeAttribute('hidden');
}

document.documentElement.lang = visitorsLanguage();
partOfPage('progress').setAttribute('aria-label', tr('Loading the game'));

addEventListener('tenwide-failure', function(event) {
  const detail = /** @type {CustomEvent} */ (event).detail;
  showFailure(detail.cause, detail.error);
});

// Errors in the scripts of a browser's extensions are not the game's.
addEventListener('error', function(event) {
  if (event.target === partOfPage('game')) showFailure('download', 'play.js');
  if (/\/play\.js$/.test(event.filename) && document.body.className === 'loading') showFailure('old', event.message);
}, true);

if (!('noModule' in partOfPage('game'))) showFailure('old', '');
if (!window.WebAssembly) showFailure('wasm', '');
