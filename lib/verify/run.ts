// Checks the real files. Nothing that the model said is consulted.
import { readFile } from 'node:fs/promises';
import type { CheckResult, FrozenCheck } from '../core/checks';
import { isToolError, ToolError } from '../core/errors';
import { expectationOf } from '../core/notes';
import { clipToTokens } from '../core/tokens';
import { isDocument, readDocument } from '../documents/read';
import { runShell } from '../sandbox';
import { existingFile, locate } from '../workspace/paths';
import { explained } from '../workspace/system-errors';
import { decodeText } from '../workspace/text';
import { hashAt, vetChecks } from './freeze';

const COMMAND_TIMEOUT_S = 600;
const OUTPUT_TOKENS = 600;
/** A file is read whole to be checked. */
const MAX_FILE_BYTES = 200_000_000;

interface Place {
  workspace: string;
  readOnly: boolean;
  signal: AbortSignal;
}

type Finding = Pick<CheckResult, 'passed' | 'actual' | 'changedScripts'>;

/** In the order given. Commands go first, so that the other checks see the files as they are left. */
export async function runChecks(checks: FrozenCheck[], place: Place): Promise<CheckResult[]> {
  const isCommand = ({ check }: FrozenCheck): number => Number(check.kind === 'command');
  const results: CheckResult[] = [];
  for (const frozen of checks.toSorted((a, b) => isCommand(b) - isCommand(a))) {
    const finding = await examine(frozen, place).catch((cause): Finding => {
      if (place.signal.aborted) return { passed: false, actual: 'The run was stopped first.' };
      const error = explained(cause, 'make this check');
      if (isToolError(error)) return { passed: false, actual: error.message };
      throw error;
    });
    results[checks.indexOf(frozen)] = { kind: frozen.check.kind, expected: expectationOf(frozen.check), ...finding };
  }
  return results;
}

async function examine({ check, by, baseline }: FrozenCheck, place: Place): Promise<Finding> {
  const { workspace, readOnly, signal } = place;
  signal.throwIfAborted();
  switch (check.kind) {
    case 'file_exists': {
      const passed = !!locate(workspace, check.path).stats;
      return { passed, actual: passed ? 'It exists.' : 'It does not exist.' };
    }
    case 'min_lines': {
      const lines = countLines(await textOf(check.path, place));
      return { passed: lines >= check.lines, actual: `It has ${lines} ${lines === 1 ? 'line' : 'lines'}.` };
    }
    case 'contains': {
      // Its path may have become a link to a secret since.
      await vetChecks(workspace, [check], by);
      const passed = (await textOf(check.path, place)).includes(withPlainLineEnds(check.text));
      return { passed, actual: passed ? 'It does.' : 'That text is not in it.' };
    }
    case 'unchanged': {
      const hash = await hashAt(workspace, check.path);
      const passed = hash === baseline[check.path];
      return { passed, actual: passed ? 'It is unchanged.' : hash ? 'It has changed.' : 'It is gone.' };
    }
    case 'command': {
      const changedScripts: string[] = [];
      for (const [path, hash] of Object.entries(baseline))
        if ((await hashAt(workspace, path)) !== hash) changedScripts.push(path);
      const request = { workspace, command: check.command, timeoutMs: COMMAND_TIMEOUT_S * 1000, signal };
      const { exitCode, output, timedOut } = await runShell(request, { readOnly });
      const ending = timedOut ? `It was stopped after ${COMMAND_TIMEOUT_S} s.` : `It exited with ${exitCode}.`;
      const actual = `${ending}\n${clipToTokens(output, OUTPUT_TOKENS, 'tail')}`.trim();
      return { passed: exitCode === 0, actual, ...(changedScripts.length > 0 && { changedScripts }) };
    }
  }
}

async function textOf(path: string, { workspace, signal }: Place): Promise<string> {
  const { absolute, relative, bytes } = await existingFile(workspace, path);
  if (isDocument(relative)) return readDocument(absolute, signal);
  if (bytes > MAX_FILE_BYTES)
    throw new ToolError('failed', `It is over ${MAX_FILE_BYTES / 1e6} MB. Check it with a command.`);
  return withPlainLineEnds(decodeText(await readFile(absolute, { signal })).text);
}

const withPlainLineEnds = (text: string): string => text.replace(/\r\n?/g, '\n');

/** Blank lines at the end are padding, and do not count. */
function countLines(text: string): number {
  const body = text.trimEnd();
  let lines = body ? 1 : 0;
  for (let at = body.indexOf('\n'); at >= 0; at = body.indexOf('\n', at + 1)) lines++;
  return lines;
}
