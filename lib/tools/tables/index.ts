import type { ToolModule } from '../tool';

export const tables: ToolModule = { name: 'tables', description: '', offered: 'always', tools: [] };
