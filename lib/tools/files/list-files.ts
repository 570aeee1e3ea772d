import type { Dirent } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join, posix } from 'node:path';
import picomatch from 'picomatch';
import { z } from 'zod';
import { estimateTokens } from '../../core/tokens';
import { childPath, isSkippedFolder } from '../../workspace/folders';
import { type Located, locate, notFound } from '../../workspace/paths';
import { explained } from '../../workspace/system-errors';
import { tool } from '../tool';

/** More than a model can use at once. Shallow entries come first, so a cut listing still shows the layout. */
const MAX_ENTRIES = 1000;
const NOTE_TOKENS = 80;

export const listFiles = tool({
  name: 'list_files',
  description: 'List a folder, or find files by name with glob',
  module: 'files',
  risk: 'read',
  input: z.object({ path: z.string().optional(), recursive: z.boolean().optional(), glob: z.string().optional() }),
  prepare: ({ path = '.' }, { workspace }) => ({ risk: 'read' as const, root: locate(workspace, path) }),
  async run({ recursive, glob }, { workspace, resultTokens, signal }, { root }) {
    if (!root.stats) throw await notFound(workspace, root.relative);
    if (!root.stats.isDirectory()) return { entries: [root.relative] };
    const wanted = glob ? matcherFor(glob, root.relative) : () => true;
    const deep = glob ? glob.includes('/') || recursive !== false : recursive === true;
    const entries: string[] = [];
    let tokens = resultTokens - NOTE_TOKENS;
    for await (const level of walk(workspace, root, deep)) {
      signal.throwIfAborted();
      for (const entry of level.filter(wanted).sort()) {
        tokens -= estimateTokens(`"${entry}",`);
        if (tokens < 0 || entries.length === MAX_ENTRIES) {
          return { entries: entries.sort(), truncated: true, note: 'There are more. Narrow path or glob.' };
        }
        entries.push(entry);
      }
    }
    return { entries: entries.sort() };
  },
});

/** A glob with no slash is about the name. One with a slash may start at the workspace or at the listed folder. */
function matcherFor(glob: string, folder: string): (entry: string) => boolean {
  // Brackets in a name, as in `report (2).pdf`, would be read as a group. In `!(*.log)` they are one.
  const readings = glob.startsWith('!') ? [glob] : [glob, glob.replace(/[()]/g, '[$&]')];
  const matches = picomatch(readings, { dot: true, nocase: true });
  if (!glob.includes('/')) return (entry) => matches(posix.basename(entry));
  return (entry) => matches(entry) || (folder !== '.' && matches(entry.slice(folder.length + 1)));
}

/** One folder's entries at a time, shallowest first. Folders end in a slash, and links are not followed. */
async function* walk(workspace: string, root: Located, recursive: boolean): AsyncGenerator<string[]> {
  const folders = [root.relative];
  for (const folder of folders) {
    const found = await readdir(join(workspace, folder), { withFileTypes: true }).catch((error: unknown): Dirent[] => {
      if (folder === root.relative) throw explained(error, `list ${folder}`);
      return [];
    });
    yield found.map((entry) => {
      const path = childPath(folder, entry.name);
      if (!entry.isDirectory()) return path;
      if (recursive && !isSkippedFolder(join(workspace, path))) folders.push(path);
      return `${path}/`;
    });
  }
}
