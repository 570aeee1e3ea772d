import type { Installation } from '../http/server/start';
import { type Command, parseCommand, UsageError } from './arguments';
import { withServer } from './connect';
import { doctor } from './doctor';
import { runJob } from './job';
import { serve, serveCommands } from './serve';
import { processTerminal } from './terminal';

const WRONG_USAGE = 2;

export async function main(args: string[], installation: Installation): Promise<void> {
  try {
    process.exitCode = (await execute(parseCommand(args), installation)) ? 0 : 1;
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    console.error(`${error.message}\nSee reins --help.`);
    process.exitCode = WRONG_USAGE;
  }
}

/** Gives whether the command succeeded. */
async function execute(command: Command, installation: Installation): Promise<boolean> {
  switch (command.name) {
    case 'serve':
      await (command.transient ? serveCommands(installation) : serve(installation, command));
      return true;
    case 'doctor':
      return doctor(installation, processTerminal());
    case 'job':
      return withServer(installation, (api) => runJob(api, command.job, processTerminal()));
  }
}
