// Passes a session's events to whoever watches it, and keeps what is streaming for whoever comes late.
import type { LiveEvent, StoredEvent } from '../core/events';
import { singleton } from '../core/singleton';
import { redact } from '../store/secrets';

/** A late viewer gets this much of a running command's output. */
const OUTPUT_TAIL_CHARS = 16_000;

export type Delta = Extract<LiveEvent, { text: string }>;

export interface Viewer {
  /** `json` is the event as it is sent. A live one has no `seq`. */
  see(json: string, seq?: number): void;
  /** The session was deleted. */
  end(): void;
}

const viewers = singleton('viewers', () => new Map<string, Set<Viewer>>());
const drafts = singleton('drafts', () => new Map<string, Delta[]>());

export function watch(sessionId: string, viewer: Viewer): () => void {
  const all = viewers().getOrInsert(sessionId, new Set()).add(viewer);
  return () => {
    if (all.delete(viewer) && !all.size) viewers().delete(sessionId);
  };
}

export function draftsOf(sessionId: string): string[] {
  return (drafts().get(sessionId) ?? []).map(jsonOf);
}

export function dismissViewers(sessionId: string): void {
  drafts().delete(sessionId);
  for (const viewer of viewers().get(sessionId) ?? []) viewer.end();
}

export function publishStored(sessionId: string, event: StoredEvent, json: string): void {
  const left = drafts()
    .get(sessionId)
    ?.filter((draft) => !ends(event, draft));
  if (left?.length) drafts().set(sessionId, left);
  else drafts().delete(sessionId);
  for (const viewer of viewers().get(sessionId) ?? []) viewer.see(json, event.seq);
}

export function publishLive(sessionId: string, event: LiveEvent): void {
  if ('text' in event) addToDraft(sessionId, event);
  const json = jsonOf(event);
  for (const viewer of viewers().get(sessionId) ?? []) viewer.see(json);
}

const jsonOf = (event: LiveEvent): string => redact(JSON.stringify(event));

export function continues(a: Delta, b: Delta): boolean {
  return a.type === b.type && a.agentId === b.agentId && callOf(a) === callOf(b);
}

const callOf = (delta: Delta): string | undefined => (delta.type === 'output.delta' ? delta.callId : undefined);

function addToDraft(sessionId: string, delta: Delta): void {
  const all = drafts().getOrInsert(sessionId, []);
  const draft = all.find((it) => continues(it, delta));
  if (!draft) all.push({ ...delta });
  else draft.text = callOf(delta) ? (draft.text + delta.text).slice(-OUTPUT_TAIL_CHARS) : draft.text + delta.text;
}

function ends(event: StoredEvent, draft: Delta): boolean {
  if (event.type === 'run.finished') return true;
  if (draft.type === 'output.delta') return event.type === 'tool.finished' && event.callId === draft.callId;
  return event.type.startsWith('model.') && event.agentId === draft.agentId;
}
