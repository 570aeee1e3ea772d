import { z } from 'zod';
import { ToolError } from '../../core/errors';
import { clipToTokens } from '../../core/tokens';
import { runUnconfined, sandboxStatus } from '../../sandbox';
import { type Allowance, runConfined } from '../../sandbox/confine';
import { saveOutput } from '../../sandbox/saved-output';
import { type Prepared, type RunContext, tool } from '../tool';
import { type Access, assess } from './assess';

const DEFAULT_TIMEOUT_S = 120;
const MAX_TIMEOUT_S = 3600;
/** Linux takes 128 kB in one argument, and the sandbox's quoting needs room. */
const MAX_COMMAND_BYTES = 32_000;
const MAX_LINES = 2000;
/** Left for the fields beside the output. */
const FIELD_TOKENS = 200;

const NETWORK_ADVICE = ' If it needs the network, set access to "network".';
const NO_NETWORK =
  /could not resolve|name resolution|name or service not known|network is unreachable|couldn't connect|failed to connect|getaddrinfo|EAI_AGAIN|ENETUNREACH|ECONNREFUSED/i;
const NO_TEMPORARY_FILE = /^(?=.*(no such file|ENOENT|cannot find|can't open)).*[\s'"`]\/tmp\/[^/\s]+(\s|$)/im;
const NO_ACCESS = /read-only file system|EROFS|operation not permitted|permission denied|resource busy|EPERM|EACCES/i;

export const runCommand = tool({
  name: 'run_command',
  description: `Run a ${process.platform === 'win32' ? 'cmd.exe' : 'bash'} command in the workspace. Sandboxed: no network or files outside it, unless you set access. No stdin; background jobs end with it`,
  module: 'commands',
  risk: 'write',
  input: z.object({
    command: z.string().min(1),
    timeout_s: z.number().positive().optional().describe(`Default ${DEFAULT_TIMEOUT_S}`),
    access: z.enum(['sandboxed', 'network', 'unsandboxed']).optional(),
  }),
  async prepare({ command, access: asked }, { workspace }): Promise<Prepared & { allowance?: Allowance }> {
    if (Buffer.byteLength(command) > MAX_COMMAND_BYTES || command.includes('\0')) {
      throw new ToolError(
        'invalid_arguments',
        `command: at most ${MAX_COMMAND_BYTES} bytes, and no NUL. Save a script with write_file, and run that.`,
      );
    }
    const access: Access = asked ?? 'sandboxed';
    const { ask, allowance } = assess(workspace, command, access, (await sandboxStatus()).available);
    const effective = allowance ? access : 'unsandboxed';
    return {
      risk: allowance?.readOnly ? 'read' : effective === 'sandboxed' ? 'write' : 'external',
      ask,
      untrusted: asked && true,
      writes: allowance?.readOnly ? undefined : 'anywhere',
      subject: { kind: 'command', command, access: effective },
      // What was approved to run in the sandbox must not run outside it after a restart.
      fingerprint: `${effective} ${ask}`,
      preview: () => ({ kind: 'command', command, sandboxed: Boolean(allowance), network: effective !== 'sandboxed' }),
      allowance,
    };
  },
  async run({ command, timeout_s = DEFAULT_TIMEOUT_S }, context, { allowance }) {
    const seconds = Math.min(timeout_s, MAX_TIMEOUT_S);
    const { workspace, signal, progress } = context;
    const request = { workspace, command, timeoutMs: seconds * 1000, signal, onOutput: progress };
    const { exitCode, output, timedOut, held, slow } = allowance
      ? await runConfined(request, allowance)
      : { ...(await runUnconfined(request)), held: [], slow: undefined };
    const note = [held.length > 0 && heldNote(held), slow].filter(Boolean).join(' ');
    const data = { exitCode, ...(note && { note }), ...(await bounded(output, context)) };
    if (signal.aborted) throw new ToolError('cancelled', 'The command was stopped.', data);
    if (timedOut) {
      const offline = allowance && !allowance.network ? NETWORK_ADVICE : '';
      throw new ToolError(
        'timeout',
        `Stopped after ${seconds} s. If it needs longer, raise timeout_s (at most ${MAX_TIMEOUT_S}).${offline}`,
        data,
      );
    }
    if (exitCode !== 0)
      throw new ToolError('failed', `Exit code ${exitCode}.${adviceOn(data.output, allowance)}`, data);
    return data;
  },
});

function heldNote(held: string[]): string {
  return `It made protected paths, which need the user's approval, so they are now: ${held.slice(0, 10).join(', ')}. Use move_file to give one its name back.`;
}

/** The end of the output, where errors and totals are, and where to read the whole. */
async function bounded(whole: string, context: RunContext): Promise<{ output: string; truncated?: string }> {
  const tail = clipToTokens(whole, context.resultTokens - FIELD_TOKENS, 'tail');
  const lines = tail.split('\n');
  if (tail.length === whole.length && lines.length <= MAX_LINES) return { output: whole };
  const path = await saveOutput(context.sessionId, whole);
  // The first line was probably cut.
  const output = lines
    .slice(lines.length > 2 ? 1 : 0)
    .slice(-MAX_LINES)
    .join('\n');
  return { truncated: `Only the end is shown. For the start, read_file ${path}`, output };
}

function adviceOn(output: string, allowance?: Allowance): string {
  if (!allowance) return '';
  if (!allowance.network && NO_NETWORK.test(output)) return NETWORK_ADVICE;
  if (output.includes('not a git repository')) return ' A repository above the workspace is hidden from the sandbox.';
  if (NO_TEMPORARY_FILE.test(output)) return ' /tmp is emptied after each command. Keep such files in the workspace.';
  if (!NO_ACCESS.test(output)) return '';
  return ' The sandbox may be why: it locks protected files and secrets that the command does not name, and all outside the workspace. move_file and delete_file can ask for a folder that holds some.';
}
