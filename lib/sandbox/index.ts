import { type Allowance, runConfined, type ShellRequest } from './confine';
import { commandEnvironment } from './environment';
import { runProcess, type ShellResult } from './process';
import { sandboxStatus } from './status';

export { SandboxStatus, sandboxStatus, startSandbox } from './status';

/** Runs a command as the user, with all that the user may do. */
export function runUnconfined(request: ShellRequest): Promise<ShellResult> {
  return runProcess({ ...request, line: request.command, cwd: request.workspace, env: commandEnvironment(false) });
}

/** Runs a command in the sandbox, if there is one. If `signal` aborts, throws its reason once the command has ended. */
export async function runShell(request: ShellRequest, allowance?: Allowance): Promise<ShellResult> {
  const { available } = await sandboxStatus();
  const result = await (available ? runConfined(request, allowance) : runUnconfined(request));
  request.signal.throwIfAborted();
  return result;
}
