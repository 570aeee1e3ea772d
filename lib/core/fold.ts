import type { EventOf, StoredEvent } from './events';
import { isObject, sameJson } from './json';
import type { Changes } from './result';
import { type Agent, type Call, MAIN, type Run, repeats, type SessionState } from './state';

const TITLE_LENGTH = 60;
/** The breaker looks no further back. */
const ROUNDS_KEPT = 5;
const URL_PATTERN = /https?:\/\/[^\s<>"'`，。；）]*[^\s<>"'`，。；）.,;:!?)\]]/g;

/**
 * Moves `state` on by one event, in place, so that a round costs the same however long the log is.
 * The log may begin at any message that opens a run, as it does on the page.
 */
export function applyEvent(state: SessionState, event: StoredEvent): void {
  state.seq = event.seq;
  applyToSession(state, event);
  if (state.run && event.runId === state.run.id) applyToRun(state.run, event);
  if (event.type === 'run.finished') state.run = undefined;
}

function applyToSession(state: SessionState, event: StoredEvent): void {
  switch (event.type) {
    case 'session.created':
      state.settings = event.settings;
      break;
    case 'session.configured':
      state.settings = { ...state.settings, ...event.settings };
      state.title = event.title ?? state.title;
      break;
    case 'session.branched':
      if (event.origin === 'fork') break;
      state.created.clear();
      state.knownUrls.clear();
      state.limits.clear();
      state.tainted = true;
      break;
    case 'user.message':
      state.title ||= titleFrom(event.text);
      state.lastMessage = event.text;
      for (const [url] of event.text.matchAll(URL_PATTERN)) state.knownUrls.add(url);
      break;
    case 'run.started':
      state.lastMode = event.mode;
      state.run = newRun(event, state.lastMessage);
      break;
    case 'model.limited': {
      const known = state.limits.get(event.model);
      state.limits.set(event.model, {
        window: event.window ?? known?.window,
        protocol: event.protocol ?? known?.protocol,
      });
      break;
    }
    case 'tool.started':
      state.tainted ||= !!event.untrusted;
      if (event.allowedBy === 'user')
        state.interrupted = state.interrupted.filter((earlier) => !repeats(earlier, event.tool, event.args));
      break;
    case 'tool.finished':
      noteResult(state, event);
      break;
    case 'files.undone':
      for (const path of event.restored) state.created.delete(path);
      break;
  }
}

function noteResult(state: SessionState, { callId, tool, result, changes }: EventOf<'tool.finished'>): void {
  const started = state.run?.calls.get(callId)?.started;
  if (started?.recovery === 'report' && result.status === 'error' && result.error.code === 'interrupted')
    state.interrupted.push(started);
  if (changes) noteCreated(state.created, changes, tool);
  if (tool !== 'search_web' || !isObject(result.data) || !Array.isArray(result.data.results)) return;
  for (const hit of result.data.results) if (isObject(hit) && typeof hit.url === 'string') state.knownUrls.add(hit.url);
}

function noteCreated(created: Set<string>, { files }: Changes, tool: string): void {
  // A file that appears while one of the user's goes may be that file under a new name.
  const moved = tool === 'move_file' || files.some(({ path, change }) => change === 'deleted' && !created.has(path));
  for (const { path, change } of files) {
    if (change === 'created' && !moved) created.add(path);
    else if (change === 'deleted' || moved) created.delete(path);
  }
}

function applyToRun(run: Run, event: StoredEvent): void {
  const agent = run.agents.get(event.agentId ?? MAIN);
  const call = 'callId' in event && event.callId ? run.calls.get(event.callId) : undefined;
  if (call) applyToCall(run, call, event);
  if (agent) applyToAgent(run, agent, event);

  switch (event.type) {
    case 'agent.started':
      run.agents.set(event.agentId ?? MAIN, newAgent(event));
      break;
    case 'plan.started':
      run.plans.push(newPlan(run, event));
      break;
    case 'step.issued': {
      const plan = run.plans.at(-1);
      const step = plan?.steps.find(({ id }) => id === event.stepId);
      plan?.calls.set(event.stepId, addCall(run, { callId: event.callId, tool: event.tool, args: event.args, step }));
      break;
    }
    case 'checks.added':
      run.checks.push(...event.checks);
      run.verdict = undefined;
      break;
    case 'verification.finished':
      run.verdict = event;
      break;
    case 'context.compacted':
    case 'approval.requested':
    case 'tool.finished':
      run.tokens += event.usage ? event.usage.input + event.usage.output : 0;
      break;
    case 'run.paused':
      run.paused = event.reason;
      break;
    case 'run.resumed':
      run.paused = undefined;
      break;
    case 'run.stopping':
      run.stopping ??= event;
      break;
  }
}

function applyToAgent(run: Run, agent: Agent, event: StoredEvent): void {
  switch (event.type) {
    case 'user.message':
      // New instructions give the agent a fresh start with the breaker.
      agent.earlier = [];
      agent.toldSeq = event.seq;
      break;
    case 'context.added':
      agent.notes.add(event.kind);
      agent.notesSinceReply.add(event.kind);
      if (event.kind === 'checks' || event.kind === 'empty_reply') agent.toldSeq = event.seq;
      if (event.kind === 'checks') run.corrections++;
      break;
    case 'model.retrying':
      agent.retries++;
      break;
    case 'model.limited':
      if (event.window) agent.overflows++;
      break;
    case 'model.replied':
      run.rounds++;
      agent.roundTokens = event.usage.input + event.usage.output;
      run.tokens += agent.roundTokens;
      run.verdict = undefined;
      agent.earlier = agent.toldSeq > agent.sawSeq ? [] : [...agent.earlier, agent.calls].slice(-ROUNDS_KEPT);
      agent.calls = event.toolCalls.map((call) => addCall(run, { ...call, agentId: event.agentId }));
      agent.answer = event.toolCalls.length ? undefined : event.text;
      agent.sawSeq = event.sawSeq;
      agent.retries = agent.overflows = 0;
      agent.notesSinceReply.clear();
      break;
  }
}

function applyToCall(run: Run, call: Call, event: StoredEvent): void {
  switch (event.type) {
    case 'approval.requested':
      call.request = event;
      call.resolution = undefined;
      break;
    case 'approval.resolved':
      call.resolution = event;
      call.edited = event.args ?? call.edited;
      run.rejected ||= event.decision === 'reject';
      break;
    case 'input.requested':
      call.question = event;
      break;
    case 'input.answered':
      call.answer = event.text;
      break;
    case 'tool.started':
      call.started = event;
      break;
    case 'tool.finished':
      call.result = event.result;
      run.rejected ||= event.result.status === 'error' && event.result.error.code === 'rejected';
      run.open.delete(call);
      break;
  }
}

function addCall(run: Run, call: Call): Call {
  run.calls.set(call.callId, call);
  run.open.add(call);
  return call;
}

function newRun(event: EventOf<'run.started'>, goal: string): Run {
  const agents = new Map([[MAIN, newAgent(event)]]);
  return {
    id: event.runId ?? '',
    mode: event.mode,
    goal,
    rounds: 0,
    tokens: 0,
    agents,
    calls: new Map(),
    open: new Set(),
    plans: [],
    checks: [],
    corrections: 0,
    rejected: false,
  };
}

function newAgent({ agentId, seq }: StoredEvent): Agent {
  return {
    id: agentId,
    toldSeq: seq,
    sawSeq: 0,
    calls: [],
    earlier: [],
    notes: new Set(),
    notesSinceReply: new Set(),
    retries: 0,
    overflows: 0,
    roundTokens: 0,
  };
}

/** A revised plan inherits the steps that already succeeded, so that none runs twice. */
function newPlan(run: Run, { seq, callId, steps }: EventOf<'plan.started'>): Run['plans'][number] {
  const calls = new Map<string, Call>();
  for (const [id, call] of run.plans.at(-1)?.calls ?? []) {
    const again = steps.find((step) => step.id === id);
    const unchanged = !again || (again.action === call.step?.action && sameJson(again.inputs, call.step.inputs));
    if (call.result?.status === 'ok' && unchanged) calls.set(id, call);
  }
  return { seq, callId, steps, calls };
}

function titleFrom(text: string): string {
  const characters = [
    ...text
      .trim()
      .slice(0, TITLE_LENGTH * 4)
      .replace(/\s+/g, ' '),
  ];
  return characters.length > TITLE_LENGTH ? `${characters.slice(0, TITLE_LENGTH - 1).join('')}…` : characters.join('');
}
