// The limits that end a run which the model would not end itself.
import type { Outcome } from './events';
import { sameJson } from './json';
import type { Settings } from './session';
import type { Agent, Call, Run } from './state';

const MAX_FAILED_ROUNDS = 3;
const MAX_SAME_ROUNDS = 5;
/** The model is warned after this many. */
export const CIRCLING_ROUNDS = 3;

export interface Brake {
  outcome: Extract<Outcome, 'breaker' | 'round_limit' | 'budget'>;
  message: string;
}

/** Why `agent` may not have another round. `asking` counts the rounds that other agents have under way. */
export function brakeOn(run: Run, agent: Agent, settings: Settings, asking: number): Brake | undefined {
  const message = agent.toldSeq > agent.sawSeq ? undefined : breakerMessage(agent);
  if (message) return { outcome: 'breaker', message };
  if (run.rounds + asking >= settings.maxRounds)
    return { outcome: 'round_limit', message: `The run used all ${settings.maxRounds} of its rounds.` };
  const budget = settings.tokenBudget ?? Number.POSITIVE_INFINITY;
  if (run.tokens + agent.roundTokens >= budget)
    return {
      outcome: 'budget',
      message: `The run used ${run.tokens} of its ${budget} tokens, and another round would not fit.`,
    };
  return undefined;
}

function breakerMessage(agent: Agent): string | undefined {
  const last = agent.calls[0];
  if (last?.result?.status === 'error' && streak(agent, onlyFailed) >= MAX_FAILED_ROUNDS)
    return `${MAX_FAILED_ROUNDS} rounds in a row had only failed calls. The last: ${last.result.error.message}`;
  if (sameRounds(agent) >= MAX_SAME_ROUNDS)
    return `${last?.tool} gave the same result ${MAX_SAME_ROUNDS} times in a row.`;
  return undefined;
}

/** Results count too, so polling that makes progress is left alone. */
export function sameRounds(agent: Agent): number {
  const same = (a: Call, b?: Call): boolean =>
    a.tool === b?.tool && sameJson(a.args, b.args) && sameJson(a.result, b.result);
  return streak(
    agent,
    (calls) => calls.length === agent.calls.length && calls.every((call, i) => same(call, agent.calls[i])),
  );
}

function onlyFailed(calls: Call[]): boolean {
  return calls.every(({ result }) => result?.status === 'error' && result.error.code !== 'rejected');
}

/** How many of the latest rounds in a row made calls of which `holds` is true. */
function streak({ earlier, calls }: Agent, holds: (calls: Call[]) => boolean): number {
  const rounds = [...earlier, calls];
  return rounds.length - 1 - rounds.findLastIndex((round) => round.length === 0 || !holds(round));
}
