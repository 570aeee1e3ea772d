// What the diagnosis knows of a project, whatever its language.
import type { FilePage, Request, Steps } from '../skill';

/** "Small" ends here: one round reads at most this many files, and imports are followed this deep. */
const FILES_A_ROUND = 20;
const MAX_DEPTH = 12;

export interface Project {
  folder: string;
  /** Every path under it, from the workspace's root. Folders end in a slash. */
  paths: Set<string>;
  /** The entry file, if the user named it. */
  entry?: string;
  /** The files read so far. */
  texts: Map<string, string>;
  /** Some of it was too much to list or read, so finding no fault proves less. */
  partial: boolean;
  say: Request['say'];
}

export interface Diagnosis {
  entry?: string;
  faults: string[];
  /** The command that should start it. */
  start: string;
}

export interface Import {
  name: string;
  line: number;
}

export function* readInto(project: Project, paths: string[]): Steps<void> {
  const unread = [...new Set(paths)].filter((path) => !project.texts.has(path));
  if (!unread.length) return;
  const results = yield unread.map((path) => ({ tool: 'read_file', args: { path } }));
  for (const [i, result] of results.entries()) {
    const page = result.status === 'ok' ? (result.data as FilePage) : undefined;
    project.texts.set(unread[i] ?? '', page?.content ?? '');
    project.partial ||= !page || !!page.nextOffset;
  }
}

/** Reads `entry` and all that it leads to. `visit` looks at one file, and gives the project's files that it imports. */
export function* followImports(
  project: Project,
  entry: string,
  visit: (path: string, text: string) => string[],
): Steps<void> {
  const seen = new Set([entry]);
  const waiting = [entry];
  for (let depth = 0; waiting.length && depth < MAX_DEPTH; depth++) {
    const batch = waiting.splice(0, FILES_A_ROUND);
    yield* readInto(project, batch);
    for (const next of batch.flatMap((path) => visit(path, project.texts.get(path) ?? ''))) {
      if (!seen.has(next)) waiting.push(next);
      seen.add(next);
    }
  }
  project.partial ||= waiting.length > 0;
}

/** Keeps the line breaks of what it removes, so that line numbers hold. */
export const blanked = (text: string): string => text.replace(/[^\n]/g, ' ');

export const lineAt = (text: string, index: number): number => text.slice(0, index).split('\n').length;
