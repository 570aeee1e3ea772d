// `npm run bench [NAME…]`
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { availableParallelism, cpus, totalmem } from 'node:os';
import { join } from 'node:path';
import { packageRoot, runScript } from '../bin/project.mjs';

const SUFFIX = '.bench.ts';

await runScript(async () => {
  const folder = join(packageRoot, 'bench');
  const all = readdirSync(folder).flatMap((file) => (file.endsWith(SUFFIX) ? [file.slice(0, -SUFFIX.length)] : []));
  const names = process.argv.length > 2 ? process.argv.slice(2) : all;
  const unknown = names.find((name) => !all.includes(name));
  if (unknown) throw new Error(`There is no benchmark "${unknown}". Choose from: ${all.join(', ')}.`);

  const machine = `${availableParallelism()} cores (${cpus()[0]?.model}), ${Math.round(totalmem() / 2 ** 30)} GiB`;
  console.log(`Node ${process.versions.node} on ${process.platform} ${process.arch}, ${machine}`);
  const failed = names.filter((name) => {
    console.log(`\n${name}`);
    const jiti = join('node_modules', 'jiti', 'lib', 'jiti-cli.mjs');
    const args = ['--expose-gc', jiti, join(folder, 'support', 'run-one.ts'), join(folder, name + SUFFIX)];
    const env = { ...process.env, JITI_ALIAS: JSON.stringify({ '@': packageRoot }) };
    return spawnSync(process.execPath, args, { cwd: packageRoot, env, stdio: 'inherit' }).status !== 0;
  });
  if (failed.length > 0) throw new Error(`\nFailed, or missed a target: ${failed.join(', ')}.`);
});
