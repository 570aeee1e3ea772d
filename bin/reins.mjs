#!/usr/bin/env node
// The launcher depends on nothing but Node, because it is what installs everything else.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { compileApp, compileCommands } from './compile.mjs';
import { manifest, nodeProblem, packageRoot, runScript } from './project.mjs';

await runScript(async () => {
  const args = process.argv.slice(2);
  if (args[0] === 'help' || args.includes('--help') || args.includes('-h'))
    return void process.stdout.write(readFileSync(join(packageRoot, 'bin', 'usage.txt')));
  if (args[0] === '--version' || args[0] === '-v') return console.log(manifest.version);
  const problem = nodeProblem();
  if (problem) throw new Error(problem);

  const folder = await compileCommands();
  /** @type {typeof import('../lib/cli/main')} */
  const { main } = createRequire(import.meta.url)(join(folder, 'dist', 'cli', 'main.js'));
  await main(args, { folder, launcher: import.meta.filename, compile: () => compileApp(folder) });
});
