// Runs real sessions inside a unit test, with a scripted decider in place of every provider.
// Every prompt is checked on the way: each call must be followed by exactly one result.
import { setImmediate } from 'node:timers/promises';
import { afterEach, expect, vi } from 'vitest';
import { z } from 'zod';
import type { Resolution } from '../../lib/core/approval';
import { ModelError } from '../../lib/core/errors';
import type { EventOf, StoredEvent } from '../../lib/core/events';
import type { Message, Prompt } from '../../lib/core/prompt';
import type { Settings } from '../../lib/core/session';
import { awaitsAnswer, awaitsApproval, statusOf } from '../../lib/core/state';
import type { Question, Reply } from '../../lib/model/decider';
import { answerQuestion, resolveApproval, resumeRun } from '../../lib/runtime/decisions';
import { createSession, newSessionId } from '../../lib/runtime/lifecycle';
import type { Session } from '../../lib/runtime/log';
import { NewMessage, sendMessage } from '../../lib/runtime/messages';
import { withSession } from '../../lib/runtime/sessions';
import { insertEvents, readEvents } from '../../lib/store/events';
import { BUILT_IN_MODULES } from '../../lib/tools/modules';
import { startTools } from '../../lib/tools/registry';
import { tool } from '../../lib/tools/tool';
import { scratchFolder } from './scratch';

type Scripted = Partial<Reply> | Error;
export type Script = Scripted[] | ((question: Question) => Scripted | Promise<Scripted>);

const scripts = vi.hoisted(() => new Map<string, (question: Question) => Promise<Reply>>());
vi.mock('../../lib/model/request', async (original) => {
  const scripted = (question: Question) => scripts.get(question.model)?.(question);
  return { ...(await original<object>()), requestReply: scripted, requestAdapting: scripted };
});

/** What the `pay` tool has done, in each session. It stands for any effect that must not happen twice. */
export const payments: { sessionId: string; to: string }[] = [];
const pay = tool({
  name: 'pay',
  description: 'Pay someone',
  module: 'test',
  risk: 'external',
  input: z.object({ to: z.string(), cents: z.int().optional() }),
  prepare: () => ({ ask: 'external', subject: { kind: 'tool', definition: 'pay' } }),
  async run({ to }, { sessionId }) {
    payments.push({ sessionId, to });
    await setImmediate();
    return { to, cents: 250 };
  },
});
const faulty = tool({
  name: 'faulty',
  description: 'Has a bug',
  module: 'test',
  risk: 'read',
  input: z.object({}),
  run() {
    throw new TypeError('a bug in a tool');
  },
});
startTools([...BUILT_IN_MODULES, { name: 'test', description: '', tools: [pay, faulty] }]);

const breaches: string[] = [];
afterEach(() => expect(breaches.splice(0)).toEqual([]));

export const say = (text: string): Partial<Reply> => ({ text });
export const call = (tool: string, args: unknown = {}): Partial<Reply> => ({ calls: [{ tool, args }] });
export const calls = (...replies: Partial<Reply>[]): Partial<Reply> => ({
  calls: replies.flatMap((it) => it.calls ?? []),
});
export const textOf = (prompt?: Prompt): string => prompt?.messages.map(({ text }) => text).join('\n') ?? '';

export async function openChat(
  script: Script,
  { files, ...settings }: Partial<Settings> & { files?: Record<string, string> } = {},
): Promise<Chat> {
  const model = `openai/scripted-${scripts.size}`;
  const workspace = settings.workspace ?? scratchFolder(files);
  const prompts: Prompt[] = [];
  scripts.set(model, async (question) => {
    const index = prompts.push(question.prompt) - 1;
    if (!isPaired(question.prompt.messages)) breaches.push(`prompt ${index} has a call without its one result`);
    const reply = Array.isArray(script) ? (script[index] ?? say('Done.')) : await script(question);
    if (reply instanceof Error) throw reply;
    return { text: '', reasoning: '', calls: [], ...reply };
  });
  return new Chat(await createSession({ model, workspace, ...settings }), workspace, prompts);
}

export const passingFault = (): ModelError => new ModelError('passing', 'Busy.', { retryAfterMs: 1 });

function isPaired(messages: Message[]): boolean {
  let waiting: string[] = [];
  for (const message of messages) {
    if (message.role === 'tool' ? waiting.shift() !== message.callId : waiting.length > 0) return false;
    if (message.role === 'assistant') waiting = message.calls.map(({ callId }) => callId);
  }
  return waiting.length === 0;
}

export class Chat {
  events: StoredEvent[] = [];

  constructor(
    readonly id: string,
    readonly workspace: string,
    readonly prompts: Prompt[],
  ) {}

  act<T>(work: (session: Session) => T | Promise<T>): Promise<T> {
    return withSession(this.id, work);
  }

  send(text: string, extra: object = {}): Promise<{ runId: string }> {
    return this.act((session) => sendMessage(session, NewMessage.parse({ text, ...extra })));
  }

  /** Waits until nothing is under way, and gives the status. */
  async rest(): Promise<string> {
    while (await this.act(({ busy }) => busy.size)) await setImmediate();
    this.events = await readEvents(this.id);
    return this.act(({ state }) => statusOf(state));
  }

  decide(resolution: Resolution & { requestSeq?: number }): Promise<void> {
    return this.act((session) => resolveApproval(session, this.last('approval.requested').callId, resolution));
  }

  /** Drives the run to its end: resumes it, gives every approval `decision`, and answers every question. */
  async finish(decision: Resolution['decision'] = 'approve'): Promise<string> {
    for (let turns = 0; (await this.rest()) !== 'idle'; turns++) {
      expect(turns, 'the run settles').toBeLessThan(200);
      await this.act(async (session) => {
        resumeRun(session);
        for (const open of [...(session.state.run?.open ?? [])]) {
          if (awaitsApproval(open)) await resolveApproval(session, open.callId, { decision });
          if (awaitsAnswer(open)) await answerQuestion(session, open.callId, 'yes');
        }
      });
    }
    return this.last('run.finished').outcome;
  }

  async run(text = 'Go', extra: object = {}): Promise<string> {
    await this.send(text, extra);
    return this.finish();
  }

  all<T extends StoredEvent['type']>(type: T): EventOf<T>[] {
    return this.events.filter((event): event is EventOf<T> => event.type === type);
  }

  last<T extends StoredEvent['type']>(type: T): EventOf<T> {
    const event = this.all(type).at(-1);
    if (!event) throw new Error(`There is no ${type} event.`);
    return event;
  }

  get codes(): string[] {
    return this.all('tool.finished').map(({ result }) => (result.status === 'ok' ? 'ok' : result.error.code));
  }

  /** The session that a new server would find, had this one died with `count` events on disk. */
  async crashedAfter(count: number): Promise<Chat> {
    const id = newSessionId();
    const summary = JSON.stringify({
      title: '',
      status: 'running',
      settings: this.last('session.created').settings,
      updatedAt: '',
    });
    await insertEvents(
      this.events.slice(0, count).map((event) => [id, event.seq, event.type, JSON.stringify(event), summary]),
    );
    return new Chat(id, this.workspace, this.prompts);
  }
}
