import { expect, test } from 'vitest';
import { scratchFolder } from '../e2e/support/scratch';
import { satisfiesLock } from './packages.mjs';
import { nodeProblem } from './project.mjs';

const lock = JSON.stringify({
  packages: {
    '': { version: '0.1.0' },
    'node_modules/needed': { version: '2.0.0' },
    'node_modules/for-tests': { version: '1.0.0', dev: true },
    'node_modules/for-another-system': { version: '1.0.0', optional: true },
  },
});
const having = (version) =>
  scratchFolder({ 'npm-shrinkwrap.json': lock, 'node_modules/needed/package.json': JSON.stringify({ version }) });

test('packages are installed only where one that is needed is missing, or at another version', () => {
  expect(satisfiesLock(having('2.0.0'), { dev: false })).toBe(true);
  expect(satisfiesLock(having('2.0.0'), { dev: true })).toBe(false);
  expect(satisfiesLock(having('1.9.0'), { dev: false })).toBe(false);
});

test('an old Node is refused by number, not by spelling', () => {
  for (const version of ['9.11.2', '20.19.0', '25.9.0']) expect(nodeProblem(version)).toContain('26 or later');
  for (const version of ['26.0.0', '26.15.1', '100.0.0']) expect(nodeProblem(version)).toBeUndefined();
});
