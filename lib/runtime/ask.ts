// One round: make the prompt ready, ask the model once, and record its reply or its fault.
import { randomInt } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { unlessAborted } from '../core/abort';
import { isModelError, ModelError } from '../core/errors';
import type { ToolCall } from '../core/events';
import { isObject, nestsDeeperThan } from '../core/json';
import { MAX_CALL_DEPTH } from '../core/limits';
import { type Agent, MAIN } from '../core/state';
import { estimateTokens } from '../core/tokens';
import { promptOf, promptTokens } from '../core/transcript';
import { decide } from '../model';
import type { Reply } from '../model/decider';
import { specOf, toolNow } from '../tools/registry';
import { brief } from './briefing';
import { compact } from './compact';
import { append, type Session } from './log';
import { type ModelInUse, modelInUse } from './model-in-use';
import { queueLive } from './outbox';

const MAX_RETRIES = 5;
const FIRST_WAIT_MS = 400;
/** A provider that asks for longer has not had a passing fault. */
const MAX_WAIT_MS = 120_000;
/** How far the window is cut after an overflow that names none. */
const SHRINK = 0.75;
const MIN_WINDOW = 2000;
/** Enough to halve a window that no refusal names. */
const MAX_OVERFLOWS = 3;
const MAX_CALLS_A_ROUND = 64;

export async function askModel(session: Session, agent: Agent, signal: AbortSignal): Promise<void> {
  const { state } = session;
  const transcript = session.transcripts.get(agent.id ?? MAIN);
  if (!transcript) throw new Error(`Agent ${agent.id} has no transcript.`);
  const using = await unlessAborted(modelInUse(state), signal);
  await unlessAborted(brief(session, agent, transcript, using, signal), signal);
  await compact(session, agent, transcript, using, signal);

  const origin = { runId: state.run?.id, agentId: agent.id };
  const sawSeq = state.seq;
  const tokens = promptTokens(transcript);
  const draft = { text: '', reasoning: '' };
  const began = performance.now();
  const elapsed = (): number => Math.round(performance.now() - began);
  let firstTokenMs: number | undefined;
  try {
    const asked = decide({
      ...using,
      prompt: promptOf(transcript),
      sessionId: session.id,
      signal,
      specOf(name) {
        const tool = toolNow(name);
        return tool && specOf(tool);
      },
      onDelta(kind, text) {
        if (signal.aborted) return;
        firstTokenMs ??= elapsed();
        draft[kind] += text;
        queueLive(session, { type: `${kind}.delta`, ...origin, text });
      },
    });
    const { calls, usage, ...reply } = await unlessAborted(asked, signal);
    const toolCalls = calls.map((call, index) => identified(call, index >= callsARound(using)));
    append(session, {
      type: 'model.replied',
      ...origin,
      round: (state.run?.rounds ?? 0) + 1,
      model: using.model,
      ...reply,
      toolCalls,
      usage: usage ?? {
        input: tokens,
        output: estimateTokens(reply.text + reply.reasoning + JSON.stringify(toolCalls)),
      },
      sawSeq,
      ms: elapsed(),
      firstTokenMs,
    });
  } catch (error) {
    if (signal.aborted && (draft.text || draft.reasoning))
      append(session, { type: 'model.stopped', ...origin, ...draft });
    if (signal.aborted || !isModelError(error)) throw error;
    await weather(session, agent, error, { ...using, tokens }, signal);
  }
}

const callsARound = ({ protocol }: ModelInUse): number => (protocol === 'text' ? 1 : MAX_CALLS_A_ROUND);

/** Nine letters and digits, which is all that the strictest provider takes. */
const newCallId = (): string => `c${randomInt(36 ** 7, 36 ** 8).toString(36)}`;

/** Gives a call our own id, and names the real tool behind `call_tool`. */
function identified(call: Reply['calls'][number], surplus: boolean): ToolCall {
  const known = { ...call, callId: newCallId(), surplus: surplus || undefined };
  const { tool, args } = call;
  if (nestsDeeperThan(args, MAX_CALL_DEPTH))
    return { ...known, args: {}, problem: `Its arguments nest over ${MAX_CALL_DEPTH} levels deep.` };
  if (tool !== 'call_tool' || !isObject(args) || typeof args.name !== 'string') return known;
  const { name, args: nested, arguments: spelledOut, ...beside } = args;
  return { ...known, tool: name, args: nested ?? spelledOut ?? beside, wrapped: true };
}

/** Records what makes another try worthwhile, or throws what ends the run. */
async function weather(
  session: Session,
  agent: Agent,
  { fault, message, hints }: ModelError,
  { model, protocol, window, tokens }: ModelInUse & { tokens: number },
  signal: AbortSignal,
): Promise<void> {
  const final = (advice = ''): ModelError => new ModelError('lasting', `${message} ${advice}`.trim());
  const limited = { type: 'model.limited', agentId: agent.id, model, message } as const;
  if (fault === 'lasting') throw final();
  if (fault === 'no_tools') {
    if (protocol === 'text' || session.state.settings.toolProtocol !== 'auto')
      throw final('Set the tool protocol to text.');
    append(session, { ...limited, protocol: 'text' });
  } else if (fault === 'overflow') {
    if (agent.overflows >= MAX_OVERFLOWS)
      throw final(
        'The request is too long even after compaction. Put long text in a file, or choose a model with a larger window.',
      );
    append(session, { ...limited, window: hints.window || guessedWindow(window, tokens) });
  } else {
    const waitMs = hints.retryAfterMs ?? FIRST_WAIT_MS * 2 ** agent.retries;
    if (waitMs > MAX_WAIT_MS) throw final(`The provider asks for a wait of ${Math.ceil(waitMs / 60_000)} minutes.`);
    if (agent.retries >= MAX_RETRIES) throw final(`Reins tried ${agent.retries + 1} times.`);
    append(session, { type: 'model.retrying', agentId: agent.id, attempt: agent.retries + 1, message, waitMs });
    await sleep(waitMs, undefined, { signal });
  }
}

const guessedWindow = (window: number, refused: number): number =>
  Math.max(MIN_WINDOW, Math.floor(SHRINK * Math.min(window, refused)));
