import type { Row, Step } from '@/lib/core/timeline/rows';
import { concerns } from './call-line';
import { setOpened } from './disclosure';
import { stretchKey } from './steps';

/** Unfolds whatever hides event `seq`, and gives the index of the row that shows it, or else of the row before. */
export function revealRow(rows: readonly Row[], seq: number): number {
  const own = rows.findIndex((row) => row.seq === seq && row.kind !== 'work');
  if (own >= 0) return own;
  const holder = rows.findIndex((row) => row.kind === 'work' && unfold(row.steps, seq));
  return holder >= 0 ? holder : rows.findLastIndex((row) => row.seq <= seq);
}

function unfold(steps: readonly Step[], seq: number): boolean {
  const found = steps.find((step) =>
    step.kind === 'call' ? concerns(step, seq) || unfold(step.inner, seq) : step.seq === seq,
  );
  if (!found) return false;
  setOpened(stretchKey(steps), true);
  if (found.kind === 'call' && !concerns(found, seq)) setOpened(found.key, true);
  return true;
}
