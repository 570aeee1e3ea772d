import { isModelError, ToolError } from '../core/errors';
import type { Usage } from '../core/events';
import type { Preview } from '../core/preview';
import { type Call, MAIN } from '../core/state';
import { resultTokensFor } from '../core/tokens';
import { complete } from '../model';
import type { RunContext } from '../tools/tool';
import { append, type Session } from './log';
import { modelInUse } from './model-in-use';
import { queueLive } from './outbox';

/** A step's result goes to later steps and not to a model, so it may be long. */
const STEP_RESULT_TOKENS = 250_000;
/** The share of the window that all the results of one round may take. */
const ROUND_SHARE = 0.4;
const MIN_RESULT_TOKENS = 100;

export interface CallContext extends RunContext {
  view?: Preview;
  usage?: Usage;
  /** The loop, and not the executor, will settle the call. */
  handedOver: boolean;
}

export async function contextFor(session: Session, call: Call, signal: AbortSignal): Promise<CallContext> {
  const { state } = session;
  const { callId, agentId } = call;
  const context: CallContext = {
    sessionId: session.id,
    callId,
    workspace: state.settings.workspace,
    state,
    signal,
    resultTokens: call.step ? STEP_RESULT_TOKENS : await resultTokensOf(session, call),
    handedOver: false,
    async complete(completion) {
      const { model, window } = await modelInUse(state);
      const { text, usage, truncated } = await complete(model, { ...completion, window }, signal).catch((error) => {
        throw isModelError(error) ? new ToolError('failed', error.message) : error;
      });
      const { input = 0, output = 0 } = context.usage ?? {};
      if (usage) context.usage = { input: input + usage.input, output: output + usage.output };
      if (truncated) throw new ToolError('failed', 'The model’s text was cut off. Try again, or choose another model.');
      return text;
    },
    progress(text) {
      if (!call.result) queueLive(session, { type: 'output.delta', runId: state.run?.id, agentId, callId, text });
    },
    show(view) {
      context.view = view;
    },
    record(event) {
      signal.throwIfAborted();
      append(session, { agentId, ...event });
      context.handedOver ||= ['input.requested', 'agent.started', 'plan.started'].includes(event.type);
    },
  };
  return context;
}

async function resultTokensOf({ state, transcripts }: Session, { agentId }: Call): Promise<number> {
  // Results are measured by our guess, and this model may count far more.
  const window = (await modelInUse(state)).window / Math.max(1, transcripts.get(agentId ?? MAIN)?.scale ?? 1);
  const calls = state.run?.agents.get(agentId ?? MAIN)?.calls.filter(({ surplus }) => !surplus).length || 1;
  return Math.max(MIN_RESULT_TOKENS, Math.min(resultTokensFor(window), Math.floor((ROUND_SHARE * window) / calls)));
}
