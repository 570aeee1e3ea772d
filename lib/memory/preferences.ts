import { redact } from '../store/secrets';
import { contradicting } from './contradiction';
import { addMemory, changeMemory, findMemories, type MemoryRow, nearest } from './store';
import { termsOf } from './terms';

/** A contradiction shares its topic, so it is among the nearest or, if it has no telling word, the newest. */
const CANDIDATES = 30;

export type Preference = Pick<MemoryRow, 'id' | 'text' | 'workspace'>;

interface NewPreference {
  text: string;
  /** Null for every workspace. */
  workspace: string | null;
  origin?: { sessionId: string; runId?: string; workspace: string };
  /** One that the caller knows it to replace, whatever the wording. */
  replaces?: Preference;
}

/** The preferences in force in `workspace` that `text` might repeat or contradict. */
export async function preferencesNear(text: string, workspace: string | null): Promise<Preference[]> {
  const near = await nearest('preference', workspace, termsOf(text), CANDIDATES);
  const newest = await newestPreferences(workspace, CANDIDATES);
  return [...near, ...newest.filter(({ id }) => !near.some((found) => found.id === id))];
}

export function newestPreferences(workspace: string | null, take: number): Promise<Preference[]> {
  return findMemories({
    where: { kind: 'preference', replacedBy: null, OR: [{ workspace }, { workspace: null }] },
    take,
  });
}

/** Saves it once, and retires what it contradicts. The retired ones are kept beside it, so the user can bring them back. */
export async function savePreference(preference: NewPreference): Promise<{ id: string; replaced: string[] }> {
  const { workspace, origin, replaces } = preference;
  const text = redact(preference.text);
  const near = await preferencesNear(text, origin?.workspace ?? workspace);
  const { id } =
    near.find((old) => old.workspace === workspace && old.text.toLowerCase() === text.toLowerCase()) ??
    (await addMemory({ kind: 'preference', text, workspace, sessionId: origin?.sessionId, runId: origin?.runId }));
  const contradicted = near.filter(contradicting(text)).filter((old) => old.id !== replaces?.id);
  const rivals = replaces ? [replaces, ...contradicted] : contradicted;
  return { id, replaced: await retire(rivals, { id, text, workspace }) };
}

/** After an edit, which may have made it contradict another. */
export async function retireContradicted(edited: Preference): Promise<void> {
  const near = await preferencesNear(edited.text, edited.workspace);
  await retire(near.filter(contradicting(edited.text)), edited);
}

async function retire(rivals: Preference[], winner: Preference): Promise<string[]> {
  // One workspace's exception leaves the general preference in force elsewhere. Recall hides it here.
  const retired = rivals.filter(({ id, workspace }) => id !== winner.id && (!winner.workspace || workspace));
  if (!retired.length) return [];
  const ids = retired.map(({ id }) => id);
  await changeMemory((table) => table.updateMany({ where: { id: { in: ids } }, data: { replacedBy: winner.id } }));
  return retired.map(({ text }) => text);
}
