// The work of one session in the soak. Each change leaves a mark that would show twice if it happened twice.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { StoredEvent } from '../../lib/core/events';
import { type ChatRequest, call, type Reply, say } from '../support/model';

export const FIRST_FILES = { 'commands.txt': '', 'edits.txt': 'END\n', 'a.txt': 'a', 'b.txt': 'b' };

const command = (step: number): Reply => call('run_command', { command: `echo ${step} >> commands.txt; sleep 0.03` });
const edit = (step: number): Reply =>
  call('edit_file', { path: 'edits.txt', old_text: 'END', new_text: `${step}\nEND` });
const STEPS: ((step: number) => Reply)[] = [
  edit,
  command,
  () => call('read_file', { path: 'edits.txt' }),
  (step) => call('write_file', { path: 'made/new.txt', content: `${step}\n`.repeat(1000) }),
  edit,
  () => call('move_file', { from: 'a.txt', to: 'moved/a.txt' }),
  command,
  () => call('delete_file', { path: 'b.txt' }),
  edit,
];

/** It goes by the request alone, so a round that a kill cut off gets the same reply again. */
export function reply({ messages }: ChatRequest): Reply {
  const step = messages.filter(({ role }) => role === 'tool').length;
  return { ...(STEPS[step]?.(step) ?? say('Done.')), text: ['On ', 'it.'], gapMs: 3 };
}

/** Returns how many calls were reported as interrupted. */
export function checkEffects(workspace: string, trace: StoredEvent[]): number {
  const calls = trace.flatMap((event) => (event.type === 'model.replied' ? event.toolCalls : []));
  assert.equal(calls.length, STEPS.length, 'each step was issued once');
  const marks = ['commands.txt', 'edits.txt'].flatMap((name) =>
    readFileSync(join(workspace, name), 'utf8').split('\n'),
  );
  let interrupted = 0;
  for (const [step, { callId, tool }] of calls.entries()) {
    const results = trace.flatMap((event) =>
      event.type === 'tool.finished' && event.callId === callId ? [event.result] : [],
    );
    const [ending, ...others] = results.map((result) => (result.status === 'ok' ? 'ok' : result.error.code));
    assert.ok(
      others.length === 0 && (ending === 'ok' || ending === 'interrupted'),
      `${tool}: ${JSON.stringify(results)}`,
    );
    if (ending === 'interrupted') interrupted++;
    if (tool !== 'run_command' && tool !== 'edit_file') continue;
    const times = marks.filter((mark) => mark === String(step)).length;
    assert.ok(
      times === 1 || (times === 0 && ending === 'interrupted'),
      `step ${step} (${ending}) happened ${times} times`,
    );
  }
  return interrupted;
}

export function checkUndone(workspace: string): void {
  const files = readdirSync(workspace, { withFileTypes: true }).map((entry) => [
    entry.name,
    entry.isFile() && readFileSync(join(workspace, entry.name), 'utf8'),
  ]);
  assert.deepEqual(Object.fromEntries(files), FIRST_FILES, 'undo gives the first files');
}
