import { beforeAll, expect, test } from 'vitest';
import type { Prompt } from '../core/prompt';
import { parseArguments } from '../tools/arguments';
import { BUILT_IN_MODULES } from '../tools/modules';
import { findTool, startTools } from '../tools/registry';
import { toolsFor } from '../tools/selection';
import { messagesOf } from './examples';

beforeAll(() => startTools(BUILT_IN_MODULES));

const promptWith = async (examples: boolean, without = ''): Promise<Prompt> => ({
  system: '',
  tools: (await toolsFor('Hello')).filter(({ name }) => name !== without),
  messages: [{ role: 'user', text: 'Hello' }],
  examples,
});
const callsIn = (prompt: Prompt) => messagesOf(prompt).flatMap((one) => (one.role === 'assistant' ? one.calls : []));

test('examples come before the conversation, and only where they are needed', async () => {
  expect(messagesOf(await promptWith(false))).toHaveLength(1);
  const messages = messagesOf(await promptWith(true));
  expect([messages.length, messages.at(-1)?.text]).toEqual([35, 'Hello']);
});

test('every example is a call that its tool takes as it is', async () => {
  const calls = callsIn(await promptWith(true));
  expect(calls).toHaveLength(9);
  for (const { tool, args } of calls) {
    const found = await findTool(tool);
    expect(found && parseArguments(found, args)).toMatchObject(args as object);
  }
});

test('a tool that is switched off has no example', async () => {
  expect(callsIn(await promptWith(true, 'run_command')).map(({ tool }) => tool)).not.toContain('run_command');
});
