import { cp } from 'node:fs/promises';
import { join } from 'node:path';

/** Fills `folder` with the sample workspace. A file that is already there is left as it is. */
export function copySample(folder: string): Promise<void> {
  return cp(sampleFolder(), folder, { recursive: true, force: false });
}

export function sampleFolder(): string {
  return join(/* turbopackIgnore: true */ process.cwd(), 'samples', 'workspace');
}
