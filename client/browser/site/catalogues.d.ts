// The type of catalogues.js, which the build makes from common/locale/*.po.

export const CATALOGUES: Record<string, {
  /** Which of a text's forms suits a count. */
  pluralForm: (count: number) => number,
  /** The forms of each text, by its English, or by its context, '\x04' and its English. */
  texts: Record<string, string[]>,
}>;
