// A playbook is text: its task on the first line, then a line for each step.
import { estimateTokens } from '../core/tokens';
import { briefArguments, shorten } from './brief';
import type { DoneCall } from './run-calls';

/** Recall offers one playbook, so this is all that playbooks add to a prompt. */
export const PLAYBOOK_TOKENS = 400;
const TASK_TOKENS = 80;
const STEP_TOKENS = 120;
const GAP = '- …';
/** The later steps name what these found. */
const LOOKING_AROUND = new Set(['list_files', 'search_files']);

export const taskLineOf = (playbook: string): string => playbook.split('\n', 1)[0] ?? '';

/** From the seq `taintedFrom` on, only the tools' names are kept: a web page may have chosen the arguments. */
export function playbookText(task: string, calls: DoneCall[], taintedFrom: number): string {
  const steps = withoutDeadEnds(calls).map(({ tool, args, seq }) =>
    shorten(`- ${tool} ${seq > taintedFrom ? '' : briefArguments(args)}`.trim(), STEP_TOKENS),
  );
  const heading = shorten(task.trim().replace(/\s+/g, ' '), TASK_TOKENS);
  return [heading, ...fitted([...new Set(steps)], PLAYBOOK_TOKENS - estimateTokens(`${heading}\n${GAP}\n`))].join('\n');
}

function withoutDeadEnds(calls: DoneCall[]): DoneCall[] {
  const work = calls.filter(({ tool }) => !LOOKING_AROUND.has(tool));
  const made = new Set(
    work
      .flatMap(({ changes }) => changes?.files ?? [])
      .flatMap(({ path, change }) => (change === 'created' ? [path] : [])),
  );
  const used = (path: string): boolean =>
    work.some(({ args }) => args.path !== path && JSON.stringify(args).includes(path));
  const abandoned = new Set<unknown>(
    work.flatMap(({ tool, args: { path } }) =>
      tool === 'delete_file' && typeof path === 'string' && made.has(path) && !used(path) ? [path] : [],
    ),
  );
  const kept = work.filter(({ args }) => !abandoned.has(args.path));
  return kept.length ? kept : calls;
}

/** A long path keeps its two ends: where the inputs were, and how the result was made. */
function fitted(steps: string[], tokens: number): string[] {
  const [head, tail, rest] = [[] as string[], [] as string[], [...steps]];
  for (let left = tokens; rest.length;) {
    const fromHead = head.length <= tail.length;
    const step = (fromHead ? rest.shift() : rest.pop()) ?? '';
    left -= estimateTokens(`${step}\n`);
    if (left < 0) return [...head, GAP, ...tail];
    if (fromHead) head.push(step);
    else tail.unshift(step);
  }
  return [...head, ...tail];
}
