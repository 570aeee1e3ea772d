import type { Locale } from '@/components/i18n';
import type { Step } from '@/lib/core/timeline/rows';
import { type Activity, callWords } from './call-words';
import { messages } from './messages';

/** "Read 3 files, ran 2 commands". Only calls that succeeded count, and a file read twice is one file. */
export function headlineOf(steps: readonly Step[], locale: Locale): string {
  const t = messages[locale];
  const done = new Map<Activity, Set<string>>();
  for (const step of steps) {
    if (step.kind !== 'call' || step.call.result?.status !== 'ok') continue;
    const { activity, target } = callWords(step.call.tool, step.call.started?.args ?? step.call.args, locale);
    done.set(activity, (done.get(activity) ?? new Set<string>()).add(activity === 'read' ? target : step.key));
  }
  const text = [...done].map(([activity, { size }]) => t.activities[activity](size)).join(t.comma);
  return text ? text.charAt(0).toUpperCase() + text.slice(1) : t.steps(steps.length);
}
