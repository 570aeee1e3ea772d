import type { ToolModule } from '../tool';

export const web: ToolModule = { name: 'web', description: '', offered: 'always', tools: [] };
