import { expect, test, vi } from 'vitest';
import { runTool, toolContext } from '../../../e2e/support/tool-context';
import { generateText } from './generate-text';

test('asks the model once, with the brief and the source, and returns its text', async () => {
  const complete = vi.fn(async () => ' Dear board, \n');
  const input = { topic: 'Q3 results', audience: 'the board', format: 'letter', length: 100, source: 'Revenue: 42' };
  expect(await runTool(generateText, input, toolContext('/', { complete }))).toEqual({ text: 'Dear board,' });
  expect(complete).toHaveBeenCalledOnce();
  expect(complete.mock.calls[0][0].prompt).toMatch(/Revenue: 42.*Q3 results.*the board.*letter.*100 words/s);
});

test.each([{ topic: '  ' }, { topic: 'x', length: 1e12 }, { topic: 'x', length: 0 }])('%o is invalid', (input) => {
  expect(generateText.input.safeParse(input).success).toBe(false);
});

test('an empty reply is a failure, not an empty text', async () => {
  const context = toolContext('/', { complete: async () => '\n' });
  await expect(runTool(generateText, { topic: 'x' }, context)).rejects.toMatchObject({ code: 'failed' });
});
