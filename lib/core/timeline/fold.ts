import type { EventOf, StoredEvent } from '../events';
import { applyEvent } from '../fold';
import type { SessionSummary } from '../session';
import { initialState } from '../state';
import type { CallStep, Step, Timeline } from './rows';

/** The timeline of `events`, which may begin at any message that opens a run. `session` stands in for what came before. */
export function foldTimeline(
  session: Pick<SessionSummary, 'title' | 'settings'>,
  events: readonly StoredEvent[],
): Timeline {
  const state = { ...initialState(session.settings), title: session.title };
  const timeline: Timeline = {
    state,
    rows: [],
    runs: new Map(),
    calls: new Map(),
    undone: new Set(),
    undos: new Map(),
  };
  for (const event of events) applyToTimeline(timeline, event);
  return timeline;
}

/** Moves `timeline` on by one event, in place. Live view, reconnection and replay all come through here. */
export function applyToTimeline(timeline: Timeline, event: StoredEvent): void {
  applyEvent(timeline.state, event);
  const { rows, runs, state } = timeline;
  const record = runs.get(event.runId ?? '');
  const place = { key: String(event.seq), seq: event.seq };
  if ('changes' in event && event.changes && event.type !== 'files.undone') record?.changes.push(event.changes);

  switch (event.type) {
    case 'user.message':
      if (!event.steering) timeline.message = event;
      rows.push({ ...place, kind: 'user', event });
      break;
    case 'run.started':
      if (!state.run) break;
      runs.set(state.run.id, {
        run: state.run,
        message: timeline.message,
        started: event,
        answer: '',
        changes: [],
        good: false,
      });
      break;
    case 'epoch.opened':
      if (!event.agentId) timeline.epoch = event;
      break;
    case 'model.replied':
      addWords(timeline, event);
      for (const { callId } of event.toolCalls) addCall(timeline, event, callId);
      if (event.agentId) break;
      timeline.reply = event;
      if (record) record.answer = event.text;
      break;
    case 'model.stopped':
      addWords(timeline, event);
      break;
    case 'step.issued':
      addCall(timeline, event, event.callId);
      break;
    case 'model.retrying':
    case 'model.limited':
    case 'context.compacted':
      addStep(timeline, event, { ...place, kind: 'hitch', event });
      break;
    case 'input.requested': {
      const step = timeline.calls.get(event.callId);
      if (step) rows.push({ ...place, kind: 'question', step, event });
      break;
    }
    case 'tool.finished': {
      const step = timeline.calls.get(event.callId);
      if (step) step.finished = event;
      break;
    }
    case 'verification.finished':
      if (record) rows.push({ ...place, kind: 'verdict', event, record });
      break;
    case 'run.finished':
      if (!record) break;
      record.finished = event;
      rows.push({ ...place, kind: 'outcome', event, record });
      break;
    case 'run.rated':
      if (record) record.good = event.good;
      break;
    case 'files.undone':
      if (event.changes) timeline.undos.set(event.changes.checkpointId, event.undone);
      markUndone(timeline, event.undone, true);
      rows.push({ ...place, kind: 'notice', event });
      break;
    case 'session.configured':
      if (rows.length && (event.settings.model || event.settings.permissions))
        rows.push({ ...place, kind: 'notice', event });
      break;
    case 'session.branched':
    case 'run.paused':
    case 'run.resumed':
      rows.push({ ...place, kind: 'notice', event });
      break;
  }
}

/** A timeline that moves on apart from this one. No run may be under way: what ended runs hold is shared. */
export function copyBetweenRuns(timeline: Timeline): Timeline {
  const runs = new Map([...timeline.runs].map(([id, record]) => [id, { ...record }]));
  return {
    ...timeline,
    state: structuredClone(timeline.state),
    rows: timeline.rows.map((row) =>
      'record' in row ? { ...row, record: runs.get(row.record.run.id) ?? row.record } : row,
    ),
    runs,
    calls: new Map(timeline.calls),
    undone: new Set(timeline.undone),
    undos: new Map(timeline.undos),
  };
}

function addWords(timeline: Timeline, event: EventOf<'model.replied' | 'model.stopped'>): void {
  const { seq, text, reasoning } = event;
  if (reasoning.trim()) addStep(timeline, event, { kind: 'thinking', key: `${seq}.thinking`, seq, text: reasoning });
  if (!text.trim()) return;
  if (event.agentId) addStep(timeline, event, { kind: 'words', key: String(seq), seq, text });
  else timeline.rows.push({ kind: 'reply', key: String(seq), seq, event });
}

function addCall(timeline: Timeline, event: StoredEvent, callId: string): void {
  const call = timeline.state.run?.calls.get(callId);
  if (!call) return;
  const step: CallStep = { kind: 'call', key: `${event.seq}.${callId}`, seq: event.seq, call, inner: [] };
  timeline.calls.set(callId, step);
  addStep(timeline, event, step);
}

function addStep({ rows, calls }: Timeline, { agentId }: StoredEvent, step: Step): void {
  const last = rows.at(-1);
  if (agentId) calls.get(agentId)?.inner.push(step);
  else if (last?.kind === 'work') last.steps.push(step);
  else rows.push({ kind: 'work', key: step.key, seq: step.seq, steps: [step] });
}

/** Undoing an undo brings back what that one reverted. */
function markUndone(timeline: Timeline, checkpointIds: string[], undone: boolean): void {
  for (const id of checkpointIds.toReversed()) {
    if (undone) timeline.undone.add(id);
    else timeline.undone.delete(id);
    markUndone(timeline, timeline.undos.get(id) ?? [], !undone);
  }
}
