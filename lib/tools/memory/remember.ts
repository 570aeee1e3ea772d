import { z } from 'zod';
import { ToolError } from '../../core/errors';
import { type Preference, preferencesNear, savePreference } from '../../memory/preferences';
import { PreferenceText } from '../../memory/shapes';
import { tool } from '../tool';

const SUGGESTIONS = 5;

export const remember = tool({
  name: 'remember',
  description: 'Save a lasting preference of the user for later sessions.',
  module: 'memory',
  risk: 'write',
  input: z.object({
    text: PreferenceText.describe('One sentence'),
    here: z.boolean().optional().describe('For this workspace only'),
    replaces: z.string().optional().describe('Text of an older preference that it contradicts'),
  }),
  prepare: async ({ replaces }, { state, workspace }) => ({
    ask: state.tainted ? ('untrusted_memory' as const) : undefined,
    replaced: replaces?.trim() ? await preferenceSaying(replaces.trim(), workspace) : undefined,
  }),
  async run({ text, here }, { sessionId, state, workspace }, { replaced }) {
    const saved = await savePreference({
      text,
      workspace: here ? workspace : null,
      origin: { sessionId, runId: state.run?.id, workspace },
      replaces: replaced,
    });
    return { saved: text, ...(saved.replaced.length > 0 && { replaced: saved.replaced }) };
  },
});

async function preferenceSaying(words: string, workspace: string): Promise<Preference> {
  const near = await preferencesNear(words, workspace);
  const partly = near.filter(({ text }) => text.toLowerCase().includes(words.toLowerCase()));
  const found = partly.length === 1 ? partly[0] : partly.find(({ text }) => text.length === words.length);
  if (found) return found;
  const nearest = JSON.stringify(near.slice(0, SUGGESTIONS).map(({ text }) => text));
  throw new ToolError(
    'invalid_arguments',
    `replaces matches no single preference. Leave it out, or copy one of ${nearest}.`,
  );
}
