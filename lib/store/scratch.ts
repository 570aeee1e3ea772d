import { rmSync } from 'node:fs';
import { singleton } from '../core/singleton';
import { homeFolder, homePath } from './home';

/** For files that live no longer than this server. What a crash left there is cleared at first use. */
export const scratchHome = singleton('scratch', (): string => {
  rmSync(homePath('scratch'), { recursive: true, force: true, maxRetries: 3 });
  return homeFolder('scratch');
});
