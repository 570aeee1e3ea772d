import { setTimeout as sleep } from 'node:timers/promises';
import { startReins } from '../e2e/support/reins';
import { type Benchmark, elapsedMs, median } from './support/figure';
import { residentMiB } from './support/process';

const STARTS = 5;
const SETTLE_MS = 3000;

export default async function* start(): Benchmark {
  // This one compiles the app if it is stale, and makes the database.
  const reins = await startReins();
  const times: number[] = [];
  while (times.length < STARTS) times.push(await elapsedMs(reins.restart));
  yield { name: 'a later start, until the API answers', value: median(times), unit: 'ms', atMost: 1500 };

  await sleep(SETTLE_MS);
  yield { name: 'memory of an idle server', value: residentMiB(reins.pid), unit: 'MiB', atMost: 180 };

  const firstPage = await elapsedMs(async () => (await fetch(reins.url)).text());
  yield { name: 'the first page after a start', value: firstPage, unit: 'ms' };
  await reins.api.call('GET', '/sessions');
  await sleep(SETTLE_MS);
  yield { name: 'memory of an idle server that has served the page', value: residentMiB(reins.pid), unit: 'MiB' };
  await reins.stop();
}
