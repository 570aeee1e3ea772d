import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/** An idle process allocates nothing, so V8 would keep what it has dropped. A local model can use that memory. */
export function collectGarbage(): void {
  setFlagsFromString('--expose-gc');
  runInNewContext('gc')({ type: 'major', execution: 'sync', flavor: 'last-resort' });
}
