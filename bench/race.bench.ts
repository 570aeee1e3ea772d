// The harness's own cost beside two other agents', with the scripted model. A ratio above 1 is a win for Reins.
import { startModel } from '../e2e/support/model';
import type { Entrant } from './race/contender';
import { type Heat, inHeat } from './race/heat';
import { opencode } from './race/opencode';
import { installPeers, VERSIONS } from './race/peers';
import { pi } from './race/pi';
import { reins } from './race/reins';
import { type Benchmark, median } from './support/figure';
import { notesFolder, READS_A_RUN } from './support/reading';

/** Contenders take turns, and each keeps its best heat, so a passing load on the machine favours none. */
const HEATS = 3;
const PEERS = { pi, opencode };
type Peer = keyof typeof PEERS;

interface Event {
  name: string;
  /** The peers that take part, with how many times faster Reins must be. */
  against: Partial<Record<Peer, number | undefined>>;
  measure(heat: Heat): Promise<number>;
}

async function medianOf(times: number, measure: () => Promise<number | number[]>): Promise<number> {
  const values: number[] = [];
  for (let time = 0; time < times; time++) values.push(...[await measure()].flat());
  return median(values);
}

const EVENTS: Event[] = [
  {
    name: 'a round in a new session',
    against: { pi: undefined, opencode: 5 },
    measure: ({ run, newLane }) => medianOf(4, async () => (await run([await newLane()], READS_A_RUN)).roundsMs),
  },
  {
    name: 'a round after 300',
    against: { pi: 1, opencode: 6 },
    async measure({ run, newLane }) {
      const lanes = [await newLane()];
      for (let earlier = 0; earlier < 10; earlier++) await run(lanes, READS_A_RUN);
      return medianOf(2, async () => (await run(lanes, READS_A_RUN)).roundsMs);
    },
  },
  {
    name: 'from message to model request',
    against: { pi: undefined, opencode: 3 },
    async measure({ run, newLane }) {
      const lanes = [await newLane()];
      return medianOf(21, async () => (await run(lanes, 0)).firstRequestMs);
    },
  },
  {
    name: 'a reply of 20,000 chunks',
    against: { pi: 1, opencode: 3 },
    measure: ({ run, newLane }) => medianOf(3, async () => (await run([await newLane()], 0, 20_000)).totalMs),
  },
  {
    // pi holds one session in a process.
    name: '50 sessions at once, of 10 rounds each',
    against: { opencode: 5 },
    measure: async ({ run, newLane }) => (await run(await Promise.all(Array.from({ length: 50 }, newLane)), 9)).totalMs,
  },
];

export default async function* race(): Benchmark {
  await installPeers();
  const model = await startModel();
  const workspace = notesFolder(400);

  for (const { name, against, measure } of EVENTS) {
    const peers = Object.keys(against) as Peer[];
    const best = new Map<Entrant, number>();
    const bestOf = (entrant: Entrant): number => best.get(entrant) ?? Infinity;
    for (let heat = 0; heat < HEATS; heat++)
      for (const entrant of [reins, ...peers.map((peer) => PEERS[peer])])
        best.set(entrant, Math.min(bestOf(entrant), await inHeat(entrant, model, workspace, measure)));

    yield { name, value: bestOf(reins), unit: 'ms' };
    for (const peer of peers) {
      const ms = bestOf(PEERS[peer]);
      const versus = `  as fast as ${peer} ${VERSIONS[peer]} (${ms.toFixed(2)} ms)`;
      yield { name: versus, value: ms / bestOf(reins), unit: 'times', atLeast: against[peer] };
    }
  }
}
