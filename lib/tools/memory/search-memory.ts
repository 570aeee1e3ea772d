import { z } from 'zod';
import { searchEarlierSessions } from '../../memory/earlier-sessions';
import { noteUse } from '../../memory/rules';
import { nearest } from '../../memory/store';
import { termsOf } from '../../memory/terms';
import { tool } from '../tool';

const MAX_PREFERENCES = 8;

export const searchMemory = tool({
  name: 'search_memory',
  description: 'Search the user’s saved preferences and earlier sessions of this workspace.',
  module: 'memory',
  risk: 'read',
  input: z.object({ query: z.string().trim().min(1).max(300).describe('A few keywords') }),
  async run({ query }, { workspace, sessionId }) {
    const preferences = await nearest('preference', workspace, termsOf(query), MAX_PREFERENCES);
    await noteUse(
      preferences.map(({ id }) => id),
      sessionId,
    );
    return {
      preferences: preferences.map(({ text }) => text),
      sessions: await searchEarlierSessions(query, { workspace, sessionId }),
    };
  },
});
