// Turns what a run did into a plan that does it again.
import { RequestError } from '../../core/errors';
import type { StoredEvent } from '../../core/events';
import { isObject, type JsonObject, mapStrings, sameJson } from '../../core/json';
import type { Plan, PlanStep } from '../../core/plan';
import { REFERENCE, referredSteps } from '../../core/references';
import { CONTENT_ARGUMENTS } from '../brief';
import { type DoneCall, successfulCalls, taskOf } from '../run-calls';
import { hasOldWords } from './old-words';

/** The plan step behind a call. */
interface Source {
  step: PlanStep;
  /** Its inputs with the references filled in, before any edit by the user. */
  issued: JsonObject;
  byModel: boolean;
}

/** The run's successful calls, each after the one before. */
export function planOf(events: StoredEvent[]): Plan {
  const calls = successfulCalls(events);
  if (!calls.length)
    throw new RequestError('conflict', 'This run made no successful call, so there is nothing to run again.');
  const task = taskOf(events);
  const sources = sourcesOf(events);
  const renamed = new Map<string, string>();
  const produced = new Map<unknown, string>();
  const steps = calls.map((call, index): PlanStep => {
    const id = `step${index + 1}`;
    const source = sources.get(call.callId);
    const inputs = source ? withReferences(call.args, source, renamed) : withProducedText(call.args, produced);
    // The user's own plan holds the user's own words, but for what a step that is left out had handed it.
    const vouched = source && !source.byModel && !referencesLost(source.step.inputs, renamed);
    const oldWords = source?.step.oldWords || (!vouched && hasOldWords(inputs, call.risk, task));
    if (source) renamed.set(source.step.id, id);
    noteProduced(call, id, produced);
    return {
      id,
      title: source?.step.title || titleOf(call),
      action: call.tool,
      inputs,
      after: index ? [`step${index}`] : [],
      ...(oldWords && { oldWords }),
    };
  });
  return { steps };
}

function sourcesOf(events: StoredEvent[]): Map<string, Source> {
  const sources = new Map<string, Source>();
  let plan: { steps: Map<string, PlanStep>; byModel: boolean } | undefined;
  for (const event of events) {
    if (event.type === 'plan.started')
      plan = { steps: new Map(event.steps.map((step) => [step.id, step])), byModel: !!event.callId };
    if (event.type !== 'step.issued') continue;
    const step = plan?.steps.get(event.stepId);
    if (plan && step) sources.set(event.callId, { step, issued: event.args, byModel: plan.byModel });
  }
  return sources;
}

const referencedIds = (value: unknown): string[] => referredSteps({ value });
const referencesLost = (value: unknown, renamed: Map<string, string>): boolean =>
  referencedIds(value).some((id) => !renamed.has(id));

/** Puts back the step's references, so that results flow afresh. What the user edited stays as edited. */
function withReferences(args: JsonObject, { step, issued }: Source, renamed: Map<string, string>): JsonObject {
  const live = Object.entries(step.inputs).filter(
    ([name, template]) =>
      referencedIds(template).length && !referencesLost(template, renamed) && sameValue(issued[name], args[name]),
  );
  const rename = (text: string): string =>
    text.replace(REFERENCE, (_, id: string, field: string) => `{{${renamed.get(id)}.data${field}}}`);
  return { ...args, ...(mapStrings(Object.fromEntries(live), rename) as JsonObject) };
}

/** Validation may have coerced a value, as from a number to its digits. */
const sameValue = (issued: unknown, ran: unknown): boolean =>
  sameJson(issued, ran) || (typeof ran === 'string' && JSON.stringify(issued) === ran);

/** Where the model only passed an earlier result on, the step refers to that result. */
function withProducedText(args: JsonObject, produced: Map<unknown, string>): JsonObject {
  const passedOn = (name: string, value: unknown): unknown =>
    (CONTENT_ARGUMENTS.has(name) && name !== 'old_text' && produced.get(value)) || value;
  return Object.fromEntries(Object.entries(args).map(([name, value]) => [name, passedOn(name, value)]));
}

function noteProduced({ data }: DoneCall, id: string, produced: Map<unknown, string>): void {
  if (!isObject(data)) return;
  for (const field of ['text', 'output', 'content'])
    if (typeof data[field] === 'string' && data[field].trim()) produced.set(data[field], `{{${id}.data.${field}}}`);
}

const TITLE_LENGTH = 120;

function titleOf({ tool, args }: DoneCall): string {
  const target = args.command ?? args.output ?? args.path ?? args.from ?? args.url ?? args.query;
  return (typeof target === 'string' ? `${tool} ${target}` : tool).slice(0, TITLE_LENGTH);
}
