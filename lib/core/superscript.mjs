/** These read as well on the line: an ordinal's ending, a sign, or a note's mark in brackets. */
const CLEAR_UNRAISED = /^\s*(?:st|nd|rd|th|[®™©*†‡°]*|\[[^\]]*\])\s*$/;

/**
 * Raised text, marked so that 10⁶ does not read as 106.
 * @param {string} text
 * @returns {string}
 */
export const superscript = (text) => (CLEAR_UNRAISED.test(text) ? text : `^(${text})`);
