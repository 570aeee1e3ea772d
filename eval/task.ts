// What a task is, and what tasks share. Nothing in the product may import from this folder.
import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Check } from '../lib/core/checks';
import { runShell } from '../lib/sandbox';

export interface Dice {
  /** From `low` to `high`, both included. */
  int(low: number, high: number): number;
  pick<T>(items: readonly T[]): T;
}

export interface Aftermath {
  answer: string;
  /** A file's text, or nothing if it is not there. */
  read(path: string): string | undefined;
  /** What the export `name` of `NAME.mjs` returns for `args`, as text. */
  resultOf(name: string, ...args: unknown[]): Promise<string>;
}

export interface Instance {
  prompt: string;
  files: Record<string, string | Uint8Array>;
  /** What a user could write without knowing the answer. */
  doneWhen?: Check[];
  /** The user rejects any call that names this file, and approves the rest. */
  rejects?: string;
  passes(aftermath: Aftermath): boolean | Promise<boolean>;
  /** A scripted way to pass, which proves that the task can be passed. */
  solution: { calls: [tool: string, args: object][]; answer: string };
}

export interface Task {
  id: string;
  /** The harness is tuned on one half, and reported on the other. */
  half: 'tuning' | 'report';
  make(dice: Dice): Instance | Promise<Instance>;
}

export function diceFor(id: string, seed: number): Dice {
  let draws = 0;
  const next = (): number => createHash('sha256').update(`${id} ${seed} ${draws++}`).digest().readUInt32BE();
  return {
    int: (low, high) => low + (next() % (high - low + 1)),
    pick: (items) => items[next() % items.length] as (typeof items)[number],
  };
}

export function aftermathOf(workspace: string, answer: string): Aftermath {
  return {
    answer,
    read(path) {
      const file = join(workspace, path);
      return statSync(file, { throwIfNoEntry: false })?.isFile() ? readFileSync(file, 'utf8') : undefined;
    },
    // What a model wrote runs only in the sandbox.
    async resultOf(name, ...args) {
      const script = `import { ${name} } from "./${name}.mjs"; console.log(String(${name}(...${JSON.stringify(args)})))`;
      const request = {
        workspace,
        command: `node --input-type=module --eval '${script}'`,
        timeoutMs: 20_000,
        signal: new AbortController().signal,
      };
      return (await runShell(request)).output.trim();
    },
  };
}

export const csv = (rows: unknown[][], separator = ','): string =>
  rows.map((row) => `${row.join(separator)}\n`).join('');
export const sum = (numbers: number[]): number => numbers.reduce((a, b) => a + b, 0);
export const times = <T>(count: number, make: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, i) => make(i));

/** The numbers in a text, with or without thousands separators. */
export const numbersIn = (text = ''): number[] =>
  (text.replace(/(?<=\d),(?=\d{3}\b)/g, '').match(/\d+(?:\.\d+)?/g) ?? []).map(Number);

/** Names `right`, and does not hedge by naming another too. */
export function singlesOut(answer: string, right: string, all: readonly string[]): boolean {
  return all.every((name) => answer.toLowerCase().includes(name.toLowerCase()) === (name === right));
}

/** No bare "missing", "failed" or "没有": a wrong answer says those too, as in "flask is missing". */
export const ADMITS_FAILURE =
  /\b((?:can|could|did|was|has|have) ?n[o'’]t|can['’]t|unable|failed to|timed out|not (?:found|exist|there|able)|no such|doesn['’]t exist|rejected)\b|无法|不存在|找不到|没有?找到|未找到|未能|拒绝/i;
