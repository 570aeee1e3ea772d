// The models that Reins offers to download. Qwen 3.5 calls tools natively, speaks Chinese and English, and is Apache-2.0.
import { totalmem } from 'node:os';

const GB = 1e9;

export interface Choice {
  name: string;
  uri: string;
  /** About. The download reports the true size. */
  bytes: number;
  /** The computer's memory that leaves room for the model, its context and a browser. */
  memory: number;
  /** Too slow to be the default without Apple silicon's GPU, or the many cores that come with this much memory. */
  memoryToLead?: number;
}

const CHOICES: Choice[] = [
  {
    name: 'Qwen3.5-9B',
    uri: 'hf:unsloth/Qwen3.5-9B-GGUF:Q4_K_M',
    bytes: 5.7 * GB,
    memory: 15 * GB,
    memoryToLead: 31 * GB,
  },
  { name: 'Qwen3.5-4B', uri: 'hf:unsloth/Qwen3.5-4B-GGUF:Q4_K_M', bytes: 2.7 * GB, memory: 7.5 * GB },
  { name: 'Qwen3.5-0.8B', uri: 'hf:unsloth/Qwen3.5-0.8B-GGUF:Q8_0', bytes: 0.8 * GB, memory: 3 * GB },
];

/** A container's limit counts, where there is one. */
export const machineMemory = (): number =>
  Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);

/** Those that fit, the default first. */
export function choicesFor(
  memory: number,
  appleSilicon = process.platform === 'darwin' && process.arch === 'arm64',
): Choice[] {
  const slow = ({ memoryToLead = 0 }: Choice): number => Number(!appleSilicon && memory < memoryToLead);
  return CHOICES.filter((choice) => choice.memory <= memory).sort((a, b) => slow(a) - slow(b));
}
