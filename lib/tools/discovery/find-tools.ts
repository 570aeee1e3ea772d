import { z } from 'zod';
import type { ToolSpec } from '../../core/events';
import { clipToTokens } from '../../core/tokens';
import { enabled } from '../catalogue';
import { settleSources } from '../registry';
import { signatureOf, specOf, tokensOf, withoutKeywords } from '../schema';
import { searchTools } from '../search';
import { tool } from '../tool';

const MAX_FOUND = 8;
/** What is left of a description when the whole schema does not fit. */
const BRIEF_TOKENS = 50;

export const findTools = tool({
  name: 'find_tools',
  description: 'Search for a tool that is not listed, by English keywords.',
  module: 'discovery',
  risk: 'read',
  input: z.object({ query: z.string().min(1) }),
  async run({ query }, { resultTokens }) {
    const starting = await settleSources();
    const found = await searchTools(enabled().tools, query, MAX_FOUND);
    const notes = [
      found.length === 0 &&
        'No tool matches. Try other English keywords for the action and its object. To search in files, call search_files.',
      ...starting,
    ].filter(Boolean);
    return { tools: fitted(found.map(specOf), resultTokens), ...(notes.length > 0 && { note: notes.join(' ') }) };
  },
});

/** Shortens the worse matches first, and drops them only if that is not enough. */
function fitted(specs: ToolSpec[], tokens: number): ToolSpec[] {
  const kept = [...specs];
  const tooLong = (): boolean => kept.reduce((sum, spec) => sum + tokensOf(spec), 0) > tokens;
  for (const [at, spec] of [...specs.entries()].slice(1).reverse()) if (tooLong()) kept[at] = brief(spec);
  while (kept.length > 1 && tooLong()) kept.pop();
  const shorter = tooLong() ? kept.map(brief) : kept;
  return shorter.map((spec) => (tokensOf(spec) > tokens ? outline(spec, tokens) : spec));
}

function brief({ name, description, parameters }: ToolSpec): ToolSpec {
  return {
    name,
    description: clipToTokens(description, BRIEF_TOKENS),
    parameters: withoutKeywords(parameters, (keyword) => keyword === 'description' || keyword === 'examples'),
  };
}

function outline(spec: ToolSpec, tokens: number): ToolSpec {
  return {
    ...spec,
    parameters: { type: 'object', description: clipToTokens(signatureOf(spec.parameters), tokens / 2) },
  };
}
