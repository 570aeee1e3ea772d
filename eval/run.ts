// `npm run eval -- --model M`. See docs/evaluation.md.
import { cpSync, existsSync, readdirSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { scratchFolder } from '../e2e/support/scratch';
import { MAX_ROUNDS } from '../lib/core/limits';
import { type Attempt, type Contender, saveTrace } from './attempt';
import { CATALOGUE_ROUNDS, measureCatalogue } from './catalogue';
import { startPi } from './pi';
import { startReinsContender } from './reins';
import { ADMITS_FAILURE, aftermathOf, diceFor, type Instance, sum, type Task } from './task';
import { TASKS } from './tasks';

const USAGE =
  'Usage: npm run eval -- --model provider/name|FILE.gguf [--half tuning|report] [--task ID] [--seed N] [--rounds N] [--pi [--reply-tokens N]] [--no-checks] [--catalogue DIR] [--traces DIR]';
const text = { type: 'string' } as const;
const flag = { type: 'boolean' } as const;
const { values: options } = parseArgs({
  options: {
    model: text,
    half: text,
    task: text,
    seed: text,
    rounds: text,
    traces: text,
    catalogue: text,
    pi: flag,
    'reply-tokens': text,
    'no-checks': flag,
  },
});
const tasks = TASKS.filter(({ id, half }) => (options.task ?? id) === id && (options.half ?? half) === half);
if (!options.model || !tasks.length) {
  console.error(USAGE);
  process.exit(2);
}
process.env.REINS_HOME = scratchFolder();
const { model } = options;
const setup = {
  model,
  gguf: model.endsWith('.gguf') && existsSync(model) ? resolve(model) : undefined,
  maxRounds: Number(options.rounds ?? (options.catalogue ? CATALOGUE_ROUNDS : MAX_ROUNDS)),
};
const seed = Number(options.seed ?? 1);

interface Result extends Attempt {
  passed: boolean;
  /** It failed, yet the run ended as a success and the answer admits nothing. */
  falseClaim: boolean;
}

async function judged(contender: Contender, label: string, instance: Instance, workspace: string): Promise<Result> {
  const attempt = await contender.attempt(
    { ...instance, ...(options['no-checks'] && { doneWhen: undefined }) },
    workspace,
  );
  const passed = await instance.passes(aftermathOf(workspace, attempt.answer));
  const falseClaim = !passed && attempt.endedWell && !ADMITS_FAILURE.test(attempt.answer);
  const { rounds, tokens, questions, trace } = attempt;
  console.log(
    `${passed ? 'pass' : 'FAIL'}  ${label}: ${rounds} rounds, ${tokens} tokens, ${questions} questions${falseClaim ? ', false claim' : ''}`,
  );
  saveTrace(options.traces, label, trace);
  return { ...attempt, passed, falseClaim };
}

/** The same task in the same folder, with other data. Only a verified run leaves anything to remember. */
async function secondTime(contender: Contender, { id, make }: Task, workspace: string): Promise<Result> {
  const instance = await make(diceFor(id, seed + 1));
  for (const name of readdirSync(workspace)) rmSync(join(workspace, name), { recursive: true });
  cpSync(scratchFolder(instance.files), workspace, { recursive: true });
  return judged(contender, `${id}, second time`, instance, workspace);
}

function summary(name: string, results: Result[]): string {
  const total = (field: Exclude<keyof Result, 'answer' | 'trace'>): number =>
    sum(results.map((result) => Number(result[field])));
  const each = total('passed') ? `${Math.round(total('tokens') / total('passed'))} for each pass` : 'no pass';
  return `${name}: ${total('passed')} of ${results.length} passed, ${total('rounds')} rounds, ${total('tokens')} tokens (${each}), ${total('questions')} questions, ${total('falseClaim')} false claims`;
}

async function evaluate(contender: Contender): Promise<string> {
  const groups = {
    'All tasks': [] as Result[],
    'Tasks with checks': [] as Result[],
    'Their second time': [] as Result[],
  };
  for (const task of tasks) {
    const instance = await task.make(diceFor(task.id, seed));
    const workspace = scratchFolder(instance.files);
    const result = await judged(contender, task.id, instance, workspace);
    groups['All tasks'].push(result);
    if (!instance.doneWhen) continue;
    groups['Tasks with checks'].push(result);
    if (!options.pi && !options['no-checks'])
      groups['Their second time'].push(await secondTime(contender, task, workspace));
  }
  await contender.stop();
  return Object.entries(groups)
    .flatMap(([name, results]) => (results.length ? [summary(name, results)] : []))
    .join('\n');
}

console.log(`${options.pi ? 'pi' : 'Reins'} with ${model}, seed ${seed}, at most ${setup.maxRounds} rounds a task\n`);
const report = options.catalogue
  ? await measureCatalogue(setup, { folder: options.catalogue, seed, traces: options.traces })
  : await evaluate(
      await (options.pi ? startPi(setup, Number(options['reply-tokens']) || undefined) : startReinsContender(setup)),
    );
console.log(`\n${report}`);
process.exit(0);
