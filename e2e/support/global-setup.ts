import { compileApp, compileCommands } from '../../bin/compile.mjs';

/** Compiles once, so that no test's time runs out while its server does. */
export default async function compile(): Promise<void> {
  await compileApp(await compileCommands());
}
