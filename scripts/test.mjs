// `npm test`: installs what is missing, then runs the unit tests and the browser tests.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { generateClient } from '../bin/compile.mjs';
import { installPackages } from '../bin/packages.mjs';
import { packageRoot, runScript } from '../bin/project.mjs';
import { installBrowser } from './browser.mjs';
import { aptInstall, canUseApt, onPath } from './system.mjs';

const SUITES = {
  'unit tests': ['vitest/vitest.mjs', 'run'],
  'browser tests': ['@playwright/test/cli.js', 'test'],
};

await runScript(async () => {
  await installPackages(packageRoot, { dev: true });
  await generateClient(packageRoot);
  await installBrowser();
  // Without these the sandbox's tests say that they were not run, and why.
  if (canUseApt() && !(onPath('bwrap') && onPath('socat')))
    await aptInstall(['bubblewrap', 'socat']).catch((error) => console.error(error.message));

  const failed = Object.entries(SUITES).filter(([, [script = '', ...args]]) => {
    const options = /** @type {const} */ ({ cwd: packageRoot, stdio: 'inherit' });
    return spawnSync(process.execPath, [join('node_modules', script), ...args], options).status !== 0;
  });
  if (failed.length > 0) throw new Error(`Failed: ${failed.map(([name]) => name).join(' and ')}.`);
});
