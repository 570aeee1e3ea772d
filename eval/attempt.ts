import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Instance } from './task';

/** No small task needs longer, even from a slow local model. */
export const TIME_LIMIT_MS = 10 * 60_000;

export interface Attempt {
  answer: string;
  /** The harness ended the run as a success. */
  endedWell: boolean;
  rounds: number;
  tokens: number;
  /** Approvals and questions put to the user. */
  questions: number;
  trace: unknown[];
}

export interface Contender {
  attempt(instance: Pick<Instance, 'prompt' | 'doneWhen' | 'rejects'>, workspace: string): Promise<Attempt>;
  stop(): unknown;
}

export function saveTrace(folder: string | undefined, label: string, trace: unknown[]): void {
  if (!folder) return;
  mkdirSync(folder, { recursive: true });
  const lines = trace.map((event) => `${JSON.stringify(event)}\n`);
  writeFileSync(join(folder, `${label.replace(/\W+/g, '-')}.jsonl`), lines.join(''));
}
