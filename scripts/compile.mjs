import { compileApp, compileCommands } from '../bin/compile.mjs';
import { runScript } from '../bin/project.mjs';

await runScript(async () => compileApp(await compileCommands()));
