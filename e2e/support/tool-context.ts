import type { NewEvent } from '../../lib/core/events';
import type { Preview } from '../../lib/core/preview';
import { initialState } from '../../lib/core/state';
import type { RunContext, Tool } from '../../lib/tools/tool';

type TestContext = RunContext & { views: Preview[]; recorded: NewEvent[]; streamed: string[] };

/** A context for calling a tool on its own, outside any session. */
export function toolContext(workspace: string, overrides: Partial<RunContext> = {}): TestContext {
  const context: TestContext = {
    sessionId: 'test-session',
    callId: 'test-call',
    workspace,
    state: initialState({ workspace, model: 'rules', permissions: 'ask', toolProtocol: 'auto', maxRounds: 30 }),
    resultTokens: 14_000,
    signal: new AbortController().signal,
    complete: () => Promise.reject(new Error('this test has no model')),
    views: [],
    recorded: [],
    streamed: [],
    progress: (text) => context.streamed.push(text),
    show: (view) => context.views.push(view),
    record: (event) => context.recorded.push(event),
    ...overrides,
  };
  return context;
}

/** Validates, prepares and runs one call, with no policy in the way. */
export async function runTool(tool: Tool, input: unknown, context: RunContext): Promise<unknown> {
  const args = tool.input.parse(input);
  const prepared = (await tool.prepare?.(args, context)) ?? {};
  return tool.run(prepared.args ?? args, context, prepared);
}
