// Plain JavaScript, so that a thread can load it as it is.
import { lstatSync } from 'node:fs';

/** @typedef {Pick<import('node:fs').Stats, 'mode' | 'size' | 'mtimeMs' | 'ctimeMs'>} Stamp */
/** @typedef {{workspace: string, joined: string}} Job `joined` is the paths, with NULs between them. */
/** @typedef {{at: number, numbers: Float64Array}} Stamps `at` is when the looking began. */

const FIELDS = 4;
const [GONE, UNREADABLE] = [0, -1];

/**
 * One text in and one array out, which pass between threads far quicker than an object a file.
 * @param {Job} job @returns {Stamps}
 */
export default function readStamps({ workspace, joined }) {
  const at = Date.now();
  const paths = joined.split('\0');
  const numbers = new Float64Array(paths.length * FIELDS).fill(GONE);
  paths.forEach((path, i) => {
    try {
      const stats = lstatSync(`${workspace}/${path}`, { throwIfNoEntry: false });
      if (stats) numbers.set([stats.mode, stats.size, stats.mtimeMs, stats.ctimeMs], i * FIELDS);
    } catch {
      numbers[i * FIELDS] = UNREADABLE;
    }
  });
  return { at, numbers };
}

/** @param {Stamps} stamps @param {number} index @returns {Stamp | 'gone' | 'unreadable'} */
export function stampAt({ numbers }, index) {
  const field = (/** @type {number} */ offset) => numbers[index * FIELDS + offset] ?? GONE;
  const mode = field(0);
  if (mode === GONE) return 'gone';
  return mode === UNREADABLE ? 'unreadable' : { mode, size: field(1), mtimeMs: field(2), ctimeMs: field(3) };
}
