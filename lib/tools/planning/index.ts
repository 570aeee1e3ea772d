import type { ToolModule } from '../tool';

export const planning: ToolModule = { name: 'planning', description: '', offered: 'always', tools: [] };
