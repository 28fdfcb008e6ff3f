// The server's modes. The page knows none of its own.

import {language, tr} from './language.js';

/** @typedef {import('./api.js').Mode} Mode */

/** @param {Mode | undefined} mode */
export function modeTitle(mode) {
  return mode ? mode.titles[language] || mode.title : tr('Game');
}

/** @param {Mode} mode */
export function modeSummary(mode) {
  return mode.summaries[language] || mode.summary;
}

/**
 * As links and routes spell it.
 * @param {Mode} mode
 */
export function modeId({mode, revision, current}) {
  return current ? mode : `${mode}@${revision}`;
}

export class ModeList {
  constructor() {
    /** @type {Mode[]} In the order to show them, with old revisions. Empty until the server has answered. */
    this.all = [];
  }

  /** The newest revision of each mode. The first is the default. */
  current() {
    return this.all.filter((mode) => mode.current);
  }

  /**
   * The newest first.
   * @param {string} key
   */
  revisionsOf(key) {
    return this.all.filter(({mode}) => mode === key).sort((a, b) => b.revision - a.revision);
  }

  /**
   * @param {string} id A key, perhaps with @ and a revision, or empty for the default.
   * @returns {Mode | undefined}
   */
  find(id) {
    const [key, revision] = id.split('@');
    const revisions = key ? this.revisionsOf(key) : this.current();
    return revision ? revisions.find((mode) => mode.revision === Number(revision)) : revisions[0];
  }
}
