// The whole loop as one pure function: given the state of a session and what is under way, what happens next.
import { brakeOn, CIRCLING_ROUNDS, sameRounds } from './brakes';
import { failure } from './errors';
import type { EventOf, NewEvent, Outcome } from './events';
import { failedChecksNote, NOTES } from './notes';
import { dueStep, hasEnded, planFailure, planReport } from './plan-progress';
import type { ToolResult } from './result';
import { type Agent, awaitsApproval, type Call, MAIN, type PlanRun, type Run, type SessionState } from './state';

/** The model is told of failed checks this many times. */
const MAX_CORRECTIONS = 2;
/** Enough to hide waiting, and too few to swamp the machine. */
const MAX_AT_ONCE = 16;

/** Slow work. While it is under way, its `subject` is busy. */
export type Work =
  { kind: 'ask'; subject: Agent } | { kind: 'execute'; subject: Call } | { kind: 'verify'; subject: Run };

export type Step = Work | { kind: 'record'; events: NewEvent[] };

export interface Surroundings {
  busy: ReadonlyMap<Work['subject'], Work['kind']>;
  onlyReads(tool: string): boolean;
}

type Scene = Surroundings & { state: SessionState; run: Run };

/** Nothing, if the session is idle or must wait for the user or for work under way. */
export function nextStep(state: SessionState, surroundings: Surroundings): Step | undefined {
  const { run } = state;
  const main = run?.agents.get(MAIN);
  if (!run || !main) return undefined;
  if (run.stopping) return surroundings.busy.size ? undefined : record(...closingEvents(run, run.stopping));
  if (run.paused || surroundings.busy.size >= MAX_AT_ONCE || surroundings.busy.has(run)) return undefined;

  const scene = { ...surroundings, state, run };
  const given = givenPlan(run);
  return given && !main.sawSeq ? givenPlanStep(scene, given, main) : agentStep(scene, main);
}

function agentStep(scene: Scene, agent: Agent): Step | undefined {
  if (scene.busy.has(agent)) return undefined;
  const open = agent.calls.filter((call) => !call.result);
  if (open.length) return firstOf(dueCalls(scene, open), (call) => callStep(scene, call));
  if (agent.answer === undefined || agent.toldSeq > agent.sawSeq) return roundStep(scene, agent);
  if (!agent.answer.trim() && !agent.notes.has('empty_reply')) return tell(agent, 'empty_reply', NOTES.empty_reply);

  const delegation = scene.run.calls.get(agent.id ?? MAIN);
  if (delegation) return settle(delegation, { status: 'ok', data: { text: agent.answer } });
  const { verdict, corrections } = scene.run;
  if (verdict?.passed === false && corrections < MAX_CORRECTIONS)
    return tell(agent, 'checks', failedChecksNote(verdict.checks));
  return conclude(scene.run);
}

/** Reads run together. A change waits for all before it, and holds back all after it. */
function dueCalls({ onlyReads }: Scene, open: Call[]): Call[] {
  const change = open.findIndex((call) => call.surplus || !onlyReads(call.tool));
  return change < 0 ? open : open.slice(0, Math.max(change, 1));
}

function roundStep({ state, run, busy }: Scene, agent: Agent): Step {
  const asking = [...busy.values()].filter((kind) => kind === 'ask').length;
  const brake = brakeOn(run, agent, state.settings, asking);
  if (brake) {
    const delegation = run.calls.get(agent.id ?? MAIN);
    if (delegation) return settle(delegation, failure('failed', `The sub-agent was stopped. ${brake.message}`));
    return record({ type: 'run.finished', ...brake });
  }
  if (!agent.notesSinceReply.has('circling') && sameRounds(agent) === CIRCLING_ROUNDS)
    return tell(agent, 'circling', NOTES.circling);
  const isLast = run.rounds > 0 && run.rounds + asking === state.settings.maxRounds - 1;
  if (isLast && !agent.notes.has('last_round')) return tell(agent, 'last_round', NOTES.last_round);
  return { kind: 'ask', subject: agent };
}

