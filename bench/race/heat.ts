// One contender, started afresh and warmed up, against a model that answers at once.
import assert from 'node:assert/strict';
import { type ScriptedModel, say } from '../../e2e/support/model';
import { fileName, lastLineOf, READS_A_RUN } from '../support/reading';
import type { Conversation, Entrant } from './contender';

const WARM_UP_RUNS = 2;
const WORD = 'word ';

interface Lane {
  tell: Conversation;
  /** How many files it has read so far. */
  reads: number;
}

interface Timing {
  totalMs: number;
  /** From the message to the first request. */
  firstRequestMs: number;
  /** From the end of each reply to the next request. They mean something only with one lane. */
  roundsMs: number[];
}

export interface Heat {
  newLane(): Promise<Lane>;
  /** One message in each lane: `reads` rounds that each read a file, then a reply in `chunks` pieces. */
  run(lanes: Lane[], reads: number, chunks?: number): Promise<Timing>;
}

export async function inHeat(
  entrant: Entrant,
  model: ScriptedModel,
  workspace: string,
  measure: (heat: Heat) => Promise<number>,
): Promise<number> {
  let goal = { reads: 0, chunks: 1 };
  let clock: { arrived: number; replied: number }[] = [];
  const script = model.script(({ messages }, _index, arrived) => {
    const times = { arrived, replied: Number.NaN };
    clock.push(times);
    const reads = messages.filter(({ role }) => role === 'tool').length;
    const reply = reads < goal.reads ? contender.read(fileName(reads)) : say(Array(goal.chunks).fill(WORD));
    return { ...reply, hold: () => (times.replied = performance.now()) };
  });
  const contender = await entrant({ model, script, workspace });

  const heat: Heat = {
    newLane: async () => ({ tell: await contender.converse(), reads: 0 }),
    async run(lanes, reads, chunks = 1) {
      goal = { reads: (lanes[0]?.reads ?? 0) + reads, chunks };
      clock = [];
      const start = performance.now();
      const answers = await Promise.all(lanes.map(({ tell }) => tell('Read the notes')));
      const totalMs = performance.now() - start;
      for (const lane of lanes) lane.reads = goal.reads;

      // A contender that skipped any of the work has no time.
      assert.equal(clock.length, lanes.length * (reads + 1), 'one request a round');
      for (const answer of answers) assert(answer.trim() === WORD.repeat(chunks).trim(), 'the whole reply is streamed');
      const sent = JSON.stringify(script.requests.splice(0).at(-1));
      for (let file = 0; file < goal.reads; file++) assert(sent.includes(lastLineOf(file)), 'the model sees each file');

      const gaps = clock.map(({ arrived }, index) => arrived - (clock[index - 1]?.replied ?? start));
      return { totalMs, firstRequestMs: gaps[0] ?? Number.NaN, roundsMs: gaps.slice(1) };
    },
  };
  try {
    for (let run = 0; run < WARM_UP_RUNS; run++) await heat.run([await heat.newLane()], READS_A_RUN);
    return await measure(heat);
  } finally {
    await contender.stop();
  }
}
