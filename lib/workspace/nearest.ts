import { readdir } from 'node:fs/promises';
import { join, type ParsedPath, posix } from 'node:path';
import { distance } from 'fastest-levenshtein';
import { childPath, isSkippedFolder } from './folders';

/** A hint must stay quick in a huge tree. Shallow folders are looked at first. */
const MAX_CANDIDATES = 20_000;
const MAX_HINTS = 5;

/** The existing paths that `wanted` most likely meant. */
export async function nearestPaths(workspace: string, wanted: string): Promise<string[]> {
  const target = posix.parse(wanted.toLowerCase());
  const scored: { path: string; score: number }[] = [];
  const folders = ['.'];
  let seen = 0;
  for (const folder of folders) {
    if (seen > MAX_CANDIDATES) break;
    for (const entry of await readdir(join(workspace, folder), { withFileTypes: true }).catch(() => [])) {
      seen++;
      const path = childPath(folder, entry.name);
      if (entry.isDirectory() && !isSkippedFolder(join(workspace, path))) folders.push(path);
      const candidate = posix.parse(path.toLowerCase());
      const score = unlikeness(target, candidate);
      if (score !== undefined) scored.push({ path, score: score + (candidate.dir === target.dir ? 0 : 0.05) });
    }
  }
  return scored
    .sort((a, b) => a.score - b.score)
    .slice(0, MAX_HINTS)
    .map(({ path }) => path);
}

/** From 0 for the same name to about 2 for only the same extension; nothing for an unrelated name. */
function unlikeness(target: ParsedPath, candidate: ParsedPath): number | undefined {
  const edits = distance(target.name, candidate.name) / Math.max(target.name.length, candidate.name.length, 1);
  const sameType = target.ext === candidate.ext;
  const contained =
    Math.min(target.name.length, candidate.name.length) > 1 &&
    (candidate.name.includes(target.name) || target.name.includes(candidate.name));
  if (edits <= 0.5 || contained) return Math.min(edits, 0.5) + (sameType ? 0 : 0.2);
  return sameType && target.ext !== '' ? 1 + edits : undefined;
}