function callStep(scene: Scene, call: Call): Step | undefined {
  if (call.result || scene.busy.has(call) || awaitsApproval(call)) return undefined;
  if (call.surplus) return settle(call, failure('skipped', NOTES.surplus));
  if (call.question)
    return call.answer === undefined ? undefined : settle(call, { status: 'ok', data: { text: call.answer } });
  const subAgent = scene.run.agents.get(call.callId);
  if (subAgent) return agentStep(scene, subAgent);
  const plan = scene.run.plans.at(-1);
  if (plan?.callId !== call.callId) return { kind: 'execute', subject: call };

  if (!hasEnded(plan)) return planStep(scene, plan);
  const data = { text: planReport(plan) };
  const advice = 'A step did not succeed. You may propose a plan for what is left: finished steps are not run again.';
  return settle(call, planFailure(plan) ? failure('failed', advice, data) : { status: 'ok', data });
}

function planStep(scene: Scene, plan: PlanRun): Step | undefined {
  const underWay = firstOf(scene.run.open, (call) => call.step && callStep(scene, call));
  const due = underWay ? undefined : dueStep(plan);
  return due ? record(...due) : underWay;
}

/** A plan that came with the message needs no model, unless the user steers. */
function givenPlanStep(scene: Scene, plan: PlanRun, main: Agent): Step | undefined {
  if (!hasEnded(plan)) return planStep(scene, plan);
  if (!main.notes.has('plan_ended')) return tell(main, 'plan_ended', `The user's plan was run:\n${planReport(plan)}`);
  return main.toldSeq > plan.seq ? agentStep(scene, main) : conclude(scene.run);
}

const givenPlan = ({ plans: [first] }: Run): PlanRun | undefined => (first?.callId ? undefined : first);

function conclude(run: Run): Step {
  const given = givenPlan(run);
  const message = given && planFailure(given);
  if (message) return finish('failed', message);
  if (!run.checks.length) return finish('answered');
  if (!run.verdict) return { kind: 'verify', subject: run };
  const failed = run.verdict.checks.filter(({ passed }) => !passed).map(({ expected }) => expected);
  return failed.length ? finish('unverified', `These checks still fail: ${failed.join('; ')}.`) : finish('verified');
}

/** Every call gets its one result, the innermost first, and then the run ends. */
export function closingEvents(run: Run, { outcome, message }: { outcome: Outcome; message?: string }): NewEvent[] {
  const result = failure('cancelled', 'The run ended before this call did.');
  const results = [...run.open].reverse().map((call) => finished(call, result));
  return [...results, ...lastWordOnPlan(run), { type: 'run.finished', outcome, message }];
}

/** The model must hear how far a stopped plan came, or it would do those steps again. */
function lastWordOnPlan({ plans, calls, agents }: Run): NewEvent[] {
  const plan = plans.at(-1);
  if (!plan || (plan.callId ? calls.get(plan.callId)?.result : agents.get(MAIN)?.notes.has('plan_ended'))) return [];
  return [{ type: 'context.added', kind: 'plan_ended', text: `The plan was stopped:\n${planReport(plan)}` }];
}

export function finished(
  { agentId, callId, tool }: Call,
  result: ToolResult,
): Extract<NewEvent, { type: 'tool.finished' }> {
  return { type: 'tool.finished', agentId, callId, tool, result };
}

const record = (...events: NewEvent[]): Step => ({ kind: 'record', events });
const settle = (call: Call, result: ToolResult): Step => record(finished(call, result));
const finish = (outcome: Outcome, message?: string): Step => record({ type: 'run.finished', outcome, message });
const tell = (agent: Agent, kind: EventOf<'context.added'>['kind'], text: string): Step =>
  record({ type: 'context.added', agentId: agent.id, kind, text });

function firstOf(calls: Iterable<Call>, stepOf: (call: Call) => Step | undefined): Step | undefined {
  for (const call of calls) {
    const step = stepOf(call);
    if (step) return step;
  }
  return undefined;
}
