export interface DiffLine {
  key: number;
  kind: 'added' | 'removed' | 'same' | 'note';
  /** In the new file, or for a removed line in the old. */
  number?: number;
  text: string;
}

const HUNK = /^@@ -(\d+)(?:,\d+)? \+(\d+)/;

/** Numbers the lines of a unified diff's hunks. It takes a patch that was cut short, which a strict parser refuses. */
export function diffLines(patch: string): DiffLine[] {
  let before = 1;
  let after = 1;
  return (patch ? patch.replace(/\r?\n$/, '').split(/\r?\n/) : []).map((line, key): DiffLine => {
    const text = line.slice(1).replace(/\r$/, '');
    if (line.startsWith('+')) return { key, kind: 'added', number: after++, text };
    if (line.startsWith('-')) return { key, kind: 'removed', number: before++, text };
    if (line.startsWith(' ')) {
      before++;
      return { key, kind: 'same', number: after++, text };
    }
    const hunk = HUNK.exec(line);
    if (hunk) [before, after] = [Number(hunk[1]), Number(hunk[2])];
    return { key, kind: 'note', text: line };
  });
}
