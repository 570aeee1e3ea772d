// Each unit test file gets an empty REINS_HOME, no keys from the environment, and the same random cases every time.
import * as fc from 'fast-check';
import { afterAll } from 'vitest';
import { isUserSetting, removeScratchFolders, scratchFolder } from './scratch';

for (const name of Object.keys(process.env)) if (isUserSetting(name)) delete process.env[name];
process.env.REINS_HOME = scratchFolder();
process.env.REINS_DISCOVER = 'off';
fc.configureGlobal({ seed: 20270105 });
afterAll(removeScratchFolders);
