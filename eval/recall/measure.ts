// Measures recall through the real store. All the earlier tasks of a set share one workspace, so each competes with the rest.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { recallPlaybooks } from '../../lib/memory/recall';
import { addMemory } from '../../lib/memory/store';

interface Tally {
  pairs: number;
  /** Similar tasks that did not get their own playbook, or unrelated ones that got any. */
  wrong: string[];
}

/** A line of a set is a label, an earlier task and a new task, with tabs between. */
export async function measureRecall(set: string): Promise<Record<'similar' | 'unrelated', Tally>> {
  const lines = readFileSync(join(import.meta.dirname, `${set}.tsv`), 'utf8')
    .trim()
    .split(/\r?\n/);
  const pairs = lines.map((line) => line.split('\t') as ['similar' | 'unrelated', string, string]);
  for (const text of new Set(pairs.map(([, earlier]) => earlier)))
    await addMemory({ kind: 'playbook', text, workspace: set });
  const tallies: Record<'similar' | 'unrelated', Tally> = {
    similar: { pairs: 0, wrong: [] },
    unrelated: { pairs: 0, wrong: [] },
  };
  for (const [label, earlier, task] of pairs) {
    const [offered] = await recallPlaybooks(set, task);
    tallies[label].pairs++;
    if (offered?.text !== (label === 'similar' ? earlier : undefined))
      tallies[label].wrong.push(`${task} → ${offered?.text ?? 'nothing'}`);
  }
  return tallies;
}
