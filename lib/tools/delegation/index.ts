import type { ToolModule } from '../tool';

export const delegation: ToolModule = { name: 'delegation', description: '', offered: 'always', tools: [] };
