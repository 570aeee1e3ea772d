import type { ToolModule } from '../tool';

export const memory: ToolModule = { name: 'memory', description: '', offered: 'always', tools: [] };
