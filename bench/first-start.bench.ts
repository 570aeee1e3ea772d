// A fresh clone of the last commit, with an empty npm cache: it installs, compiles and serves. The network counts.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { packageRoot } from '../bin/project.mjs';
import { startReins } from '../e2e/support/reins';
import { scratchFolder } from '../e2e/support/scratch';
import type { Benchmark } from './support/figure';

export default async function* firstStart(): Benchmark {
  const clone = scratchFolder();
  execFileSync('git', ['clone', '--quiet', packageRoot, clone]);
  const start = performance.now();
  const env = { npm_config_cache: scratchFolder() };
  const reins = await startReins({ launcher: join(clone, 'bin', 'reins.mjs'), env });
  yield { name: 'a first start in a fresh clone', value: (performance.now() - start) / 1000, unit: 's', atMost: 90 };
  await reins.stop();
}
