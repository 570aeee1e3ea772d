import type { ToolModule } from '../tool';

export const writing: ToolModule = { name: 'writing', description: '', offered: 'always', tools: [] };
