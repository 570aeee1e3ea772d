// What a workspace adds to the system prompt: its AGENTS.md, and a line for each skill.
import { isToolError } from '../core/errors';
import { clipToTokens, estimateTokens } from '../core/tokens';
import { enabled } from './catalogue';
import { findSkills, readGuidance } from './skills/library';

/** The first that exists is read. */
const INSTRUCTION_FILES = ['AGENTS.md', 'CLAUDE.md'];
/** These go with every request and are never compacted, so each gets only a share of the window. */
const INSTRUCTIONS_SHARE = 1 / 6;
const SKILLS_SHARE = 1 / 16;
/** A larger window gives them no more. */
const FULL_WINDOW = 48_000;
const MAX_DESCRIPTION_TOKENS = 300;
/** Less than this says nothing of a skill, so only its name is listed. */
const MIN_DESCRIPTION_TOKENS = 12;

export async function workspaceInstructions(workspace: string, window: number = FULL_WINDOW): Promise<string> {
  const room = Math.min(window, FULL_WINDOW);
  const parts = await Promise.all([
    projectInstructions(workspace, room * INSTRUCTIONS_SHARE),
    skillList(workspace, room * SKILLS_SHARE),
  ]);
  return parts.filter(Boolean).join('\n\n');
}

async function projectInstructions(workspace: string, tokens: number): Promise<string> {
  for (const name of INSTRUCTION_FILES) {
    try {
      const text = await readGuidance(workspace, name);
      if (!text?.trim()) continue;
      const head = clipToTokens(text, tokens);
      const rest = head === text ? '' : `\n[Cut short. Read on with read_file from offset ${head.split('\n').length}.]`;
      return `The workspace's ${name} (one in a subfolder overrides it there):\n${head.trim()}${rest}`;
    } catch (error) {
      if (!isToolError(error)) throw error;
      return `The workspace's ${name} was not read: ${error.message}`;
    }
  }
  return '';
}

async function skillList(workspace: string, tokens: number): Promise<string> {
  const { skills } = await findSkills(workspace);
  if (skills.length === 0 || !enabled().tools.has('load_skill')) return '';
  const names = estimateTokens(skills.map(({ name }) => `- ${name}: \n`).join(''));
  const each = Math.min(MAX_DESCRIPTION_TOKENS, (tokens - names) / skills.length);
  const lines = skills.map(({ name, description }) =>
    each < MIN_DESCRIPTION_TOKENS ? `- ${name}` : `- ${name}: ${clipToTokens(description, each)}`,
  );
  const how = 'call_tool {"name":"load_skill","args":{"name":SKILL}}';
  return `Skills. When one fits the task, first read it with ${how}:\n${clipToTokens(lines.join('\n'), tokens)}`;
}
