import type { ToolModule } from '../tool';
import { loadSkill } from './load-skill';

export const skills: ToolModule = {
  name: 'skills',
  description: 'Read a skill’s instructions when a task needs them',
  offered: /\bskills?\b|技能/i,
  tools: [loadSkill],
};
