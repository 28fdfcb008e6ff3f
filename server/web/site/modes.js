// The server's modes. The page knows none of its own: all that it shows of one comes from its ruleset.

import {language, tr} from './language.js';

/** @typedef {import('./schema.js').Ruleset} Ruleset */

/**
 * In the reader's language, if the server has it.
 * @param {import('./schema.js').Text} text
 */
export function localized({english, translations}) {
  const translation = translations.find((candidate) => candidate.language === language);
  return translation ? translation.text : english;
}

/** @param {Ruleset | undefined} ruleset */
export function modeTitle(ruleset) {
  return (ruleset && localized(ruleset.title)) || tr('Game');
}

export class ModeList {
  constructor() {
    /** @type {Ruleset[]} In the order to show them, with old revisions. Empty until the server's Welcome. */
    this.all = [];
  }

  /** The newest revision of each mode. The first is the default. */
  current() {
    return this.all.filter((ruleset) => ruleset === this.revisionsOf(ruleset.id.key)[0]);
  }

  /**
   * The newest first.
   * @param {string} key
   */
  revisionsOf(key) {
    return this.all.filter(({id}) => id.key === key).sort((a, b) => b.id.revision - a.id.revision);
  }

  /**
   * The newest revision stands in for one that the server lacks.
   * @param {import('./schema.js').ModeId} wanted
   * @returns {Ruleset | undefined}
   */
  find(wanted) {
    const revisions = this.revisionsOf(wanted.key);
    return revisions.find(({id}) => id.revision === wanted.revision) || revisions[0];
  }
}
