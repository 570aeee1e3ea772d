import type { ToolModule } from '../tool';

export const discovery: ToolModule = { name: 'discovery', description: '', offered: 'always', tools: [] };
