import { join } from 'node:path';
import { z } from 'zod';
import { ToolError } from '../../core/errors';
import { notFound } from '../../workspace/paths';
import { nearestNames } from '../names';
import { pageOf } from '../paging';
import { tool } from '../tool';
import { findSkills, readGuidance } from './library';

const SUGGESTIONS = 10;

export const loadSkill = tool({
  name: 'load_skill',
  description: 'Read the instructions of a skill, or a file that they mention.',
  module: 'skills',
  risk: 'read',
  input: z.object({
    name: z.string().min(1),
    file: z.string().optional().describe('Relative to the skill'),
    offset: z.int().min(0).optional(),
  }),
  async run({ name, file, offset = 0 }, { workspace, resultTokens }) {
    const { skills } = await findSkills(workspace);
    const skill = skills.find((one) => one.name === name);
    if (!skill) {
      const names = skills.map((one) => one.name);
      const nearest = nearestNames(name, names, SUGGESTIONS).join(', ') || 'none';
      throw new ToolError('not_found', `There is no skill "${name.slice(0, 100)}". Skills: ${nearest}.`);
    }
    const path = join(skill.folder, file ?? '');
    const text = file ? await readGuidance(skill.root, path) : skill.body;
    if (text === undefined) throw await notFound(skill.root, path);
    return { ...(skill.root === workspace && { folder: skill.folder }), ...pageOf(text, offset, resultTokens) };
  },
});
