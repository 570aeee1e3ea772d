// The history of what the user decided. It informs a card, and never answers one: only a rule does that.
import { createHash } from 'node:crypto';
import type { Precedent, Subject } from '../core/approval';
import type { EventOf } from '../core/events';
import { type JsonObject, sameJson } from '../core/json';
import { database } from '../store/database';
import { redact } from '../store/secrets';
import { briefArguments } from './brief';
import { saveRule } from './rules';
import type { PastChoice } from './shapes';

/** A card says "approved 3 times"; nobody needs the count past this. */
const MAX_PRECEDENTS = 99;

const keyOf = (...parts: unknown[]): string => createHash('sha256').update(JSON.stringify(parts)).digest('base64url');

function callKey({ tool, args, subject }: { tool: string; args: JsonObject; subject?: Subject }): string {
  // A subject of kind `tool` is the same whatever the arguments, so it does not tell calls apart.
  const identity = subject && subject.kind !== 'tool' ? subject : args;
  return keyOf(
    tool,
    Object.entries(identity).sort(([a], [b]) => a.localeCompare(b)),
  );
}

const questionKey = (question: string): string =>
  keyOf(
    question
      .normalize('NFKC')
      .toLowerCase()
      .replace(/[\s?.!,。]+/g, ' ')
      .trim(),
  );

async function addChoice(choice: Omit<PastChoice, 'id' | 'at'> & { workspace: string; key: string }): Promise<void> {
  const data = { ...choice, text: redact(choice.text), note: choice.note && redact(choice.note) };
  await (await database()).choice.createMany({ data: { ...data, at: new Date().toISOString() } });
}

export async function recordChoice(choice: {
  sessionId: string;
  workspace: string;
  request: EventOf<'approval.requested'>;
  resolution: EventOf<'approval.resolved'>;
}): Promise<void> {
  const { sessionId, workspace, request, resolution } = choice;
  const { decision, remember } = resolution;
  const args = (decision === 'approve' && resolution.args) || request.args;
  const edited = !sameJson(args, request.args);
  await addChoice({
    sessionId,
    workspace,
    kind: edited ? 'edit' : decision,
    key: callKey(request),
    tool: request.tool,
    text: briefArguments(args),
    note: resolution.feedback || null,
  });

  // The offers describe the call as it was proposed, which is the very call that an edit turns down.
  const pattern = edited ? undefined : request.offers[resolution.offer ?? 0];
  if (!remember || !pattern) return;
  await saveRule(
    { tool: request.tool, decision, pattern },
    { sessionId, workspace, runId: request.runId, sessionOnly: remember === 'session' },
  );
}

/** The last decision on the same call in this workspace, with the approvals in a row up to it. */
export async function precedentFor(call: {
  workspace: string;
  tool: string;
  args: JsonObject;
  subject?: Subject;
}): Promise<Precedent | undefined> {
  const past = await (await database()).choice.findMany({
    where: { workspace: call.workspace, key: callKey(call), kind: { in: ['approve', 'reject'] } },
    select: { kind: true, at: true },
    orderBy: { id: 'desc' },
    take: MAX_PRECEDENTS,
  });
  const [last] = past;
  if (!last) return undefined;
  const sinceRejection = past.findIndex(({ kind }) => kind === 'reject');
  return {
    decision: last.kind === 'approve' ? 'approve' : 'reject',
    at: last.at,
    approvals: sinceRejection < 0 ? past.length : sinceRejection,
  };
}

export function recordAnswer(answer: {
  sessionId: string;
  workspace: string;
  question: string;
  text: string;
}): Promise<void> {
  const { sessionId, workspace, question, text } = answer;
  const key = questionKey(question);
  return addChoice({ sessionId, workspace, kind: 'answer', key, tool: 'ask_user', text: question, note: text });
}

export async function earlierAnswer(workspace: string, question: string): Promise<string | undefined> {
  const last = await (await database()).choice.findFirst({
    where: { workspace, key: questionKey(question) },
    orderBy: { id: 'desc' },
  });
  return last?.note ?? undefined;
}

export async function listChoices(query: { workspace?: string; limit: number }): Promise<PastChoice[]> {
  const rows = await (await database()).choice.findMany({
    where: { workspace: query.workspace },
    omit: { key: true, workspace: true },
    orderBy: { id: 'desc' },
    take: query.limit,
  });
  return rows as PastChoice[];
}
