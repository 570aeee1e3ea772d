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
