// Skills are folders that hold a SKILL.md: front matter with a name and a description, then the instructions.
import { readdirSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { z } from 'zod';
import { isToolError, messageOf, ToolError } from '../../core/errors';
import { homePath } from '../../store/home';
import { targetOf } from '../../workspace/access';
import { realPath, statsAt } from '../../workspace/paths';
import { explained } from '../../workspace/system-errors';

const WORKSPACE_FOLDERS = ['.agents/skills', '.claude/skills'];
/** Instructions are prose. A larger file is data under the wrong name. */
const MAX_FILE_BYTES = 1_000_000;
const FRONT_MATTER = /^---[ \t]*\r?\n([\s\S]*?)\r?\n---[ \t]*(?:\r?\n|$)/;
const Header = z.object({ name: z.string().trim().min(1).optional(), description: z.string().trim().min(1) });

export interface Skill {
  name: string;
  description: string;
  body: string;
  /** Its files are read only from inside this real path: the workspace, or for one of the user's own its folder. */
  root: string;
  /** Relative to `root`. */
  folder: string;
}

export interface Skills {
  skills: Skill[];
  problems: { path: string; error: string }[];
}

/** The text of a file inside `root`, if it is there. A link that leads outside, or to a secret, is refused. */
export async function readGuidance(root: string, path: string): Promise<string | undefined> {
  const { absolute, stats, secret } = targetOf(root, path);
  if (!stats?.isFile()) return undefined;
  if (secret) throw new ToolError('denied', `${path} holds secrets.`);
  if (stats.size > MAX_FILE_BYTES) throw new ToolError('failed', `${path} is over ${MAX_FILE_BYTES / 1e6} MB.`);
  const bytes = await readFile(absolute).catch((error: unknown) => Promise.reject(explained(error, `read ${path}`)));
  const { decodeText } = await import('../../workspace/text');
  return decodeText(bytes).text;
}

/** The workspace's skills, then the user's own. Of two with one name, the first counts. */
export async function findSkills(workspace?: string): Promise<Skills> {
  const places = [
    ...(workspace === undefined ? [] : workspacePlaces(workspace)),
    ...namesIn(homePath('skills')).map((name) => ({ root: realPath(homePath('skills', name)), folder: '.' })),
  ];
  const found: Skills = { skills: [], problems: [] };
  for (const { root, folder } of places) {
    try {
      const skill = await readSkill(root, folder);
      if (skill && !found.skills.some(({ name }) => name === skill.name)) found.skills.push(skill);
    } catch (error) {
      if (!isToolError(error)) throw error;
      found.problems.push({ path: join(root, folder, 'SKILL.md'), error: messageOf(error) });
    }
  }
  return found;
}

function workspacePlaces(root: string): Pick<Skill, 'root' | 'folder'>[] {
  return WORKSPACE_FOLDERS.flatMap((parent) =>
    namesIn(join(root, parent)).map((name) => ({ root, folder: `${parent}/${name}` })),
  );
}

function namesIn(folder: string): string[] {
  try {
    return statsAt(folder) ? readdirSync(folder).sort() : [];
  } catch {
    // A folder that cannot be listed offers no skills, and must not stop a session from starting.
    return [];
  }
}

async function readSkill(root: string, folder: string): Promise<Skill | undefined> {
  const text = await readGuidance(root, `${folder}/SKILL.md`);
  if (text === undefined) return undefined;
  const [whole = '', yaml = ''] = FRONT_MATTER.exec(text) ?? [];
  const { parseDocument } = await import('yaml');
  // Authors often leave a colon unquoted in a description, which is not YAML but has only one reading.
  const quoted = yaml.replace(/^description:[ \t]+([^"'|>\s].*: .*)$/m, 'description: >-\n  $1');
  const document = parseDocument(quoted, { schema: 'failsafe' });
  const header = Header.safeParse({ name: document.get('name'), description: document.get('description') });
  if (!header.success)
    throw new ToolError('failed', 'It must begin with a name and a description, between two lines of ---.');
  const { name = basename(join(root, folder)), description } = header.data;
  return { name, description: description.replace(/\s+/g, ' '), body: text.slice(whole.length).trim(), root, folder };
}
