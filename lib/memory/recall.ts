import type { Recalled } from '../core/events';
import { estimateTokens } from '../core/tokens';
import { contradicting } from './contradiction';
import { newestPreferences, type Preference } from './preferences';
import { cached, caughtUp, findMemories, nearest } from './store';
import { similarity, termsOf } from './terms';

/** However much is stored, preferences add no more than this to a prompt. */
export const PREFERENCE_TOKENS = 600;
/** More preferences than could ever fit. */
const MAX_PREFERENCES = 100;
/** The index ranks roughly; this many of its best are then scored in full. */
const CANDIDATES = 30;
/** Set on the tuning pairs in `eval/recall`. */
const SIMILAR_ENOUGH = 0.42;

function within(tokens: number, found: Preference[]): Preference[] {
  let left = tokens;
  return found.filter(({ text }) => {
    // A line's bullet and break take about two.
    const cost = estimateTokens(text) + 2;
    if (cost > left) return false;
    left -= cost;
    return true;
  });
}

/** All of them where they fit. Otherwise those nearest the task, then the newest. */
export async function recallPreferences(workspace: string, task: string): Promise<Recalled[]> {
  const newest = await cached(`preferences ${workspace}`, () => newestPreferences(workspace, MAX_PREFERENCES));
  let chosen = within(PREFERENCE_TOKENS, newest);
  if (chosen.length < newest.length || newest.length === MAX_PREFERENCES) {
    const relevant = await nearest('preference', workspace, termsOf(task), CANDIDATES);
    const others = newest.filter(({ id }) => !relevant.some((found) => found.id === id));
    chosen = within(PREFERENCE_TOKENS, [...relevant, ...others]);
  }
  const overruled = contradicting(...chosen.filter((one) => one.workspace).map(({ text }) => text));
  return chosen
    .filter((one) => one.workspace || !overruled(one))
    .map(({ id, text }) => ({ id, kind: 'preference', text }));
}

/** The one playbook of this workspace whose task is most like `task`, if any is like it. */
export async function recallPlaybooks(workspace: string, task: string): Promise<Recalled[]> {
  await caughtUp();
  const any = await cached(`playbooks ${workspace}`, () =>
    findMemories({ where: { kind: 'playbook', workspace }, take: 1 }),
  );
  if (!any.length) return [];
  const terms = termsOf(task);
  const [best] = (await nearest('playbook', workspace, terms, CANDIDATES))
    .map((found) => ({ ...found, score: similarity(terms, found.terms.split(' ')) }))
    .sort((a, b) => b.score - a.score);
  return best && best.score >= SIMILAR_ENOUGH ? [{ id: best.id, kind: 'playbook', text: best.text }] : [];
}
