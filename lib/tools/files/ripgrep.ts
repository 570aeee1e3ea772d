import { isAscii } from 'node:buffer';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { ToolError } from '../../core/errors';
import { redact } from '../../store/secrets';
import { decodeText } from '../../workspace/text';

const TIMEOUT_MS = 30_000;
const MAX_LINE_CHARS = 300;
/** Far more than is shown, so that a key which straddles the cut is still known for one. */
const MAX_LINE_BYTES = 2000;

export interface Match {
  path: string;
  line: number;
  text: string;
}

export interface Search {
  workspace: string;
  args: string[];
  /** The text to search, where the arguments name `-`. */
  input?: string;
  wanted(path: string): boolean | Promise<boolean>;
  /** Of a line that is not ASCII, as ripgrep prints it. UTF-8 if there is no answer. */
  encodingIn?(path: string): Promise<string | undefined>;
  limit: number;
  signal: AbortSignal;
}

/** Stops at `limit` matches. A pattern or glob that ripgrep cannot read is `invalid_arguments`. */
export async function ripgrep({ workspace, args, input, wanted, encodingIn, limit, signal }: Search): Promise<Match[]> {
  const { rgPath } = await import('@vscode/ripgrep');
  const format = `--no-config --no-messages --no-ignore-messages --null --with-filename --line-number --no-heading
    --path-separator=/ --max-columns=${MAX_LINE_BYTES} --max-columns-preview`.split(/\s+/);
  const child = spawn(rgPath, [...format, ...args], { cwd: workspace, signal, timeout: TIMEOUT_MS, windowsHide: true });
  // It may end before it has read everything.
  child.stdin.on('error', () => {}).end(input);

  async function collect(): Promise<Match[]> {
    const matches: Match[] = [];
    let rest: Buffer = Buffer.alloc(0);
    for await (const chunk of child.stdout) {
      rest = Buffer.concat([rest, chunk]);
      for (;;) {
        const pathEnd = rest.indexOf(0);
        const end = pathEnd < 0 ? -1 : rest.indexOf('\n', pathEnd);
        if (end < 0) break;
        // A remark on a binary file has no NUL, and so runs into the next path.
        const path = rest.toString('utf8', 0, pathEnd).replace(/^(.*binary file.*\n)*(\.\/)*/, '');
        if (await wanted(path)) {
          const line = rest.subarray(pathEnd + 1, end);
          matches.push(matchOf(path, line, isAscii(line) ? undefined : await encodingIn?.(path)));
        }
        rest = rest.subarray(end + 1);
        if (matches.length < limit) continue;
        child.kill();
        return matches;
      }
    }
    return matches;
  }

  const [matches, complaint, [code]] = await Promise.all([collect(), text(child.stderr), once(child, 'close')]);
  if (code === null && matches.length < limit) {
    throw new ToolError('timeout', `The search took over ${TIMEOUT_MS / 1000} s. Narrow path or glob.`);
  }
  if (code === 2 && /regex|glob/.test(complaint) && !complaint.includes('No files were searched')) {
    throw new ToolError('invalid_arguments', complaint.trim().replace(/^rg: /, '').split('\n\n')[0] ?? '');
  }
  return matches;
}

function matchOf(path: string, numbered: Buffer, encoding = 'utf-8'): Match {
  const colon = numbered.indexOf(':');
  const bytes = numbered.subarray(colon + 1);
  const whole = redact(decodeText(bytes, encoding).text).trimEnd();
  return {
    path,
    line: Number(numbered.toString('latin1', 0, colon)),
    text: whole.length > MAX_LINE_CHARS ? `${whole.slice(0, MAX_LINE_CHARS).replace(/[\ud800-\udbff]$/, '')}…` : whole,
  };
}
