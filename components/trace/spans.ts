// Where a run's time went. Times are in milliseconds since the epoch.
import { type CallEntry, type Entry, latest } from './ledger';

export const LANES = ['model', 'tools', 'waiting'] as const;
export type Lane = (typeof LANES)[number];

interface Interval {
  start: number;
  end: number;
}

export interface Span extends Interval {
  lane: Lane;
  entry: Entry;
}

/** These calls last as long as the work that they hand out, which has spans of its own. */
const CONTAINERS = ['delegate', 'propose_plan'];
/** No pause is drawn longer than this share of the work, or a minute's wait would squeeze all else into a pixel. */
const LONGEST_PAUSE = 0.25;

/** Whatever has not ended lasts until `now`. */
export function spansOf(entry: Entry, now: number): Span[] {
  if (entry.kind === 'call') return callSpans(entry, now);
  if (entry.event.type !== 'model.replied') return [];
  const end = Date.parse(entry.event.at);
  return [{ lane: 'model', entry, start: end - entry.event.ms, end }];
}

function callSpans(entry: CallEntry, now: number): Span[] {
  const works = !CONTAINERS.includes(entry.tool) && !latest(entry, 'input.requested');
  return entry.events.flatMap(({ type, at }, i): Span[] => {
    const next = entry.events[i + 1];
    const interval = { entry, start: Date.parse(at), end: next ? Date.parse(next.at) : now };
    if (type === 'approval.requested' || type === 'input.requested') return [{ lane: 'waiting', ...interval }];
    return type === 'tool.started' && works ? [{ lane: 'tools', ...interval }] : [];
  });
}

function merged(intervals: Interval[]): Interval[] {
  const apart: Interval[] = [];
  for (const { start, end } of intervals.toSorted((a, b) => a.start - b.start)) {
    const last = apart.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else apart.push({ start, end });
  }
  return apart;
}

/** Time on the clock: calls that ran side by side count once. */
export function timeIn(spans: Span[], ...lanes: Lane[]): number {
  const intervals = merged(spans.filter(({ lane }) => lanes.includes(lane)));
  return intervals.reduce((sum, { start, end }) => sum + Math.max(0, end - start), 0);
}

/** The place, from 0 to 1, of each moment at which a span starts or ends. Work is to scale; long pauses are shortened. */
export function placesOf(spans: Span[]): Map<number, number> {
  const work = merged(spans.filter(({ lane }) => lane !== 'waiting'));
  const longest = Math.max(1, timeIn(spans, 'model', 'tools') * LONGEST_PAUSE);
  const moments = [...new Set(spans.flatMap(({ start, end }) => [start, end]))].sort((a, b) => a - b);
  let [length, next] = [0, 0];
  const lengths = moments.map((moment, i) => {
    const before = moments[i - 1] ?? moment;
    while ((work[next]?.end ?? moment) < moment) next++;
    const working = (work[next]?.start ?? moment) <= before;
    return (length += working ? moment - before : Math.min(longest, moment - before));
  });
  return new Map(moments.map((moment, i) => [moment, (lengths[i] ?? 0) / (length || 1)]));
}
